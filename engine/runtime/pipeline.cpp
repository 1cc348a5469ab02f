#include "weft/pipeline.h"

#include <algorithm>

#include "base/library.h"
#include "runtime/pipeline_state.h"
#include "runtime/preset.h"

namespace weft {
namespace {

/// As a graph would name it, but a file that is there wins over the library.
std::filesystem::path locate(const std::filesystem::path& graph) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(graph, ignored)) return graph;
    const std::filesystem::path resolved = resolve_path(graph.string(), {});
    return is_library_path(resolved) ? resolved : graph;
}

}  // namespace

Result<Pipeline> Pipeline::load(const std::filesystem::path& graph, Settings settings) {
    return guarded([&](Diagnostics& diagnostics) {
        Pipeline pipeline(graph, std::move(settings));
        pipeline.state_->reload(diagnostics);
        return pipeline;
    });
}

Pipeline::Pipeline(const std::filesystem::path& graph, Settings settings) : state_(std::make_unique<PipelineState>()) {
    state_->path = locate(graph);
    state_->settings = std::move(settings);
}

Pipeline::Pipeline(Pipeline&& other) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&& other) noexcept = default;
Pipeline::~Pipeline() = default;

Status Pipeline::reload() {
    return guarded([&](Diagnostics& diagnostics) { state_->reload(diagnostics); });
}

bool Pipeline::is_loaded() const { return state_->loaded.has_value(); }

bool Pipeline::is_stale() const { return !std::ranges::all_of(state_->stamps(), &FileStamp::is_current); }

std::vector<std::filesystem::path> Pipeline::files() const {
    std::vector<std::filesystem::path> paths;
    for (const FileStamp& stamp : state_->stamps()) paths.push_back(stamp.path);
    return paths;
}

const Settings& Pipeline::settings() const { return state_->settings; }

bool Pipeline::remembers() const { return state_->loaded && state_->loaded->graph->remembers; }

std::vector<ParamState> Pipeline::params() const {
    std::vector<ParamState> states;
    if (!state_->loaded) return states;
    for (const Id<Param> id : state_->loaded->params.ids()) {
        const Param& param = state_->loaded->graph->params[id];
        states.push_back(
            {static_cast<const ParamInfo&>(param), param.name, param.description, state_->loaded->params[id]});
    }
    return states;
}

Status Pipeline::set_param(std::string_view name, const ParamValue& value) {
    return guarded([&](Diagnostics&) { state_->set_param(state_->current().find_param(name), value); });
}

Status Pipeline::load_preset(const std::filesystem::path& file) {
    return guarded([&](Diagnostics& diagnostics) {
        const auto values = read_preset(FileReader().text(file), *state_->current().graph, diagnostics);
        if (diagnostics.has_errors()) return;
        for (const Id<Param> id : values.ids()) state_->set_param(id, values[id]);
    });
}

Status Pipeline::save_preset(const std::filesystem::path& file) const {
    return guarded([&](Diagnostics&) { write_preset(file, *state_->current().graph, state_->current().params); });
}

std::vector<std::string> Pipeline::texture_names() const {
    return state_->loaded ? state_->loaded->graph->textures.names() : std::vector<std::string>{};
}

Status Pipeline::set_texture(std::string_view name, const TextureSource& source) {
    return guarded([&](Diagnostics& diagnostics) {
        LoadedGraph& loaded = state_->current();
        const Id<Texture> id = loaded.find_texture(name);
        const Texture& texture = loaded.graph->textures[id];
        // Loaded apart, so that a long run of files is not all kept.
        Resources once;
        auto next = load_texture(texture, source, {}, once, diagnostics);
        if (!next) return;
        if (state_->compiled || loaded.textures[id].pace == Pace::every_frame) next->pace = Pace::every_frame;

        if (next->pixels.host_texture != 0) {
            next->contents = loaded.textures[id].contents;  // Until it is measured.
            next->contents.image.reset();
        }

        const bool was_linear = loaded.is_linear();
        const RootTexture last = std::exchange(loaded.textures[id], *next);
        if (!last.contents.present || last.contents.layout != next->contents.layout ||
            last.contents.lut != next->contents.lut || last.pace != next->pace || was_linear != loaded.is_linear()) {
            ++state_->revision;
        }
        std::erase_if(state_->settings.inputs, [&](const Settings::Input& input) {
            return input.name == texture.name || (input.name.empty() && id.index == 0);
        });
        // A reload reads a file as it does the graph's own, which hold still.
        const bool streams = next->pace == Pace::every_frame && !std::holds_alternative<std::filesystem::path>(source);
        state_->settings.inputs.push_back({texture.name, source, streams});
    });
}

Status Pipeline::set_instances(std::string_view buffer, std::string_view attribute, std::span<const float> components) {
    return guarded([&](Diagnostics&) {
        LoadedGraph& loaded = state_->current();
        const std::size_t hosted_before = loaded.hosted.size();
        loaded.set_elements(buffer, attribute, components);
        if (loaded.hosted.size() != hosted_before) ++state_->revision;
    });
}

Result<Extent> Pipeline::size() {
    return guarded([&](Diagnostics& diagnostics) {
        return state_->evaluate(state_->settings.first_frame, diagnostics).structure.base_size;
    });
}

Status Pipeline::set_size(std::optional<Extent> size) {
    return guarded([&](Diagnostics&) {
        if (size) require_valid_size(*size);
        if (std::exchange(state_->settings.size, size) != size) ++state_->revision;
    });
}

void Pipeline::set_optimize(bool optimize) {
    if (std::exchange(state_->settings.optimize, optimize) != optimize) ++state_->revision;
}

Result<PlanSummary> Pipeline::plan(const Frame& frame) {
    return guarded([&](Diagnostics& diagnostics) {
        const auto options = state_->settings.optimize ? std::optional(OptimizerOptions{}) : std::nullopt;
        const auto plan = state_->make_plan(Moment::alone(state_->current().inputs_at(frame)), options, diagnostics);
        return plan ? state_->summary_of(*plan) : PlanSummary{};
    });
}

}  // namespace weft
