#include "optimize/tile/shapes.h"

#include <algorithm>
#include <numeric>

#include "optimize/driver/filtering.h"
#include "optimize/tile/dispatch.h"

namespace weft {
namespace {

/// A Tariff gives what the parts of a shader count for, where an addition is 1.
struct Tariff {
    double read;
    /// A read costs this much more if its format's channels are wider than a byte, and this much more if it filters.
    double wide;
    double filter;
    double store;
    double carried;
};

/// These are for running and for compiling, on llvmpipe. A GPU carries a value for less, so it gains at least as much
/// from a walk.
constexpr Tariff running{.read = 30, .wide = 70, .filter = 70, .store = 110, .carried = 3};
constexpr Tariff compiling{.read = 25, .wide = 0, .filter = 35, .store = 50, .carried = 2};
/// A block stores bytes in half the time that drawing does. That alone would not repay a lone photo for compiling it.
constexpr double byte_store_in_long_job = 50;
/// A round of the loop costs this much beyond its block.
constexpr double work_of_round = 20;

/// A block may take this many times as long to compile as its members would, or as long as `always_quick`.
/// One that enlarges has at least a grain of pixels each way, so these limits are multiplied by the grain.
constexpr double most_growth = 2;
constexpr double always_quick = 600;
/// Past this, a GPU would run out of registers.
constexpr std::size_t most_carried = 128;
constexpr int longest_side = 8;
/// A larger block must save this share of the work.
constexpr double least_saving = 0.05;

double count(const ir::Kernel& kernel, const ir::Refs& nodes, const std::vector<SamplerBinding>& samplers,
             const Tariff& tariff) {
    const ir::Code& code = kernel.code;
    double total = 0;
    for (const ir::Ref ref : nodes) {
        const ir::Op op = code[ref].op;
        if (is_read(op)) {
            const std::uint32_t texture = texture_of(code, code[ref]);
            const bool filters = op != ir::Op::fetch && samplers[texture].sampling.filter != Filter::nearest;
            const bool is_wide = info(kernel.textures[texture].format).bits[0] > 8;
            total += tariff.read + (is_wide ? tariff.wide : 0) + (filters ? tariff.filter : 0);
        } else if (!is_leaf(op)) {
            total += info(op).cost;
        }
    }
    return total;
}

double count(const TileStage& stage, const Tariff& tariff) {
    return count(stage.kernel(), stage.fragment().live_nodes(), stage.render().calls[0].samplers, tariff) +
           tariff.store * static_cast<double>(stage.render().colors.size());
}

double count(const Block& block, const ir::Refs& live, const Tariff& tariff) {
    return count(block.kernel, live, block.samplers, tariff) + tariff.store * static_cast<double>(block.stores.size()) +
           tariff.carried * static_cast<double>(block.carried);
}

}  // namespace

double drawn_work(const TileStage& stage) { return count(stage, running); }

std::optional<PricedBlock> best_block(const Workspace& workspace, const TileMembers& members, std::size_t& effort) {
    const int grain = grain_of(members);
    if (std::optional<TileShape> forced = workspace.driver.compute().forced_shape) {
        forced->across = std::lcm(forced->across, grain);
        forced->along = std::lcm(forced->along, grain);
        return PricedBlock{make_block(workspace, members, *forced)};
    }

    if (grain > longest_side) return std::nullopt;
    double as_drawn = 0;
    for (const TileMember& member : members) as_drawn += count(*member.stage, compiling);
    const double largest = std::max(most_growth * as_drawn, always_quick) * grain;
    Tariff tiled = running;
    const auto is_of_bytes = [&](const Target& target) {
        return holds_bytes(workspace.layout_of(target.result).format);
    };
    if (members[0].stage->is_for_long_jobs() && std::ranges::all_of(members[0].stage->render().colors, is_of_bytes))
        tiled.store = byte_store_in_long_job;
    std::optional<PricedBlock> best;
    double best_size = 0;
    const auto improves = [&](const TileShape& shape, double by) {
        Block block = make_block(workspace, members, shape);
        effort += block.kernel.code.size();
        const ir::Refs live = live_nodes(block.kernel);
        const double size = count(block, live, compiling);
        if (block.carried > most_carried || size > largest) return false;
        const double idle_share = 1.0 * (block.lead_in + block.lead_out) / usual_run(block);
        const double work = (count(block, live, tiled) + work_of_round) / shape.pixels() * (1 + idle_share);
        if (best && work >= best->work * (1 - by)) return false;
        best = {std::move(block), work};
        best_size = size;
        return true;
    };
    const auto reaches = [&](int axis) {
        return std::ranges::any_of(members,
                                   [&](const TileMember& member) { return member.stage->reaches_along(axis); });
    };

    // Up a column comes first, since neighbouring invocations then touch neighbouring memory.
    for (const int axis : {1, 0}) {
        if (!reaches(axis)) continue;
        for (const bool is_eager : {false, true}) improves({axis, grain, grain, is_eager}, least_saving);
    }
    // Doubling a block makes it at least a third longer, so one that is nearly too long is not tried.
    for (bool grew = true; best && grew && best_size * 4 / 3 < largest;) {
        const TileShape shape = best->block.shape;
        TileShape wider = shape;
        TileShape longer = shape;
        wider.across *= 2;
        longer.along *= 2;
        grew = wider.across <= longest_side && reaches(1 - shape.axis) && improves(wider, least_saving);
        if (!grew) grew = longer.along <= longest_side && improves(longer, least_saving);
    }
    return best;
}

}  // namespace weft
