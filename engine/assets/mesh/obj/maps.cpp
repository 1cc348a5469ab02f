#include "assets/mesh/obj/maps.h"

#include <algorithm>
#include <vector>

#include "assets/image/pixels.h"

namespace weft::obj {
namespace {

/// Returns the most values that an option of a map takes, or 0 if the word is no option.
int option_values(std::string_view word) {
    constexpr std::string_view single[]{"-blendu", "-blendv",     "-bm",      "-boost",  "-cc",
                                        "-clamp",  "-colorspace", "-imfchan", "-texres", "-type"};
    if (word == "-o" || word == "-s" || word == "-t") return 3;
    return word == "-mm" ? 2 : static_cast<int>(std::ranges::count(single, word));
}

void apply_option(std::string_view option, const std::vector<std::string_view>& values, MapStatement& statement) {
    const auto set = [&](float& target, std::size_t index) {
        if (index < values.size()) target = to_number(values[index]).value_or(target);
    };
    std::array<float, 6>& transform = statement.sampling.placement.transform;
    if (option == "-s") {
        set(transform[0], 0);
        set(transform[3], 1);
    } else if (option == "-o") {
        set(transform[4], 0);
        set(transform[5], 1);
    } else if (option == "-mm") {
        set(statement.base, 0);
        set(statement.gain, 1);
    } else if (option == "-bm") {
        set(statement.bump_multiplier, 0);
    } else if (option == "-clamp") {
        statement.sampling.wrap.fill(values[0] == "on" ? MapWrap::clamp : MapWrap::repeat);
    } else if (option == "-imfchan" && values[0].size() == 1) {
        const std::size_t channel = std::string_view("rgbm").find(values[0]);  // The "matte" is alpha.
        if (channel != std::string_view::npos) statement.channel = static_cast<int>(channel);
    }
}

bool uses_alpha(const Image& image) {
    std::vector<glm::vec4> row(image.size.width);
    for (int y = 0; y < image.size.height; ++y) {
        read_row(image, y, row);
        if (std::ranges::any_of(row, [](const glm::vec4& texel) { return texel.a < 1; })) return true;
    }
    return false;
}

/// Reads the texels that lie under row `y` of an image of another size.
void read_stretched_row(const Image& image, Extent size, int y, std::vector<glm::vec4>& row) {
    std::vector<glm::vec4> own(image.size.width);
    read_row(image, (2 * y + 1) * image.size.height / (2 * size.height), own);
    for (int x = 0; x < size.width; ++x) row[x] = own[(2 * x + 1) * image.size.width / (2 * size.width)];
}

Image pack_channel(const Image& from, int from_channel, const Image* into, int channel) {
    const Image& model = into ? *into : from;
    const Extent size{std::max(from.size.width, model.size.width), std::max(from.size.height, model.size.height)};
    Image packed = blank_like(model, size);
    packed.grey = false;
    std::vector<glm::vec4> values(size.width);
    std::vector<glm::vec4> row(size.width, glm::vec4(1));
    for (int y = 0; y < size.height; ++y) {
        read_stretched_row(from, size, y, values);
        if (into) read_stretched_row(*into, size, y, row);
        for (int x = 0; x < size.width; ++x) row[x][channel] = values[x][from_channel];
        write_row(packed, y, row);
    }
    return packed;
}

}  // namespace

TextureMap MapStatement::with(std::shared_ptr<const Image> image) const {
    TextureMap map = sampling;
    map.image = std::move(image);
    if (!map.image || (base == 0 && gain == 1)) return map;
    Image scaled = *map.image;
    std::vector<glm::vec4> row(scaled.size.width);
    for (int y = 0; y < scaled.size.height; ++y) {
        read_row(scaled, y, row);
        for (glm::vec4& texel : row) texel = glm::vec4(base, base, base, 0) + glm::vec4(gain, gain, gain, 1) * texel;
        write_row(scaled, y, row);
    }
    map.image = std::make_shared<const Image>(std::move(scaled));
    return map;
}

/// The name is all that follows the options, as it may hold spaces. An option's later numbers may be left out.
void read_map_statement(Statements& line, MapStatement& statement) {
    MapStatement read;
    while (const int most = option_values(Statements(line).word())) {
        const std::string_view option = line.word();
        std::vector<std::string_view> values{line.word()};
        for (int i = 1; i < most && to_number(Statements(line).word()); ++i) values.push_back(line.word());
        apply_option(option, values, read);
    }
    if (line.rest().empty()) return;
    read.file = line.rest();
    std::erase(read.file, '"');
    statement = std::move(read);
}

void ChannelPacker::pack(const TextureMap& from, std::optional<int> from_channel, TextureMap& into, int channel) {
    Shared& packed = packed_[{from.image, from_channel, into.image, channel}];
    if (!packed) {
        const int taken = from_channel.value_or(channel == 3 && uses_alpha(*from.image) ? 3 : 0);
        packed = std::make_shared<const Image>(pack_channel(*from.image, taken, into.image.get(), channel));
    }
    if (!into.image) into = from;
    into.image = packed;
}

}  // namespace weft::obj
