#include "weft/samples.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "assets/color/convert.h"
#include "assets/image/samples.h"
#include "weft/vectorised.h"

namespace weft {
namespace {

ImageEncoding plain_encoding(const SampleEncoding& encoding) {
    return {encoding.type, encoding.linear, {}, encoding.opaque ? Alpha::opaque : Alpha::straight};
}

/// Compares bits, since 1 has only one pattern. It gathers the bits that differ from 1 in all four channels, a block of
/// pixels at a time, because a loop of a fixed length with no branch is vectorised even at -O2.
template <class Sample>
bool has_full_alpha(std::span<const std::byte> pixels) {
    using Block = std::array<std::byte, 64>;
    std::array<Sample, sizeof(Block) / sizeof(Sample)> samples;
    samples.fill(from_float<Sample>(1));
    const auto ones = std::bit_cast<Block>(samples);
    Block differing{};
    const auto gather = [&](const Block& block) {
        for (std::size_t i = 0; i < block.size(); ++i) differing[i] |= block[i] ^ ones[i];
    };
    Block block{};
    for (; pixels.size() >= block.size(); pixels = pixels.subspan(block.size())) {
        std::memcpy(block.data(), pixels.data(), block.size());
        gather(block);
    }
    Block last = ones;
    std::ranges::copy(pixels, last.begin());
    gather(last);
    for (std::size_t i = 0; i < differing.size(); ++i) {
        if (i / sizeof(Sample) % 4 == 3 && differing[i] != std::byte{0}) return false;
    }
    return true;
}

}  // namespace

Image to_samples(Image image, const SampleEncoding& encoding) {
    if (has_encoding(image, encoding)) return image;
    return convert_image(image, plain_encoding(encoding));
}

bool has_encoding(const Image& image, const SampleEncoding& encoding) {
    return !needs_conversion(image, plain_encoding(encoding));
}

WEFT_ALSO_FOR_AVX bool is_opaque(std::span<const std::byte> pixels, SampleType type) {
    bool opaque = false;
    with_sample_type(type, [&]<class Sample>(Sample) { opaque = has_full_alpha<Sample>(pixels); });
    return opaque;
}

}  // namespace weft
