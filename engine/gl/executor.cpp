#include "gl/executor.h"

#include <algorithm>
#include <stdexcept>

#include "gl/draw/present.h"
#include "gl/driver/loop_limit.h"
#include "gl/driver/probe.h"
#include "gl/execute/plan_store.h"
#include "gl/resources/read_back.h"

namespace weft {

using namespace opengl;

struct Executor::State {
    /// A Visit spans one of the Executor's calls: it starts from a known state, and leaves the host's as it was.
    class Visit {
    public:
        explicit Visit(State& state, bool hurries_compiler = false) : host_(save_host(state)) {
            state.baseline.apply();
            state.device.state.forget();
            state.device.hurries_compiler = hurries_compiler;
            state.device.host_draws.add();
        }

    private:
        static HostState save_host(State& state) {
            bind_functions();
            return {state.baseline, state.device.footprint, state.undo_log};
        }

        HostState host_;
    };

    LoadedPlan& last_plan() const {
        if (!plans.last()) throw std::logic_error("no frame has been drawn");
        return *plans.last();
    }

    const GpuImage& root(Id<Version> version) const {
        const std::vector<Id<Version>> roots = roots_of(last_plan().plan());
        if (std::ranges::find(roots, version) == roots.end()) throw std::logic_error("that version is not a root");
        return last_plan().resources().image(version);
    }

    /// Returns whether a root's samples are linear light. An sRGB format stores them encoded.
    bool holds_light(Id<Version> version) const {
        const Plan& plan = last_plan().plan();
        return plan.linear && version == plan.result && info(root(version).layout().format).encoding != Encoding::srgb;
    }

    Shared shared;
    Device& device = shared.device;
    Baseline baseline{device.capabilities};

    std::vector<HostState::Undo> undo_log;

    PlanStore plans{shared};
    Presenter presenter{device};
    Probe probe{device};
    std::shared_ptr<const DriverModel> driver_model;
    std::optional<bool> limits_loops;
};

Executor::Executor() : state_(std::make_unique<State>()) {}

Executor::Executor(Executor&& other) noexcept = default;

/// Deleting objects changes only the bindings that name them, and a host's name none of ours.
Executor::~Executor() { bind_functions(); }

std::string Executor::renderer_name() const { return state_->device.capabilities.renderer; }

void Executor::warm_up() {
    // Most plans need this experiment. For the others, it has still started the compiler.
    // What goes wrong here goes wrong again if a plan asks, and is reported then.
    static_cast<void>(guarded([&](Diagnostics&) { driver_model()->store_rule(Format::rgba8); }));
}

std::shared_ptr<const DriverModel> Executor::driver_model() {
    if (state_->driver_model) return state_->driver_model;
    // The experiments use an image unit, so the host's must be saved.
    const auto visit = [&state = *state_](bool computes) {
        if (computes) state.device.footprint.image_units = std::max(state.device.footprint.image_units, 1U);
        return State::Visit(state);
    };
    const auto probe = [visit, &state = *state_](const Experiment& experiment) {
        const State::Visit visiting = visit(experiment.shading == Experiment::Shading::image_store);
        return state.probe.run(experiment);
    };
    const auto time_copies = [visit, &state = *state_] {
        const State::Visit visiting = visit(true);
        return state.probe.time_copies();
    };
    bind_functions();
    const Capabilities& driver = state_->device.capabilities;
    return state_->driver_model =
               std::make_shared<DriverModel>(prices_for(driver), Capabilities::samplers(Stage::fragment), probe,
                                             compute_model_for(driver, time_copies));
}

bool Executor::limits_loops() {
    if (state_->limits_loops) return *state_->limits_loops;
    const State::Visit visit(*state_);
    return state_->limits_loops.emplace(measure_loop_limit(state_->device));
}

ImageLayout Executor::describe_host_texture(unsigned texture) {
    const State::Visit visit(*state_);
    return opengl::describe_host_texture(state_->device.state, texture);
}

std::shared_ptr<PreparedPlan> Executor::prepare(std::shared_ptr<const Plan> plan) {
    const State::Visit visit(*state_);
    return state_->plans.load(std::move(plan));
}

RunStatistics Executor::run(const std::shared_ptr<PreparedPlan>& plan, const Numbers& numbers,
                            const IdVector<SuppliedTexture, Texture>& textures, const RunOptions& options) {
    RunStatistics statistics;
    const LoadedPlan& loaded = plan->loaded;
    if (!options.reuse || &loaded != state_->plans.last() || !loaded.is_up_to_date(numbers, textures)) {
        const State::Visit visit(*state_, options.hurries_compiler);
        statistics = state_->plans.run(plan, numbers, textures, options);
    }
    if (options.timing != StepTiming::none) statistics.step_ms = loaded.step_ms();
    return statistics;
}

void Executor::finish() {
    bind_functions();
    glFinish();
}

Image Executor::read(Id<Version> root) {
    const GpuImage& root_image = state_->root(root);
    const State::Visit visit(*state_);
    Image image = read_back(state_->device.state, root_image);
    image.linear = state_->holds_light(root);
    return image;
}

Image Executor::describe(Id<Version> root) const {
    const ImageLayout& layout = state_->root(root).layout();
    return {layout.size, lossless_type(layout.format)};
}

int Executor::read_bands(Id<Version> root, const std::function<bool(Image&, int)>& take) {
    const GpuImage& root_image = state_->root(root);
    const bool linear = state_->holds_light(root);
    const State::Visit visit(*state_);
    return read_back_in_bands(state_->device, root_image, [&](Image& band, int y) {
        band.linear = linear;
        return take(band, y);
    });
}

std::vector<std::uint32_t> Executor::read_buffer(Id<Version> root) {
    const State::Visit visit(*state_);
    return state_->last_plan().resources().buffer(root).read();
}

unsigned Executor::texture_of(Id<Version> root) {
    const GpuImage& root_image = state_->root(root);
    bind_functions();
    root_image.queued_draws().wait();  // The host may read it back.
    return root_image.texture().name;
}

void Executor::present(const Destination& destination, const ColorDescription& color) {
    LoadedPlan& last = state_->last_plan();
    const State::Visit visit(*state_);
    state_->presenter.present(last.resources().image(last.plan().result), last.plan().linear, color, destination);
    // The host may read a framebuffer object back. A window is never sampled, so the driver waits rightly for that.
    if (destination.framebuffer != 0) state_->device.host_draws.wait();
}

void Executor::forget() { state_->plans.forget_memories(); }

}  // namespace weft
