#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "weft/diagnostic.h"
#include "weft/param.h"
#include "weft/plan_summary.h"
#include "weft/settings.h"

namespace weft {

struct ParamState : ParamInfo {
    std::string name;
    std::string description;
    ParamValue value;
};

struct PipelineState;

/// A checked graph, with its params and inputs. It needs no OpenGL context; a Renderer draws it.
class Pipeline {
public:
    /// Reads and checks a graph: a file, or a name such as "std/bloom". It gives all the problems that it finds.
    static Result<Pipeline> load(const std::filesystem::path& graph, Settings settings = {});

    /// One that is empty until `reload` succeeds, for a program that waits for a broken graph to be fixed.
    explicit Pipeline(const std::filesystem::path& graph, Settings settings = {});
    Pipeline(Pipeline&& other) noexcept;
    Pipeline& operator=(Pipeline&& other) noexcept;
    ~Pipeline();

    /// Reads again the files that have changed. What has been set carries over where it still applies.
    /// After an error, the last good graph stays.
    Status reload();
    bool is_loaded() const;
    /// Whether a file that the last load needed, found or not, has changed since.
    bool is_stale() const;
    /// Those files.
    std::vector<std::filesystem::path> files() const;

    const Settings& settings() const;
    /// Whether a frame can depend on those before it, so that frames must be drawn in order from 0.
    bool remembers() const;

    std::vector<ParamState> params() const;
    /// From then on a number is live: changing it again compiles nothing, unless it changes the graph's structure.
    Status set_param(std::string_view name, const ParamValue& value);
    /// Replaces a texture: the first, if `name` is empty.
    Status set_texture(std::string_view name, const TextureSource& source);
    /// Copies in the elements of one attribute of an instancing buffer, in place of its own source. The buffer then
    /// has as many instances as there are elements for.
    Status set_instances(std::string_view buffer, std::string_view attribute, std::span<const float> components);
    /// Sets the base size. With none, the graph decides.
    Status set_size(std::optional<Extent> size);
    void set_optimize(bool optimize);

    /// Compiles one frame with no driver, assuming llvmpipe.
    Result<PlanSummary> plan(const Frame& frame);

private:
    friend class Renderer;
    std::unique_ptr<PipelineState> state_;
};

}  // namespace weft
