#pragma once

#include <filesystem>
#include <optional>

#include "runtime/planning.h"
#include "weft/plan_summary.h"

namespace weft {

/// The workings of a Pipeline.
struct PipelineState {
    std::filesystem::path path;
    Settings settings;
    /// Those of the last good graph, which may need them to plan again while its files are broken.
    Resources resources;
    std::optional<Resources> failed_load;
    Optimizer optimizer;
    /// The last graph that had no errors.
    std::optional<LoadedGraph> loaded;
    /// Moves on whenever the plans made so far no longer apply.
    std::uint64_t revision = 0;
    /// The params that were not at their defaults when last seen, as settings, so that they outlive a reload.
    std::map<std::string, std::string> changed_params;
    /// A plan has been made to run, so what is set from now on is live.
    bool compiled = false;

    /// Reads and checks the graph, and takes it if it has no errors.
    void reload(Diagnostics& diagnostics);
    /// Of the files that the last load needed, whether or not it succeeded.
    std::vector<FileStamp> stamps() const;
    /// Throws a Failure if no graph has loaded.
    LoadedGraph& current();
    /// Throws a Failure if the param cannot take the value.
    void set_param(Id<Param> id, const ParamValue& value);
    Evaluated evaluate(const Frame& frame, Diagnostics& diagnostics);
    /// A plan with its slots, optimised unless `options` is empty. Nothing if errors were reported.
    std::optional<Plan> make_plan(const Moment& moment, const std::optional<OptimizerOptions>& options,
                                  Diagnostics& diagnostics);
    PlanSummary summary_of(const Plan& plan) const;

private:
    Settings settings_for(const Graph& graph) const;
    void note_changed_params();
    void carry_over(LoadedGraph& next) const;
    void check_plan(const LoadedGraph& next, const Evaluated& evaluated);
};

}  // namespace weft
