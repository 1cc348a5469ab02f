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

/// A param's value as `Settings::Param` takes it.
std::string setting_text(const ParamInfo& param, const ParamValue& value);

/// One of a graph's own cameras, in one frame.
struct CameraState {
    std::string name;
    CameraControl control = CameraControl::none;
    MouseButton button = MouseButton::left;
    double speed = 1;
    CameraPose pose;
    std::array<double, 3> up{0, 1, 0};
    double fov = 45;                     ///< Vertical degrees.
    std::optional<double> ortho_height;  ///< Before `pose.zoom` divides it.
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
    /// Sets every param: as a preset file says, or else to its default. After an error, none has changed.
    Status load_preset(const std::filesystem::path& file);
    /// Writes every param to a preset file. A failure leaves an existing file as it was.
    Status save_preset(const std::filesystem::path& file) const;

    /// Each is where it was steered to, or else where the graph puts it in that frame.
    Result<std::vector<CameraState>> cameras(const Frame& frame);
    /// Takes a camera over from the graph or, with no pose, gives it back. Moving it again compiles nothing.
    Status steer(std::string_view camera, const std::optional<CameraPose>& pose);

    std::vector<std::string> texture_names() const;
    /// Replaces a texture: the first, if `name` is empty.
    Status set_texture(std::string_view name, const TextureSource& source);
    /// Copies in the elements of one attribute of an instancing buffer, in place of its own source. The buffer then
    /// has as many instances as there are elements for.
    Status set_instances(std::string_view buffer, std::string_view attribute, std::span<const float> components);
    /// The base size: the one that was set, or else the graph's own.
    Result<Extent> size();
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
