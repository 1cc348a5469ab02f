#include "optimize/tile/block.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "optimize/driver/filtering.h"
#include "optimize/driver/storage.h"

namespace weft {
namespace {

using ir::Op;
using ir::Ref;

/// A Timed is a node of the block, with its round. One that is the same for every pixel has none.
struct Timed {
    Ref ref;
    std::optional<int> round;
};
using TimedColor = std::array<Timed, 4>;

/// A Place is a pixel or a texel, counted from the one at the block's corner.
struct Place {
    int across = 0;
    int along = 0;
};

/// An Instance is one member's work for one pixel.
struct Instance {
    std::vector<TimedColor> colors;
    /// It needs what the rounds from `first` to `last` read.
    int first = 0;
    int last = 0;
};

int floor_divide(int a, int b) { return a / b - (a % b < 0 ? 1 : 0); }

/// A Span is the one or two texels that a tap weighs along an axis.
struct Span {
    int first = 0;
    /// The next texel has this weight.
    double fraction = 0;

    int last() const { return first + (fraction > 0 ? 1 : 0); }
};

Span span_along(const ir::Tap& tap, int axis, int pixel) {
    const double place = tap.place(axis, pixel);
    return {static_cast<int>(std::floor(place)), place - std::floor(place)};
}

class BlockBuilder {
public:
    BlockBuilder(const Workspace& workspace, const TileMembers& members, const TileShape& shape)
        : workspace_(workspace), members_(members), shape_(shape), code_(block_.kernel.code), storage_(code_) {
        block_.shape = shape;
        block_.kernel.raster = members[0].stage->kernel().raster;
        for (std::size_t member = 0; member < members.size(); ++member) {
            const std::vector<Target>& targets = members[member].stage->render().colors;
            for (std::size_t i = 0; i < targets.size(); ++i) made_by_[targets[i].result] = {member, i};
            streamed_.push_back(find_streamed(*members[member].stage));
        }
    }

    Block run() && {
        std::vector<ir::Color>& colors = block_.kernel.results.colors;
        for (int along = 0; along < shape_.along; ++along) {
            for (int across = 0; across < shape_.across; ++across) {
                const Instance pixel = instance(0, {across, along});
                block_.lead_in = std::max(block_.lead_in, -pixel.first * shape_.along);
                block_.lead_out = std::max(block_.lead_out, pixel.last * shape_.along);
                for (std::size_t target = 0; target < pixel.colors.size(); ++target) {
                    block_.stores.push_back({target, across, along - pixel.last * shape_.along});
                    std::ranges::transform(pixel.colors[target], colors.emplace_back().begin(),
                                           [&](const Timed& channel) { return in_round(channel, pixel.last); });
                }
            }
        }
        block_.kernel.results.discarded = code_.boolean(false);
        add_carried_colors();
        return std::move(block_);
    }

private:
    /// Finds the versions whose taps lie close enough together along the walk for carrying to beat reading again.
    std::set<Id<Version>> find_streamed(const TileStage& stage) const {
        std::map<Id<Version>, std::set<int>> offsets;
        for (const auto& [read, tap] : stage.footprint().taps) {
            const Span span = span_along(tap, shape_.axis, 0);
            offsets[stage.sampler_of(read).version].insert({span.first, span.last()});
        }
        std::set<Id<Version>> streamed;
        for (const auto& [version, along] : offsets) {
            if (along.size() > 1 && *along.rbegin() - *along.begin() < 3 * std::ssize(along)) streamed.insert(version);
        }
        return streamed;
    }

    /// Gives how far a round moves along an image of that scale.
    int stride_at(double scale) const { return static_cast<int>(std::lround(shape_.along * scale)); }

    /// A pixel of a later block gets the same nodes, in later rounds.
    Instance instance(std::size_t member, Place pixel) {
        const int stride = stride_at(members_[member].scale);
        const int rounds = floor_divide(pixel.along, stride);
        pixel.along -= rounds * stride;
        const std::tuple key{member, pixel.across, pixel.along};
        if (!instances_.contains(key)) instances_.emplace(key, make_instance(member, pixel));
        Instance shifted = instances_.at(key);
        shifted.first += rounds;
        shifted.last += rounds;
        for (TimedColor& color : shifted.colors) {
            for (Timed& channel : color) {
                if (channel.round) *channel.round += rounds;
            }
        }
        return shifted;
    }

    /// Gives the rounds that an instance needs, which its guests and its streamed taps decide.
    Instance rounds_of(std::size_t member, Place pixel) {
        const TileStage& stage = *members_[member].stage;
        std::optional<Instance> all;
        for (const auto& [read, tap] : stage.footprint().taps) {
            const Id<Version> version = stage.sampler_of(read).version;
            const auto guest = made_by_.find(version);
            if (guest == made_by_.end() && !streamed_[member].contains(version)) continue;
            const Span across = span_along(tap, 1 - shape_.axis, pixel.across);
            const Span along = span_along(tap, shape_.axis, pixel.along);
            for (const Place texel : {Place{across.first, along.first}, Place{across.last(), along.last()}}) {
                const int round = floor_divide(texel.along, stride_at(members_[member].scale * tap.scale));
                const Instance part = guest == made_by_.end() ? Instance{.first = round, .last = round}
                                                              : instance(guest->second.first, texel);
                all = {.first = std::min(all ? all->first : part.first, part.first),
                       .last = std::max(all ? all->last : part.last, part.last)};
            }
        }
        return all.value_or(Instance{});
    }

    Instance make_instance(std::size_t member, Place pixel) {
        const TileStage& stage = *members_[member].stage;
        const ir::Code& original = stage.kernel().code;
        Instance made = rounds_of(member, pixel);
        IdVector<Timed, ir::Node> copies(original.size());
        std::map<Ref, Ref> hidden;
        for (const Ref ref : stage.footprint().nodes) {
            const ir::Node& node = original[ref];
            if (stage.footprint().taps.contains(ref)) continue;
            if (node.op == Op::channel && stage.footprint().taps.contains(node.operands[0])) {
                copies[ref] = tapped(member, node, pixel, made.last);
            } else if (node.op == Op::frag_coord) {
                copies[ref] = {coordinate(static_cast<int>(node.index), pixel, members_[member].scale, made.last),
                               made.last};
            } else if (node.op == Op::texture) {
                const SamplerBinding& sampler = stage.render().calls[0].samplers[node.index];
                copies[ref] = {texture(sampler.version, sampler.sampling)};
            } else {
                // A walk that must keep the bits of drawing treats all its arithmetic as verbatim.
                ir::Node same = node;
                same.verbatim |= stage.is_for_long_jobs() && !shape_.is_interleaved && !is_leaf(node.op);
                copies[ref] = copy(original, std::move(same), copies, made.last, hidden);
            }
        }
        for (std::size_t i = 0; i < stage.render().colors.size(); ++i) {
            TimedColor& color = made.colors.emplace_back();
            std::ranges::transform(stage.kernel().results.colors[i], color.begin(),
                                   [&](Ref ref) { return copies[ref]; });
            round_as_stored(color, stage, i, member == 0);
        }
        return made;
    }

    /// `hidden` has what the instance's verbatim nodes get in the place of each of the original's inputs.
    Timed copy(const ir::Code& original, ir::Node node, const IdVector<Timed, ir::Node>& copies, int last_round,
               std::map<Ref, Ref>& hidden) {
        std::optional<int> round;
        for (const Ref operand : node.operands) round = std::max(round, copies[operand].round);
        // Only floats are carried, and a channel goes with its read. Verbatim arithmetic stays in one piece.
        const bool is_eager = shape_.is_eager && node.type == ScalarType::float32;
        if (node.verbatim || (round && !is_eager)) round = last_round;
        for (Ref& operand : node.operands) {
            const Op op = original[operand].op;
            const Ref value = in_round(copies[operand], round.value_or(0));
            const bool hides = node.verbatim ? op == Op::channel || op == Op::frag_coord || op == Op::parameter
                                             : shape_.is_interleaved && (op == Op::frag_coord || op == Op::parameter);
            if (hides && !hidden.contains(operand)) hidden[operand] = hide(value);
            operand = hides ? hidden[operand] : value;
        }
        return timed(code_.add(std::move(node)), round);
    }

    /// A driver would share verbatim work between pixels that have an input in common, and might then round it
    /// otherwise. So each instance gets inputs that look like no other's. An interleaved block must keep the bits of a
    /// drawn step, so that goes for all of its work.
    Ref hide(Ref value) {
        ir::Node node = code_[value];
        node.identity = ++last_identity_;
        if (node.op == Op::parameter) return code_.add(std::move(node));
        if (node.op == Op::constant) return code_.parameter({node.value}, node.type, node.identity);
        return code_.alias(value, node.identity);
    }

    Timed timed(Ref ref, std::optional<int> round) const {
        const Op op = code_[ref].op;
        return {ref, op == Op::constant || op == Op::parameter ? std::nullopt : round};
    }

    /// Gives one channel of a tap.
    Timed tapped(std::size_t member, const ir::Node& channel, Place pixel, int last_round) {
        const TileStage& stage = *members_[member].stage;
        const ir::Tap& tap = stage.footprint().taps.at(channel.operands[0]);
        const Span across = span_along(tap, 1 - shape_.axis, pixel.across);
        const Span along = span_along(tap, shape_.axis, pixel.along);
        if (across.fraction == 0 && along.fraction == 0)
            return texel(member, channel, {across.first, along.first}, last_round);

        const Format format = workspace_.layout_of(stage.sampler_of(channel.operands[0]).version).format;
        const FilterRule rule = workspace_.driver.filter_rule(format).value();
        const Filtering filtering(code_, rule);
        const auto at = [&](int column, int row) {
            const Timed value = texel(member, channel, {column, row}, last_round);
            return timed(filtering.take(value.ref), value.round);
        };
        const auto weighed = [&](const Span& span, const auto& value_at) {
            const Timed first = value_at(span.first);
            if (span.fraction == 0) return first;
            const Timed second = value_at(span.last());
            const std::optional<int> round = std::max(first.round, second.round);
            const Ref from = in_round(first, round.value_or(0));
            return timed(filtering.weigh(from, in_round(second, round.value_or(0)), span.fraction), round);
        };
        // Weighing across the walk first lets later rounds share the result, but a filter that rounds starts with x.
        const Timed result =
            rule == FilterRule::rounded_bytes && shape_.axis == 0
                ? weighed(across, [&](int column) { return weighed(along, [&](int row) { return at(column, row); }); })
                : weighed(along, [&](int row) { return weighed(across, [&](int column) { return at(column, row); }); });
        return timed(filtering.give(result.ref), result.round);
    }

    /// Gives that channel of one of the tap's texels.
    Timed texel(std::size_t member, const ir::Node& channel, Place place, int last_round) {
        const TileStage& stage = *members_[member].stage;
        const Ref read = channel.operands[0];
        const Id<Version> version = stage.sampler_of(read).version;
        if (const auto guest = made_by_.find(version); guest != made_by_.end()) {
            const Timed stored = instance(guest->second.first, place).colors[guest->second.second].at(channel.index);
            // The driver could not see into the attachment, so it must not take what was there for a literal.
            return code_[stored.ref].op == Op::constant ? Timed{code_.uniform({code_[stored.ref].value}, channel.type)}
                                                        : stored;
        }
        const double scale = members_[member].scale * stage.footprint().taps.at(read).scale;
        const int round =
            streamed_[member].contains(version) ? floor_divide(place.along, stride_at(scale)) : last_round;
        const auto wrap = [&](int axis) {
            return members_[member].outer_wrap.at(axis).value_or(stage.wrap_of(read, axis));
        };
        const auto normalised = [&](int axis) {
            return code_.make(Op::multiply,
                              {centre(axis, place, scale, round), code_.parameter({1 / side(axis)}, channel.type)});
        };
        const Ref source = texture(version, {Filter::nearest, {wrap(0), wrap(1)}});
        const Ref whole = code_.make(Op::sample, {source, normalised(0), normalised(1)});
        const Ref value = code_.channel(whole, channel.index, channel.range);
        storage_.note_exact(value, workspace_.layout_of(version).format, channel.index);
        return timed(value, round);
    }

    double side(int axis) const {
        const Extent size = block_.kernel.raster.target;
        return axis == 0 ? size.width : size.height;
    }

    /// Gives one coordinate of the centre of a pixel in an image of that scale, as a round has it. It is measured in
    /// the first member's pixels.
    Ref centre(int axis, Place pixel, double scale, int round) {
        const int steps = axis == shape_.axis ? pixel.along - round * stride_at(scale) : pixel.across;
        const double offset = (steps + 0.5) / scale - 0.5;
        std::optional<Ref>& place = place_.at(axis);
        if (!place)
            place = input(fmt::format("{}.{}", walk_place_name, "xy"[axis]), ir::Range::between(-0x1p20, 0x1p20));
        return code_.make(Op::add, {*place, code_.constant(offset)});
    }

    /// Gives `gl_FragCoord`. Clamping also keeps the driver from regrouping the offset with the kernel's arithmetic.
    Ref coordinate(int axis, Place pixel, double scale, int round) {
        const Ref scaled = code_.make(Op::multiply, {centre(axis, pixel, scale, round), code_.constant(scale)});
        return code_.make(Op::clamp, {scaled, code_.constant(0.5), code_.constant(scale * side(axis) - 0.5)});
    }

    Ref texture(Id<Version> version, const Sampling& sampling) {
        std::vector<SamplerBinding>& samplers = block_.samplers;
        const auto is_same = [&](const SamplerBinding& other) {
            return other.version == version && other.sampling == sampling;
        };
        const std::size_t index = std::ranges::find_if(samplers, is_same) - samplers.begin();
        if (index == samplers.size()) {
            samplers.push_back({"", version, sampling});
            block_.kernel.textures.push_back(workspace_.layout_of(version));
        }
        return code_.leaf(Op::texture, ScalarType::float32, index, {});
    }

    void round_as_stored(TimedColor& color, const TileStage& stage, std::size_t target, bool is_host) {
        const Format format = workspace_.layout_of(stage.render().colors[target].result).format;
        ir::Color plain;
        std::ranges::transform(color, plain.begin(), &Timed::ref);
        // Imitating a store uses a result several times, and a driver regroups a sum by how many uses it has.
        const bool keeps_bits = stage.is_for_long_jobs();
        if (keeps_bits && !is_host) std::ranges::transform(plain, plain.begin(), [&](Ref ref) { return hide(ref); });
        const ir::Color stored = is_host
                                     ? for_image_store(storage_, plain, format, workspace_.driver)
                                     : storage_.store(plain, {format, workspace_.driver.store_rule(format).value(),
                                                              keeps_bits || stage.fragment().needs_exact_subnormals});
        for (std::size_t i = 0; i < color.size(); ++i) color.at(i) = timed(stored.at(i), color.at(i).round);
    }

    Ref input(std::string glsl, const ir::Range& range) {
        block_.kernel.inputs.push_back({std::move(glsl)});
        return code_.leaf(Op::input, ScalarType::float32, block_.kernel.inputs.size() - 1, range);
    }

    /// Carries a value until a round that is no earlier than its own.
    Ref in_round(const Timed& value, int round) {
        Ref ref = value.ref;
        for (int now = value.round.value_or(round); now < round; ++now) {
            const auto [carried, is_new] = carried_.try_emplace(ref);
            if (is_new) {
                carried->second = input("", ir::Range(code_[ref].range));
                sources_[carried->second] = ref;
            }
            ref = carried->second;
        }
        return ref;
    }

    /// Names the carried values that something uses, and packs what they are next into colours.
    void add_carried_colors() {
        ir::Kernel& kernel = block_.kernel;
        ir::Refs pending;
        for (const ir::Color& color : kernel.results.colors) pending.insert(pending.end(), color.begin(), color.end());
        IdVector<bool, ir::Node> is_live(code_.size());
        while (!pending.empty()) {
            const Ref ref = pending.back();
            pending.pop_back();
            if (is_live[ref]) continue;
            is_live[ref] = true;
            pending.insert(pending.end(), code_[ref].operands.begin(), code_[ref].operands.end());
            if (sources_.contains(ref)) pending.push_back(sources_.at(ref));
        }
        const Ref unset = code_.undefined(ScalarType::float32);
        for (const auto& [carried, source] : sources_) {
            if (!is_live[carried]) continue;
            const std::size_t channel = block_.carried++ % 4;
            if (channel == 0) kernel.results.colors.push_back({unset, unset, unset, unset});
            kernel.results.colors.back().at(channel) = source;
            kernel.inputs[code_[carried].index].glsl =
                fmt::format("{}.{}", carried_name(kernel.results.colors.size() - 1), "xyzw"[channel]);
        }
    }

    const Workspace& workspace_;
    const TileMembers& members_;
    const TileShape shape_;
    Block block_;
    ir::Code& code_;
    Storage storage_;

    /// This gives the member that makes a version, and which of its targets that is.
    std::map<Id<Version>, std::pair<std::size_t, std::size_t>> made_by_;
    std::vector<std::set<Id<Version>>> streamed_;
    std::map<std::tuple<std::size_t, int, int>, Instance> instances_;
    std::array<std::optional<Ref>, 2> place_;
    /// These map a node to the input that has its value from the round before, and back.
    std::map<Ref, Ref> carried_, sources_;
    /// This starts past the identities that the members' own parameters have.
    std::uint32_t last_identity_ = 1 << 20;
};

}  // namespace

std::string carried_name(std::size_t color) { return fmt::format("weft_carried{}", color); }

Block make_block(const Workspace& workspace, const TileMembers& members, const TileShape& shape) {
    return BlockBuilder(workspace, members, shape).run();
}

}  // namespace weft
