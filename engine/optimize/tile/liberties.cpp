#include "optimize/tile/liberties.h"

#include <algorithm>
#include <set>

#include "optimize/driver/filtering.h"
#include "optimize/tile/stage.h"

namespace weft {
namespace {

/// A lone filtered read has little to share, so the error that it would take is left for the passes before it.
constexpr std::size_t fewest_weighed_reads = 2;

/// A FilteredRead is one that could become weights on texels, if the driver's filter has a rule.
struct FilteredRead {
    ir::Ref ref;
    ir::Weighable weighable;
    Format format;

    bool enlarges_bytes() const { return holds_bytes(format) && weighable.tap.scale < 1; }
};

std::vector<FilteredRead> filtered_reads(const Workspace& workspace, const Step& step) {
    const DrawCall& call = std::get<Render>(step.work).calls[0];
    const ir::Kernel& kernel = call.fragment->kernel();
    std::vector<FilteredRead> reads;
    for (const auto& [ref, weighable] : find_weighable_reads(kernel)) {
        const auto& [name, version, sampling] = call.samplers[texture_of(kernel.code, kernel.code[ref])];
        const Format format = workspace.layout_of(version).format;
        // llvmpipe finds the weights of bytes in other ways for the other wraps.
        const bool is_clamped = sampling.wrap.s == Wrap::clamp && sampling.wrap.t == Wrap::clamp;
        if (sampling.filter == Filter::linear &&
            (!holds_bytes(format) || (is_clamped && weighable.has_certain_byte_weights)))
            reads.push_back({ref, weighable, format});
    }
    return reads;
}

/// Gives those of the reads that are worth weighing and can be, with the error that each would take.
std::map<ir::Ref, ir::WeightError> weighed_reads(const Workspace& workspace, const std::vector<FilteredRead>& reads) {
    std::map<ir::Ref, ir::WeightError> errors;
    if (reads.size() < fewest_weighed_reads && std::ranges::none_of(reads, &FilteredRead::enlarges_bytes))
        return errors;
    for (const auto& [ref, weighable, format] : reads) {
        if (const std::optional<FilterRule> rule = workspace.driver.filter_rule(format))
            errors[ref] = rule == FilterRule::floats ? weighable.error : ir::WeightError{};
    }
    return errors;
}

}  // namespace

std::optional<ir::Liberties> liberties_for_tiling(const Workspace& workspace, const Step& step) {
    if (!may_leave_raster(workspace, step) || !repays_tiling_once(workspace, step)) return std::nullopt;
    const Fragment& fragment = *workspace.per_pixel_fragment(step);
    if (!fragment.obstacle.empty()) return std::nullopt;
    const ir::Kernel& kernel = fragment.kernel();
    const ir::Liberties liberties{has_op(kernel.code, find_footprint(kernel).nodes, ir::Op::texcoord),
                                  weighed_reads(workspace, filtered_reads(workspace, step))};
    return liberties.computes_texcoord || !liberties.weighed_reads.empty() ? std::optional(liberties) : std::nullopt;
}

void take_liberties(Fragment& fragment, const ir::Liberties& liberties) {
    using ir::Op;
    ir::Kernel kernel = fragment.kernel();
    const Extent size = kernel.raster.target;
    std::set<const ir::Node*> weighed;
    for (const auto& [read, error] : liberties.weighed_reads) weighed.insert(&kernel.code[read]);
    rebuild(kernel, [&](ir::Code& code, const ir::Node& node, const ir::Refs& operands) -> std::optional<ir::Ref> {
        if (weighed.contains(&node)) return code.add({.op = node.op, .operands = operands, .may_weigh_texels = true});
        if (node.op != Op::texcoord || !liberties.computes_texcoord) return std::nullopt;
        const double side = node.index == 0 ? size.width : size.height;
        const ir::Range pixels = ir::Range::between(node.range.low * side, node.range.high * side);
        return code.make(Op::multiply, {code.leaf(Op::frag_coord, node.type, node.index, pixels),
                                        code.uniform({1 / side}, node.type)});
    });
    fragment.set_kernel(std::move(kernel));
    fragment.computes_texcoord |= liberties.computes_texcoord;
}

bool enlarges_bytes(const Workspace& workspace, const Step& step) {
    if (!may_leave_raster(workspace, step)) return false;
    const std::vector<FilteredRead> reads = filtered_reads(workspace, step);
    return std::ranges::any_of(reads, &FilteredRead::enlarges_bytes) &&
           std::ranges::all_of(reads, holds_bytes, &FilteredRead::format);
}

ir::Liberties exact_liberties(const Workspace& workspace, const Step& step) {
    std::vector<FilteredRead> reads = filtered_reads(workspace, step);
    const ir::Code& code = workspace.per_pixel_fragment(step)->kernel().code;
    std::erase_if(
        reads, [&](const FilteredRead& read) { return !holds_bytes(read.format) || code[read.ref].may_weigh_texels; });
    return {.weighed_reads = weighed_reads(workspace, reads)};
}

}  // namespace weft
