#include "plan/dispatch.h"

#include <fmt/core.h>

#include "plan/buffers.h"
#include "plan/calls.h"
#include "plan/codes.h"
#include "plan/raster_state.h"

namespace weft {
namespace {

/// Along each axis: all that OpenGL promises.
constexpr int most_groups = 65'535;

/// Binds what a compute pass has in `images`, and what it writes of its `storage`.
class DispatchBinder {
public:
    DispatchBinder(Run& run, const Action& action) : run_(run), action_(action), next_write_(action.writes.begin()) {}

    Dispatch run() {
        const Pass& pass = *action_.pass;
        const Program& program = action_.program.value();
        std::vector<StorageBinding> images;
        for (const auto& entry : pass.images) bind_image(entry.value, find_image(program, entry.name), images);
        const RasterState state = plain_state(first_size_.value_or(run_.structure.base_size));
        dispatch_.call = bind_program(run_, action_, state, {run_.graph(), pass, nullptr, *full_screen_triangle()});
        dispatch_.call.images = std::move(images);
        for (const auto& entry : pass.storage) {
            const StorageBlock* block = find_block(program, entry.name);
            if (!block || block->writes) bind_written(block, dispatch_.call.blocks);
        }
        count_groups(threads(), program.front()->local_size);
        return std::move(dispatch_);
    }

private:
    void bind_image(const Input& input, const ImageUniform* image, std::vector<StorageBinding>& bindings) {
        std::optional<Extent> size;
        if (image && !image->writes) {
            const Id<Version> version = run_.version_of(input, action_);
            if (image->used) bindings.push_back({image->driver_name, version});
            size = run_.plan.versions[version].layout.size;
        } else if (std::holds_alternative<Id<Attachment>>(input.from)) {
            size = run_.structure.surfaces[*next_write_].layout.size;
            bind_written(image, bindings);
        }
        if (!first_size_) first_size_ = size;
    }

    /// A shader may store to any part of a target, so the rest shows what was there.
    void bind_written(const ShaderVariable* variable, std::vector<StorageBinding>& bindings) {
        const Id<Surface> surface = *next_write_++;
        if (!variable || !variable->used) return;
        dispatch_.targets.push_back(run_.surfaces.draw_to(surface, false));
        bindings.push_back({variable->driver_name, dispatch_.targets.back().result, true});
    }

    Scalars threads() const {
        const Pass& pass = *action_.pass;
        if (pass.threads) return run_.scope().evaluate(pass.threads, action_.iteration);
        if (first_size_) return {{1.0 * first_size_->width}, {1.0 * first_size_->height}};
        return {{pass.storage.empty() ? 0.0 : stored_count(run_, pass.storage.begin()->value.id)}};
    }

    void count_groups(const Scalars& threads, const std::array<int, 3>& local_size) {
        Formulas& formulas = run_.formulas();
        const Location at = action_.pass->place("threads");
        for (std::size_t axis = 0; axis < threads.size(); ++axis) {
            const Scalar count = whole_count(threads[axis], at, run_.scope());
            const Scalar groups = formulas.call("ceil", {formulas.call("/", {count, {1.0 * local_size.at(axis)}})});
            dispatch_.groups.at(axis) = groups;
            if (formulas.fix(formulas.call("<=", {groups, {most_groups}})) != 0) continue;
            throw Failure(
                code::limit, at,
                fmt::format("{} threads along {} are {} work groups, past the limit of {}", count.value, "xyz"[axis],
                            groups.value, most_groups),
                fmt::format("raise the shader's local_size_{}, or spread the threads over more axes", "xyz"[axis]));
        }
    }

    Run& run_;
    const Action& action_;
    std::vector<Id<Surface>>::const_iterator next_write_;
    std::optional<Extent> first_size_;
    Dispatch dispatch_;
};

}  // namespace

Dispatch lower_dispatch(Run& run, const Action& action) { return DispatchBinder(run, action).run(); }

Id<Version> add_draw_command(Run& run, const Action& action, Id<Buffer> buffer, const MeshPart& part) {
    static const Program program{library_shader(Stage::compute, "draw_command.comp")};
    constexpr int words = 5;
    const Id<Version> counted = run.version_of(buffer, action);
    const Id<Version> command = run.plan.versions.add(
        {run.plan.versions[counted].name + " command", {Format::r32f, {words, 1}, 1, ImageShape::buffer}});
    const auto vertices = static_cast<double>(part.indices.empty() ? part.vertex_count() : part.indices.size());
    const ProgramCall call{.program = program,
                           .uniforms = {{"vertices", {ScalarType::uint32}, false, {{vertices}}},
                                        {"capacity", {ScalarType::uint32}, false, {{1.0 * stored_count(run, buffer)}}}},
                           .blocks = {{"Counted", counted}, {"Command", command, true}}};
    run.plan.steps.push_back({{}, Dispatch{call, {{.result = command}}}});
    return command;
}

}  // namespace weft
