#include <sstream>

#include <fmt/core.h>

#include "assets/color/space.h"
#include "assets/image/codecs/codecs.h"

// A Radiance file may store its rows in any of eight orders, and name its primaries. stb knows only the usual order, so
// the header is read here, and stb gets a plain one.
namespace weft::codec {
namespace {

/// Returns the EXIF orientation for the two axes of a resolution line. "-Y +X" has rows from the top, left to right.
int radiance_orientation(const std::string& axes) {
    constexpr std::string_view in_exif_order[]{"-Y+X", "-Y-X", "+Y-X", "+Y+X", "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    for (int i = 0; i < 8; ++i) {
        if (axes == in_exif_order[i]) return i + 1;
    }
    throw Error("its header does not give its size");
}

}  // namespace

Image decode_radiance(std::string_view bytes) {
    const auto next_line = [&] {
        const std::size_t end = bytes.find('\n');
        if (end == std::string_view::npos) throw Truncated();
        std::string line(bytes.substr(0, end));
        bytes.remove_prefix(end + 1);
        if (line.ends_with('\r')) line.pop_back();
        return line;
    };
    const auto words_of = [](const std::string& text) {
        std::istringstream words(text);
        words.imbue(std::locale::classic());
        return words;
    };
    Primaries primaries;
    for (std::string line = next_line(); !line.empty(); line = next_line()) {
        if (line.starts_with("FORMAT=32-bit_rle_xyze")) primaries = space_from_cicp({.primaries = 10}).primaries;
        if (!line.starts_with("PRIMARIES=")) continue;
        auto numbers = words_of(line.substr(line.find('=') + 1));
        Primaries given;
        for (auto* xy : {&given.red, &given.green, &given.blue, &given.white}) numbers >> (*xy)[0] >> (*xy)[1];
        if (numbers) primaries = standardised(given);
    }
    std::string slow_axis;
    std::string fast_axis;
    std::int64_t rows = 0;
    std::int64_t columns = 0;
    words_of(next_line()) >> slow_axis >> rows >> fast_axis >> columns;
    const int orientation = radiance_orientation(slow_axis + fast_axis);
    const Extent size = checked_size(columns, rows);

    Image image = decode_with_stb(
        fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n{}", size.height, size.width, bytes));
    image.linear = true;
    image.color = {{primaries, Transfer::none}, Alpha::opaque};
    return turn_upright(std::move(image), orientation);
}

}  // namespace weft::codec
