#include "weft/renderer.h"

#include <algorithm>
#include <list>

#include <fmt/core.h>

#include "gl/driver/loop_limit.h"
#include "runtime/codes.h"
#include "runtime/replay.h"

namespace weft {
namespace {

/// This is enough for the structures that a slider or an animation moves back and forth between.
constexpr std::size_t max_cached_plans = 24;

struct CompiledPlan {
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<PreparedPlan> prepared;
    bool optimised = false;
    std::shared_ptr<LoopWatch> loops;
};

/// Reports textures that have no image. A warning comes only once, while the graph `is_new` and has not been drawn.
void require_inputs(const LoadedGraph& loaded, bool is_new, Diagnostics& diagnostics) {
    for (const Id<Texture> id : loaded.textures.ids()) {
        const Texture& texture = loaded.graph->textures[id];
        const bool is_silent = loaded.textures[id].lacks_sound();
        const bool is_missing = is_silent ? !loaded.textures[id].given : !loaded.textures[id].contents.present;
        if (!is_missing || (texture.optional && !(texture.expected && is_new))) continue;
        const char* stand_in = is_silent ? ", so it is silent" : ", so it is transparent black";
        const std::string what = texture.description.empty() ? "" : fmt::format(" ({})", texture.description);
        diagnostics.report(texture.optional ? code::input_left_out : code::input_not_given, texture.at,
                           fmt::format("the texture '{}'{} has no {}{}", texture.name, what,
                                       is_silent ? "sound" : "image", texture.optional ? stand_in : ""),
                           fmt::format("give it one with --input {}=FILE", texture.name));
    }
}

}  // namespace

struct Renderer::State {
    State(Pipeline owned, const RendererOptions& chosen, Executor ready = {})
        : pipeline(std::move(owned)), options(chosen), executor(std::move(ready)) {}

    Pipeline pipeline;
    RendererOptions options;
    Executor executor;
    /// These plans were all made for `plans_key`. The most recently used comes first.
    std::list<CompiledPlan> plans;
    PlanKey plans_key;

    /// These describe the last frame that was drawn.
    CompiledPlan last;
    std::optional<FramePair> last_frames;
    std::shared_ptr<const Graph> last_graph;
    WorkingSpace last_working;
    std::optional<Extent> last_size;
    std::vector<std::pair<std::weak_ptr<const Image>, unsigned>> last_textures;
    RunStatistics statistics;
    std::uint64_t plan_number = 0;
    Inspection inspection;
    /// This is the last image that `read_bands` converted. It stays until the next has been made, since glibc would
    /// otherwise give its memory back to the system, and each frame would pay to fault in fresh pages.
    Image converted;

    PipelineState& source() const { return *pipeline.state_; }
    bool is_rewindable() const { return options.rewindable || source().settings().inspectable; }

    /// Returns whether the params, cameras, size or files differ from those of the last frame, which had this graph.
    bool differs_from_last(const FrameInputs& now, const FrameInputs& before) const {
        const auto same_pose = [](const std::optional<CameraPose>& a, const std::optional<CameraPose>& b) {
            return a && b ? a->position == b->position && a->target == b->target && a->zoom == b->zoom : !a && !b;
        };
        const auto same_pixels = [](const RootTexture& texture, const auto& known) {
            return texture.pixels.image == known.first.lock() && texture.pixels.host_texture == known.second;
        };
        return now.params != before.params || source().settings().size != last_size ||
               !std::ranges::equal(now.poses, before.poses, same_pose) ||
               !std::ranges::equal(now.host_elements, before.host_elements, {}, &HostElementsState::revision,
                                   &HostElementsState::revision) ||
               !std::ranges::equal(source().loaded().textures, last_textures, same_pixels) ||
               last.plan->formulas->moves_watched_numbers(now, before);
    }

    /// Pairs a frame with the one that was really drawn before it, if there was one.
    FramePair frame_pair(const Frame& frame) const {
        const LoadedGraph& loaded = source().loaded();
        FramePair frames = FramePair::isolated(loaded.inputs_at(frame));
        if (!last_frames || last_graph != loaded.graph) return frames;
        const int last_index = last_frames->now.frame.index;
        // A frame that is drawn again starts from the same memories, so it is still a change from the frame before.
        const bool repeats_change = is_rewindable() && frame.index == last_index && last_frames->now.changed;
        frames.now.changed = repeats_change || differs_from_last(frames.now, last_frames->now);
        if (frame.index == last_index) frames.before = last_frames->before;
        if (frame.index > last_index && frame.index - 1 == last_index) frames.before = last_frames->now;
        frames.before.host_elements = frames.now.host_elements;
        // A camera that has just been taken over has no earlier pose.
        for (std::size_t i = 0; i < frames.now.poses.size(); ++i) {
            if (!frames.before.poses[i]) frames.before.poses[i] = frames.now.poses[i];
        }
        return frames;
    }

    /// Puts a plan that fits the frame first in `plans` and returns its numbers, or nothing after reporting errors.
    std::optional<Numbers> select_plan(const FramePair& frames, Diagnostics& diagnostics) {
        // `last` keeps its programs alive until the new plan has taken those that it shares.
        if (PlanKey key = source().plan_key(); key != plans_key) {
            plans.clear();
            plans_key = std::move(key);
        }
        for (auto known = plans.begin(); known != plans.end(); ++known) {
            if (auto numbers = known->plan->formulas->evaluate(frames.now, frames.before)) {
                plans.splice(plans.begin(), plans, known);
                return numbers;
            }
        }
        require_inputs(source().loaded(), last_graph != source().loaded().graph, diagnostics);
        auto compiled = diagnostics.has_errors() ? std::nullopt : compile(frames, diagnostics);
        if (!compiled) return std::nullopt;
        source().start_playback();
        plans.push_front(std::move(*compiled));
        if (plans.size() > max_cached_plans) plans.pop_back();
        return plans.front().plan->formulas->evaluate(frames.now, frames.before).value();
    }

    std::optional<CompiledPlan> compile(const FramePair& frames, Diagnostics& diagnostics) {
        if (!source().settings().optimize) return compile_with(frames, std::nullopt, diagnostics);
        try {
            return compile_with(frames,
                                OptimizerOptions{.driver = executor.driver_model(),
                                                 .reuse = options.reuse,
                                                 .one_frame = options.expected_frames <= 1,
                                                 .is_edited = options.rewindable},
                                diagnostics);
        } catch (const Failure& failure) {
            // If the graph itself is at fault, this fails again, at the author's own lines.
            auto as_written = compile_with(frames, std::nullopt, diagnostics);
            diagnostics.report(
                code::optimiser_fallback, {},
                fmt::format("the optimised plan cannot be used, so the graph runs as written: {}", failure.what()));
            return as_written;
        }
    }

    std::optional<CompiledPlan> compile_with(const FramePair& frames, const std::optional<OptimizerOptions>& optimizing,
                                             Diagnostics& diagnostics) {
        std::shared_ptr<LoopWatch> loops;
        auto made = source().make_plan(frames, optimizing, diagnostics,
                                       [&](const Plan& lowered) { loops = std::make_shared<LoopWatch>(lowered); });
        if (!made) return std::nullopt;
        const auto plan = std::make_shared<const Plan>(std::move(*made));
        return CompiledPlan{plan, executor.prepare(plan), optimizing.has_value(), loops};
    }

    IdVector<SuppliedTexture, Texture> supplied_textures(const Frame& frame) const {
        IdVector<SuppliedTexture, Texture> textures;
        const LoadedGraph& loaded = source().loaded();
        for (const Id<Texture> id : loaded.textures.ids()) {
            const RootTexture& texture = loaded.textures[id];
            textures.add(texture.pixels);
            if (!texture.contents.sound || texture.lacks_sound()) continue;
            const SoundLayout& layout = loaded.graph->textures[id].sound;
            textures[id].image = std::make_shared<const Image>(texture.contents.sound->image(frame.time, layout));
        }
        return textures;
    }

    void render(const Frame& frame, Diagnostics& diagnostics) {
        source().measure_host_textures([&](unsigned texture) { return executor.describe_host_texture(texture); });
        FramePair frames = frame_pair(frame);
        const auto numbers = select_plan(frames, diagnostics);
        if (!numbers) return;
        const bool again = is_rewindable() && last_frames && last_frames->now.frame.index == frame.index;

        const CompiledPlan& next = plans.front();
        next.loops->check(
            *numbers, [&] { return executor.limits_loops(); }, diagnostics);
        last.prepared.reset();  // If this run fails, there is no result.
        statistics = executor.run(next.prepared, *numbers, supplied_textures(frame),
                                  {.reuse = options.reuse && next.optimised,
                                   .timing = options.timing,
                                   .rewindable = is_rewindable(),
                                   .again = again,
                                   .hurries_compiler = options.expected_frames <= 1 || options.rewindable});
        if (next.plan != last.plan) ++plan_number;
        last = next;
        last_frames = std::move(frames);
        last_graph = source().loaded().graph;
        last_working = source().loaded().working;
        last_size = source().settings().size;
        last_textures.clear();
        for (const RootTexture& texture : source().loaded().textures)
            last_textures.emplace_back(texture.pixels.image, texture.pixels.host_texture);
    }

    /// Bands go straight to the host for as long as they need no conversion. A conversion first builds tables, so from
    /// the first band that needs one, the rest of the image is converted in one piece.
    void read_bands(const SampleEncoding& encoding, const std::function<void(const Image&, int)>& take) {
        const Plan& plan = last_plan();
        const ColorDescription color = weft::describe_result(plan, last_working);
        const bool alpha_matters = encoding.opaque || color.alpha == Alpha::premultiplied;
        const int taken = executor.read_bands(plan.result, [&](Image& band, int y) {
            band.color = color;
            if (alpha_matters && is_opaque(band.pixels, band.type)) band.color.alpha = Alpha::opaque;
            if (!has_encoding(band, encoding)) return false;
            take(band, y);
            return true;
        });
        if (taken == executor.describe(plan.result).size.height) return;
        Image rest = executor.read(plan.result);
        rest.pixels.erase(rest.pixels.begin(),
                          rest.pixels.begin() + static_cast<std::ptrdiff_t>(taken * rest.row_bytes()));
        rest.size.height -= taken;
        converted = to_samples(finish_result(std::move(rest), plan, last_working), encoding);
        take(converted, taken);
    }

    const Plan& last_plan() const {
        if (!last.prepared) throw Failure(code::nothing_to_show, {}, "no frame has been rendered");
        return *last.plan;
    }

    const Plan& last_plan_as_written() {
        last_plan();
        if (!last_frames || plans_key != source().plan_key() || plans.empty() || plans.front().plan != last.plan) {
            throw Failure(code::nothing_to_show, {}, "no frame has been rendered since the pipeline changed");
        }
        return inspection.lower(source(), *last_frames, plan_number);
    }

    const Plan& plan_to_replay() {
        const Plan& plan = last_plan_as_written();
        if (plan.memories.empty() || is_rewindable()) return plan;
        throw Failure(code::bad_setting, {}, "a graph that remembers can be inspected only if it is rewindable");
    }
};

Replay::Replay(Renderer& renderer)
    : written_(renderer.state_->plan_to_replay()),
      source_(renderer.state_->source()),
      frames_(renderer.state_->last_frames.value()),
      textures_(renderer.state_->supplied_textures(frames_.now.frame)),
      executor_(renderer.state_->executor),
      inspection_(renderer.state_->inspection) {}

Result<Renderer> Renderer::create(Pipeline pipeline, const RendererOptions& options) {
    return guarded([&](Diagnostics&) { return Renderer(std::make_unique<State>(std::move(pipeline), options)); });
}

Result<Renderer> Renderer::create(const std::function<Result<Pipeline>()>& await_pipeline,
                                  const RendererOptions& options) {
    Result<Executor> executor = guarded([](Diagnostics&) {
        Executor warmed;
        warmed.warm_up();
        return warmed;
    });
    Result<Pipeline> pipeline = await_pipeline();
    if (!pipeline) return {.diagnostics = std::move(pipeline.diagnostics)};
    return guarded([&](Diagnostics& diagnostics) {
        diagnostics.add(pipeline.diagnostics);
        if (!executor) throw Failure(executor.diagnostics.front());
        return Renderer(std::make_unique<State>(*std::move(pipeline), options, *std::move(executor)));
    });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Pipeline& Renderer::pipeline() { return state_->pipeline; }

void Renderer::set_options(const RendererOptions& options) {
    const RendererOptions old = std::exchange(state_->options, options);
    if (old.reuse != options.reuse || old.expected_frames < options.expected_frames) state_->plans.clear();
}

std::string Renderer::driver_name() const { return state_->executor.renderer_name(); }

Status Renderer::render(const Frame& frame) {
    return guarded([&](Diagnostics& diagnostics) { state_->render(frame, diagnostics); });
}

Status Renderer::finish() {
    return guarded([&](Diagnostics&) { state_->executor.finish(); });
}

void Renderer::restart() {
    state_->executor.forget();
    state_->last_frames.reset();
}

Status Renderer::present(const Destination& destination) {
    return guarded([&](Diagnostics&) {
        state_->executor.present(destination, weft::describe_result(state_->last_plan(), state_->last_working));
    });
}

Result<Image> Renderer::read() {
    return guarded([&](Diagnostics&) {
        const Plan& plan = state_->last_plan();
        return finish_result(state_->executor.read(plan.result), plan, state_->last_working);
    });
}

Result<Image> Renderer::describe_result() const {
    return guarded([&](Diagnostics&) { return state_->executor.describe(state_->last_plan().result); });
}

Status Renderer::read_bands(const SampleEncoding& encoding, const std::function<void(const Image&, int)>& take) {
    return guarded([&](Diagnostics&) { state_->read_bands(encoding, take); });
}

const RunStatistics& Renderer::statistics() const { return state_->statistics; }

PlanSummary Renderer::plan() const {
    return state_->last.plan ? state_->source().summary_of(*state_->last.plan) : PlanSummary{};
}

bool Renderer::is_animated() const {
    const Plan* plan = state_->last.plan.get();
    if (!plan) return false;
    const auto& textures = state_->source().loaded().textures;
    return plan->formulas->pace() == Pace::every_frame || !plan->memories.empty() ||
           std::ranges::count(textures, Pace::every_frame, &RootTexture::pace) > 0;
}

bool Renderer::responds_to(const Mouse& mouse) const {
    if (!state_->last.plan || !state_->last_frames) return true;
    const Formulas& formulas = *state_->last.plan->formulas;
    FramePair frames = *state_->last_frames;
    const auto drawn = formulas.evaluate(frames.now, frames.before);
    frames.now.frame.mouse = mouse;
    const auto moved = formulas.evaluate(frames.now, frames.before);
    return !drawn || !moved || drawn->slots != moved->slots;
}

std::uint64_t Renderer::plan_number() const { return state_->plan_number; }

Result<PlanSummary> Renderer::plan_as_written() {
    return guarded([&](Diagnostics&) { return summarise(state_->last_plan_as_written()); });
}

Result<std::vector<unsigned>> Renderer::inspect(std::span<const std::size_t> versions, PlanSummary::Part part) {
    return guarded([&](Diagnostics&) {
        const Id<Version> result = state_->last_plan().result;
        if (std::ranges::count(versions, result.index) == std::ssize(versions)) {
            return std::vector<unsigned>(versions.size(), state_->executor.texture_of(result));
        }
        state_->plan_to_replay();
        return state_->inspection.draw(
            state_->source(), versions, {part.level, part.layer}, state_->last_frames.value(),
            state_->supplied_textures(state_->last_frames.value().now.frame), state_->executor);
    });
}

}  // namespace weft
