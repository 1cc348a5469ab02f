#include "optimize/tile/interleave.h"

#include <algorithm>
#include <set>

namespace weft {
namespace {

/// Each pixel adds a copy of the kernel to compile, so a block has at most this many nodes. More than four pixels gain
/// little, as their values no longer fit in the registers.
constexpr std::size_t most_interleaved_nodes = 1000;
constexpr std::size_t most_interleaved_pixels = 4;
/// llvmpipe stores four floats far more slowly from a compute shader, which a shorter kernel would not win back.
constexpr std::size_t fewest_nodes_for_floats = 150;
/// Invocations go along rows of memory, and the rasteriser in small squares. So with this many images to read, a kernel
/// gains even if it is too long to repeat.
constexpr std::size_t fewest_images_for_one_pixel = 4;

/// A block makes one read of two that have the same texel. The driver could then simplify what it otherwise cannot.
bool reads_an_image_twice(const TileStage& stage) {
    std::set<Id<Version>> read;
    return std::ranges::any_of(stage.footprint().taps, [&](const auto& tap) {
        return !read.insert(stage.sampler_of(tap.first).version).second;
    });
}

/// Gives 0 if the step had better be drawn.
int pixels_to_interleave(const Workspace& workspace, const TileStage& stage) {
    if (const auto forced = workspace.driver.compute().forced_interleaving) return *forced;
    // The longer shader would slow a lone photo, or a save in the viewer.
    if (workspace.options.one_frame || workspace.options.is_edited) return 0;
    if (workspace.cost.prices().hides_latency) return 0;
    const std::size_t nodes = stage.footprint().nodes.size();
    const auto is_of_floats = [&](const Target& target) {
        return workspace.layout_of(target.result).format == Format::rgba32f;
    };
    if (nodes < fewest_nodes_for_floats && std::ranges::any_of(stage.render().colors, is_of_floats)) return 0;
    const std::size_t pixels = std::min(most_interleaved_nodes / nodes, most_interleaved_pixels);
    if (pixels > 1) return static_cast<int>(pixels);
    return stage.footprint().taps.size() >= fewest_images_for_one_pixel ? 1 : 0;
}

/// Puts a kernel's nodes in the order of how soon each could be computed, which makes its pixels take turns.
void interleave(ir::Kernel& kernel) {
    ir::Refs nodes = live_nodes(kernel);
    IdVector<int, ir::Node> depths(kernel.code.size());
    for (const ir::Ref ref : nodes) {
        for (const ir::Ref operand : kernel.code[ref].operands)
            depths[ref] = std::max(depths[ref], depths[operand] + 1);
    }
    std::ranges::stable_sort(nodes, {}, [&](ir::Ref ref) { return depths[ref]; });
    ir::Code code;
    kernel.results = copy_into(code, kernel, nodes, [](auto&...) { return std::nullopt; });
    kernel.code = std::move(code);
}

}  // namespace

std::optional<Block> interleaved_block(const Workspace& workspace, const TileStage& stage) {
    const int pixels = pixels_to_interleave(workspace, stage);
    if (pixels < 1 || stage.reaches_along(0) || stage.reaches_along(1) || reads_an_image_twice(stage))
        return std::nullopt;
    Block block = make_block(workspace, {{&stage}}, {.along = pixels, .is_interleaved = true});
    interleave(block.kernel);
    return block;
}

}  // namespace weft
