
#include <fmt/core.h>

#include "plan/buffers.h"
#include "plan/calls.h"
#include "plan/codes.h"
#include "plan/raster_state.h"

namespace weft {
namespace {

/// OpenGL promises no more work groups than this along each axis.
constexpr int most_groups = 65'535;

/// Binds what a compute pass has in `images`, and what it writes of its `storage`.
class DispatchBinder {
public:
    DispatchBinder(GraphLowering& lowering, const PassAction& action) : lowering_(lowering), action_(action) {}

    Dispatch run() {
        const Pass& pass = action_.pass;
        const Program& program = action_.program.value();
        std::vector<StorageBinding> images;
        for (const auto& entry : pass.images) bind_image(entry, find_image(program, entry.name), images);
        const RasterState state = plain_state(first_size_.value_or(lowering_.structure.base_size));
        dispatch_.call =
            bind_program(lowering_, action_, state, {lowering_.graph(), pass, nullptr, *full_screen_triangle()});
        dispatch_.call.images = std::move(images);
        for (const auto& entry : action_.written_blocks)
            bind_written(entry.value, find_block(program, entry.name), dispatch_.call.blocks);
        count_groups(threads(), program.front()->local_size);
        return std::move(dispatch_);
    }

private:
    void bind_image(const Entry<Input>& entry, const ImageUniform* image, std::vector<StorageBinding>& bindings) {
        std::optional<Extent> size;
        if (image && !image->writes) {
            const Id<Version> version = lowering_.version_of(entry.value, action_);
            if (image->used) bindings.push_back({image->driver_name, version});
            size = lowering_.plan.versions[version].layout.image().size;
        } else if (const auto* written = find_entry(action_.written_images, entry.name)) {
            size = lowering_.structure.image(written->value).layout.size;
            bind_written(written->value, image, bindings);
        }
        if (!first_size_) first_size_ = size;
    }

    /// A shader may store to any part of a target, so the rest shows what was there.
    void bind_written(Id<Subresource> subresource, const ShaderVariable* variable,
                      std::vector<StorageBinding>& bindings) {
        if (!variable || !variable->used) return;
        dispatch_.targets.push_back(lowering_.subresources.draw_to(subresource, false));
        bindings.push_back({variable->driver_name, dispatch_.targets.back().result, true});
    }

    Scalars threads() const {
        const Pass& pass = action_.pass;
        if (pass.threads) return lowering_.scope().evaluate(pass.threads, action_.iteration);
        if (first_size_) return {{1.0 * first_size_->width}, {1.0 * first_size_->height}};
        return {{pass.storage.empty() ? 0.0 : stored_count(lowering_, pass.storage.begin()->value.id)}};
    }

    void count_groups(const Scalars& threads, const std::array<int, 3>& local_size) {
        Formulas& formulas = lowering_.formulas();
        const Location at = action_.pass.place("threads");
        for (std::size_t axis = 0; axis < threads.size(); ++axis) {
            const Scalar count = whole_count(threads[axis], at, lowering_.scope());
            const Scalar groups = formulas.call(
                Intrinsic::ceil, {formulas.call(Intrinsic::divide, {count, {1.0 * local_size.at(axis)}})});
            dispatch_.groups.at(axis) = groups;
            if (formulas.fix(formulas.call(Intrinsic::less_equal, {groups, {most_groups}})) != 0) continue;
            throw Failure(
                code::limit, at,
                fmt::format("{} threads along {} are {} work groups, past the limit of {}", count.value, "xyz"[axis],
                            groups.value, most_groups),
                fmt::format("raise the shader's local_size_{}, or spread the threads over more axes", "xyz"[axis]));
        }
    }

    GraphLowering& lowering_;
    const PassAction& action_;

    std::optional<Extent> first_size_;
    Dispatch dispatch_;
};

}  // namespace

Dispatch lower_dispatch(GraphLowering& lowering, const PassAction& action) {
    return DispatchBinder(lowering, action).run();
}

Id<Version> add_draw_command(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                             const MeshPart& part) {
    static const Program program{library_shader(Stage::compute, "draw_command.comp")};
    constexpr BufferLayout arguments{5 * sizeof(std::uint32_t)};
    const Id<Version> counted = lowering.version_of(buffer, action);
    const Id<Version> command =
        lowering.plan.versions.add({lowering.plan.versions[counted].name + " command", arguments});
    const auto vertices = static_cast<double>(part.indices.empty() ? part.vertex_count() : part.indices.size());
    const ProgramCall call{
        .program = program,
        .uniforms = {{"vertices", {ScalarType::uint32}, false, {{vertices}}},
                     {"capacity", {ScalarType::uint32}, false, {{1.0 * stored_count(lowering, buffer)}}}},
        .blocks = {{"Counted", counted}, {"Command", command, true}}};
    lowering.plan.steps.push_back({{}, Dispatch{call, {{.result = command}}}});
    return command;
}

}  // namespace weft
