#include "optimize/driver/model.h"

#include <algorithm>
#include <cmath>

#include "optimize/driver/experiments.h"
#include "optimize/driver/filtering.h"
#include "optimize/driver/storage.h"

namespace weft {
namespace {

std::vector<StoreRule> store_rules_for(Format format) {
    using enum StoreRule;
    if (info(format).encoding == Encoding::floating) return {toward_zero, nearest};
    if (format == Format::rgb10_a2) return {top_of_16_bits, nearest};
    return {nearest, four_guard_bits};
}

/// The blends that have no rule are those for which Mesa 22 and 25 are seen to match none.
std::optional<BlendRule> llvmpipe_blend_rule(Format format, const BlendMode& blend) {
    const bool adds_products = multiplies(blend) && is_product(blend.color.src) && is_product(blend.color.dst);
    if (channel_count(format) == 1 && adds_products) return std::nullopt;
    return info(format).bits[0] == 8 ? BlendRule::byte_products : BlendRule::floats;
}

/// Tells whether a blend may differ from every rule on so few colours that a probe would not find one.
bool eludes_probes(Format format, const BlendMode& blend) {
    if (format == Format::rgb10_a2) return true;  // llvmpipe blends it in 16 bits, and rounds twice.
    // No float holds the product of two 16-bit levels.
    if (info(format).widened == Format::rgba16) return multiplies(blend);
    if (info(format).encoding != Encoding::floating) return false;
    // llvmpipe takes a shared factor out of the sum, and in a lone channel it also interpolates where it can.
    const auto shares_factor = [](const BlendEquation& some) { return some.src == some.dst && is_product(some.src); };
    if (shares_factor(blend.color) || shares_factor(blend.alpha)) return true;
    if (channel_count(format) == 1) return blend.color.src != blend.color.dst;
    // In this format Mesa 22 leaves out an infinity whose factor is 0, and Mesa 25 makes a NaN of it.
    const auto is_zero = [](BlendFactor factor) {
        return factor == BlendFactor::zero || factor == BlendFactor::one_minus_dst_alpha;
    };
    return format == Format::r11g11b10f && (is_zero(blend.color.src) || is_zero(blend.color.dst));
}

bool is_same_color(const Rgba& a, const Rgba& b) {
    return std::ranges::equal(a, b, [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

std::vector<Rgba> clamped(std::vector<Rgba> colors) {
    for (Rgba& color : colors) {
        for (float& x : color) x = std::fmin(std::fmax(x, 0.0F), 1.0F);
    }
    return colors;
}

bool is_zero_or_one(float value) { return value == 0 || value == 1; }

}  // namespace

std::optional<StoreRule> DriverModel::store_rule(Format format) const {
    const Encoding encoding = info(format).encoding;
    if (encoding == Encoding::srgb || encoding == Encoding::depth) return std::nullopt;
    if (info(format).bits[0] == 32) return StoreRule::nearest;
    const std::vector<StoreRule> candidates = store_rules_for(format);
    if (!probe_) return candidates.front();
    if (const auto known = store_rules_.find(format); known != store_rules_.end()) return known->second;

    const Experiment experiment = store_experiment(format);
    const std::vector<Rgba> seen = probe_(experiment);
    const auto match = std::ranges::find_if(
        candidates, [&](StoreRule rule) { return predict(experiment, rule, BlendRule::floats) == seen; });
    return store_rules_[format] = match == candidates.end() ? std::nullopt : std::optional(*match);
}

std::optional<BlendRule> DriverModel::blend_rule(Format format, const BlendMode& blend) const {
    using enum BlendRule;
    const std::optional<StoreRule> store = store_rule(format);
    if (!store || eludes_probes(format, blend)) return std::nullopt;
    if (!probe_) return llvmpipe_blend_rule(format, blend);
    if (const auto known = blend_rules_.find({format, blend}); known != blend_rules_.end()) return known->second;

    const Experiment experiment = blend_experiment(format, blend);
    const std::vector<Rgba> seen = probe_(experiment);
    std::vector matches{floats, byte_products, rounded_source};
    std::erase_if(matches, [&](BlendRule rule) { return predict(experiment, *store, rule) != seen; });
    // With some factors no colour of the experiment tells products of bytes from the others, so a plain product must.
    constexpr BlendEquation product{.src = BlendFactor::dst_color, .dst = BlendFactor::zero};
    if (const BlendMode plain{product, product};
        matches.size() > 1 && info(format).bits[0] == 8 && multiplies(blend) && blend != plain) {
        const std::optional<BlendRule> of_plain = blend_rule(format, plain);
        std::erase_if(matches, [&](BlendRule rule) { return rule != of_plain; });
    }
    return blend_rules_[{format, blend}] = matches.empty() ? std::nullopt : std::optional(matches.front());
}

std::optional<ImageStore> DriverModel::image_store(Format format) const {
    // OpenGL has no sRGB format for image units.
    const Encoding encoding = info(format).encoding;
    if (!compute_.is_available || (encoding != Encoding::unorm && encoding != Encoding::floating)) return std::nullopt;
    if (!probe_ || info(format).bits[0] == 32) return ImageStore::as_it_is;
    const auto [known, is_new] = image_stores_.try_emplace(format);
    if (!is_new) return known->second;

    const Experiment extremes = extremes_experiment(format);
    const std::vector<Rgba>& colors = extremes.under;
    const std::vector<Rgba> drawn = probe_(extremes);
    const auto stores_as_drawn = [&](const std::vector<Rgba>& given) {
        const Experiment experiment{.format = format, .under = given, .shading = Experiment::Shading::image_store};
        return std::ranges::equal(probe_(experiment), drawn, is_same_color);
    };
    if (stores_as_drawn(colors)) {
        known->second = ImageStore::as_it_is;
    } else if (encoding == Encoding::unorm && stores_as_drawn(clamped(colors))) {
        known->second = ImageStore::clamped_first;
    } else if (store_rule(format) && stores_as_drawn(drawn)) {
        known->second = ImageStore::rounded_first;
    }
    return known->second;
}

std::optional<FilterRule> DriverModel::filter_rule(Format format) const {
    if (is_depth(format) || is_integer(format)) return std::nullopt;
    const FilterRule candidate = holds_bytes(format) ? FilterRule::rounded_bytes : FilterRule::floats;
    if (!probe_) return candidate;
    const auto [known, is_new] = filter_rules_.try_emplace(format);
    if (!is_new) return known->second;
    const Experiment experiment = filter_experiment(format, candidate);
    const auto is_near = [](const Rgba& a, const Rgba& b) {
        return std::ranges::equal(a, b, [](float x, float y) { return std::abs(x - y) < filter_tolerance; });
    };
    if (std::ranges::equal(probe_(experiment), predict(experiment, candidate), is_near)) known->second = candidate;
    return known->second;
}

bool DriverModel::merges_products() const {
    if (!probe_) return false;
    if (merges_products_) return *merges_products_;
    // The square is 1 + 2^-11 + 2^-24, whose last term survives only if the product is not rounded on its own.
    constexpr float factor = 1 + 0x1p-12F;
    const Experiment experiment{
        .format = Format::rgba32f, .under = {{factor, factor, -1, 0}}, .shading = Experiment::Shading::multiply_add};
    return merges_products_.emplace(probe_(experiment).at(0)[0] != 0x1p-11F);
}

Rgba DriverModel::cleared(Format format, const Rgba& color) const {
    if (!probe_ || std::ranges::all_of(color, is_zero_or_one)) {
        // llvmpipe truncates a clear to half floats, as it does a draw.
        const StoreRule rule = info(format).bits[0] == 16 ? store_rules_for(format).front() : StoreRule::nearest;
        return predict({.format = format, .under = {color}}, rule, BlendRule::floats).at(0);
    }
    if (const auto known = clears_.find({format, color}); known != clears_.end()) return known->second;
    return clears_[{format, color}] = probe_({.format = format, .clear = color}).at(0);
}

}  // namespace weft
