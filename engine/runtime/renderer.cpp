#include "weft/renderer.h"

#include <algorithm>
#include <list>

#include <fmt/core.h>

#include "runtime/codes.h"
#include "runtime/inspection.h"
#include "runtime/pipeline_state.h"
#include "runtime/summary.h"

namespace weft {
namespace {

/// Enough for the structures that a slider or an animation goes to and fro between.
constexpr std::size_t most_plans = 24;

struct CompiledPlan {
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<PreparedPlan> prepared;
    bool optimised = false;
};

/// `is_new` if the graph has not been drawn yet, so that a warning comes once.
void require_inputs(const LoadedGraph& loaded, bool is_new, Diagnostics& diagnostics) {
    for (const Id<Texture> id : loaded.textures.ids()) {
        const Texture& texture = loaded.graph->textures[id];
        if (loaded.textures[id].contents.present || (texture.optional && !(texture.expected && is_new))) continue;
        const std::string what = texture.description.empty() ? "" : fmt::format(" ({})", texture.description);
        diagnostics.report(texture.optional ? code::input_left_out : code::input_not_given, texture.at,
                           fmt::format("the texture '{}'{} has no image{}", texture.name, what,
                                       texture.optional ? ", so it is transparent black" : ""),
                           fmt::format("give it one with --input {}=FILE", texture.name));
    }
}

}  // namespace

struct Renderer::State {
    State(Pipeline owned, const RendererOptions& chosen) : pipeline(std::move(owned)), options(chosen) {}

    Pipeline pipeline;
    RendererOptions options;
    Executor executor;
    /// The most recently used first.
    std::list<CompiledPlan> plans;
    std::uint64_t plans_revision = 0;

    /// These are of the last frame that was drawn.
    CompiledPlan shown;
    std::optional<Moment> shown_moment;
    std::shared_ptr<const Graph> shown_graph;
    RunStatistics statistics;
    std::uint64_t plan_number = 0;
    Inspection inspection;

    PipelineState& source() const { return *pipeline.state_; }

    Moment moment_of(const Frame& frame) const {
        const LoadedGraph& loaded = source().current();
        Moment moment = Moment::alone(loaded.inputs_at(frame));
        if (!shown_moment || shown_graph != loaded.graph) return moment;
        const int last = shown_moment->now.frame.index;
        if (frame.index == last) moment.before = shown_moment->before;
        if (frame.index > last && frame.index - 1 == last) moment.before = shown_moment->now;
        moment.before.host_elements = moment.now.host_elements;
        // A camera that has just been taken over has no earlier pose.
        for (std::size_t i = 0; i < moment.now.poses.size(); ++i) {
            if (!moment.before.poses[i]) moment.before.poses[i] = moment.now.poses[i];
        }
        return moment;
    }

    /// Puts a plan for the moment first in `plans`, and gives its numbers. Nothing if errors were reported.
    std::optional<Numbers> select_plan(const Moment& moment, Diagnostics& diagnostics) {
        // `shown` keeps its programs alive until the new plan has taken those that it shares.
        if (std::exchange(plans_revision, source().revision) != source().revision) plans.clear();
        for (auto known = plans.begin(); known != plans.end(); ++known) {
            if (auto numbers = known->plan->formulas->evaluate(moment.now, moment.before)) {
                plans.splice(plans.begin(), plans, known);
                return numbers;
            }
        }
        require_inputs(source().current(), shown_graph != source().current().graph, diagnostics);
        auto compiled = diagnostics.has_errors() ? std::nullopt : compile(moment, diagnostics);
        if (!compiled) return std::nullopt;
        source().compiled = true;
        plans.push_front(std::move(*compiled));
        if (plans.size() > most_plans) plans.pop_back();
        return plans.front().plan->formulas->evaluate(moment.now, moment.before).value();
    }

    std::optional<CompiledPlan> compile(const Moment& moment, Diagnostics& diagnostics) {
        if (!source().settings.optimize) return compile_with(moment, std::nullopt, diagnostics);
        try {
            return compile_with(moment, OptimizerOptions{executor.traits(), options.expected_frames, options.reuse},
                                diagnostics);
        } catch (const Failure& failure) {
            // If the graph itself is at fault, this fails again, at the author's own lines.
            auto as_written = compile_with(moment, std::nullopt, diagnostics);
            diagnostics.report(
                code::optimiser_fallback, {},
                fmt::format("the optimised plan cannot be used, so the graph runs as written: {}", failure.what()));
            return as_written;
        }
    }

    std::optional<CompiledPlan> compile_with(const Moment& moment, const std::optional<OptimizerOptions>& optimizing,
                                             Diagnostics& diagnostics) {
        auto made = source().make_plan(moment, optimizing, diagnostics);
        if (!made) return std::nullopt;
        const auto plan = std::make_shared<const Plan>(std::move(*made));
        return CompiledPlan{plan, executor.prepare(plan), optimizing.has_value()};
    }

    IdVector<SuppliedTexture, Texture> supplied_textures() const {
        IdVector<SuppliedTexture, Texture> textures;
        for (const RootTexture& texture : source().current().textures) textures.add(texture.pixels);
        return textures;
    }

    void measure_host_textures() {
        for (RootTexture& texture : source().current().textures) {
            if (texture.pixels.host_texture == 0) continue;
            const ImageLayout layout = executor.describe_host_texture(texture.pixels.host_texture);
            if (!texture.contents.present || texture.contents.layout != layout) ++source().revision;
            texture.contents = {layout, nullptr, true};
        }
    }

    void render(const Frame& frame, Diagnostics& diagnostics) {
        measure_host_textures();
        Moment moment = moment_of(frame);
        const auto numbers = select_plan(moment, diagnostics);
        if (!numbers) return;
        const bool again = options.rewindable && shown_moment && shown_moment->now.frame.index == frame.index;

        const CompiledPlan& next = plans.front();
        shown.prepared.reset();  // If this run fails, there is no result.
        statistics = executor.run(next.prepared, *numbers, supplied_textures(),
                                  {.reuse = options.reuse && next.optimised,
                                   .timing = options.timing,
                                   .rewindable = options.rewindable,
                                   .again = again});
        if (next.plan != shown.plan) ++plan_number;
        shown = next;
        shown_moment = std::move(moment);
        shown_graph = source().current().graph;
    }

    const Plan& shown_plan() const {
        if (!shown.prepared) throw Failure(code::nothing_to_show, {}, "no frame has been rendered");
        return *shown.plan;
    }

    const Plan& shown_as_written() {
        shown_plan();
        if (!shown_moment || plans_revision != source().revision || plans.empty() || plans.front().plan != shown.plan) {
            throw Failure(code::nothing_to_show, {}, "no frame has been rendered since the pipeline changed");
        }
        return inspection.lower(source(), *shown_moment, plan_number);
    }
};

Result<Renderer> Renderer::create(Pipeline pipeline, const RendererOptions& options) {
    return guarded([&](Diagnostics&) { return Renderer(std::make_unique<State>(std::move(pipeline), options)); });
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
    state_->shown_moment.reset();
}

Status Renderer::present(const Destination& destination) {
    return guarded([&](Diagnostics&) {
        state_->shown_plan();
        state_->executor.present(destination);
    });
}

Result<Image> Renderer::read() {
    return guarded([&](Diagnostics&) { return state_->executor.read(state_->shown_plan().result); });
}

const RunStatistics& Renderer::statistics() const { return state_->statistics; }

PlanSummary Renderer::plan() const {
    return state_->shown.plan ? state_->source().summary_of(*state_->shown.plan) : PlanSummary{};
}

bool Renderer::is_animated() const {
    const Plan* plan = state_->shown.plan.get();
    if (!plan) return false;
    const auto& textures = state_->source().current().textures;
    return plan->formulas->pace() == Pace::every_frame || !plan->memories.empty() ||
           std::ranges::count(textures, Pace::every_frame, &RootTexture::pace) > 0;
}

bool Renderer::responds_to(const Mouse& mouse) const {
    if (!state_->shown.plan || !state_->shown_moment) return true;
    const Formulas& formulas = *state_->shown.plan->formulas;
    Moment moment = *state_->shown_moment;
    const auto shown = formulas.evaluate(moment.now, moment.before);
    moment.now.frame.mouse = mouse;
    const auto moved = formulas.evaluate(moment.now, moment.before);
    return !shown || !moved || shown->slots != moved->slots;
}

std::uint64_t Renderer::plan_number() const { return state_->plan_number; }

Result<PlanSummary> Renderer::plan_as_written() {
    return guarded([&](Diagnostics&) { return summarise(state_->shown_as_written()); });
}

Result<std::vector<unsigned>> Renderer::inspect(std::span<const std::size_t> versions) {
    return guarded([&](Diagnostics&) {
        const Id<Version> result = state_->shown_plan().result;
        if (std::ranges::count(versions, result.index) == std::ssize(versions)) {
            return std::vector<unsigned>(versions.size(), state_->executor.texture_of(result));
        }
        if (!state_->shown_as_written().memories.empty() && !state_->options.rewindable) {
            throw Failure(code::bad_setting, {}, "a graph that remembers can be inspected only if it is rewindable");
        }
        return state_->inspection.draw(versions, state_->shown_moment.value(), state_->supplied_textures(),
                                       state_->executor);
    });
}

}  // namespace weft
