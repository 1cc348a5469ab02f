#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "base/diagnostics.h"
#include "graph/graph.h"
#include "weft/pipeline.h"

namespace weft {

/// A ParamTable holds the values of a root graph's params. Settings and presets fill it, on the first load only.
class ParamTable {
public:
    struct Entry : ParamState {
        /// Plans read a live param in each frame. Any other is folded into them as a constant.
        bool live = false;
    };

    /// Gives each of the graph's params its default.
    explicit ParamTable(std::shared_ptr<const Graph> graph);

    const IdVector<Entry, Param>& entries() const { return entries_; }
    /// A new value also sets whether the param is live. Throws a Failure if the param cannot take the value.
    void set(Id<Param> id, const ParamValue& value, bool live = false);
    /// Sets a value as `--set` writes it, or throws a Failure.
    void set_text(Id<Param> id, std::string_view text);
    /// Takes over each value that was not at its default before a reload, if the new graph accepts it.
    void carry_over(const ParamTable& old);

private:
    std::shared_ptr<const Graph> graph_;
    IdVector<Entry, Param> entries_;
    /// These were set, but the graph no longer declares them. Undoing that edit brings their values back.
    std::vector<Entry> undeclared_;
};

/// Returns the preset's value for each of the graph's params, or the default where it has none or a wrong one. A preset
/// looks like { "version": 1, "params": { "sigma": 4, "tint": [1, 0.5, 0] } }.
IdVector<ParamValue, Param> read_preset(const std::shared_ptr<const SourceFile>& file, const Graph& graph,
                                        Diagnostics& diagnostics);

/// If writing fails, this throws a Failure and leaves an existing file as it was.
void write_preset(const std::filesystem::path& path, const ParamTable& params);

}  // namespace weft
