#include <algorithm>
#include <string>

#include "assets/color/profile.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/codecs/exif.h"

namespace weft::codec {
namespace {

constexpr std::uint16_t orientation_tag = 0x112;

/// These fields of the first directory describe the picture and its maker. The rest describe how one file stores it.
constexpr std::uint16_t descriptive_tags[]{
    0x10D,  0x10E,  0x10F,  0x110,  0x112,   // Document, description, make, model and orientation
    0x11A,  0x11B,  0x128,                   // Resolution
    0x131,  0x132,  0x13B,  0x13C,  0x8298,  // Software, date, artist, computer and copyright
    0x4746, 0x4749, 0x9003,                  // Rating, and the date taken as TIFF/EP gives it
    0x9C9B, 0x9C9C, 0x9C9D, 0x9C9E, 0x9C9F,  // Windows' title, comment, author, keywords and subject
};

/// By the camera file standard, DCF, a photo in Adobe RGB has no profile, but the interoperability index "R03".
bool declares_adobe_rgb(const TiffFields& exif) {
    const auto index = exif.interoperability.find(1);
    return index != exif.interoperability.end() && index->second.bytes.starts_with("R03");
}

std::string exif_for_results(TiffFields exif) {
    constexpr std::uint16_t pixel_width = 0xA002;
    constexpr std::uint16_t pixel_height = 0xA003;
    std::erase_if(exif.image, [](const auto& field) { return std::ranges::count(descriptive_tags, field.first) == 0; });
    exif.camera.erase(pixel_width);
    exif.camera.erase(pixel_height);
    if (declares_adobe_rgb(exif)) exif.interoperability.clear();  // A result states its space with a profile.
    if (exif.image.contains(orientation_tag)) exif.set_short(exif.image, orientation_tag, 1);
    std::string block;
    if (!exif.image.empty() || !exif.camera.empty() || !exif.gps.empty()) exif.append_to(block);
    return block;
}

std::string xmp_for_results(std::string xmp) {
    // The property is either an attribute or an element.
    constexpr std::string_view orientation = "tiff:Orientation";
    for (std::size_t at = 0; (at = xmp.find(orientation, at)) != std::string::npos;) {
        at = xmp.find_first_not_of("=\"'> \t\r\n", at + orientation.size());
        if (at != std::string::npos && xmp[at] >= '2' && xmp[at] <= '8') xmp[at] = '1';
    }
    for (const std::string name : {"xmp:Thumbnails>", "xap:Thumbnails>"}) {
        const std::size_t start = xmp.find('<' + name);
        const std::size_t end = xmp.find("</" + name, start);
        if (end != std::string::npos) xmp.erase(start, end + 2 + name.size() - start);
    }
    xmp.erase(xmp.find_last_not_of('\0') + 1);
    return xmp;
}

}  // namespace

Image describe_picture(Image stored, const EmbeddedBlocks& blocks, std::optional<int> orientation) {
    constexpr std::string_view prefix("Exif\0\0", 6);
    const auto exif = TiffFields::read(blocks.exif.substr(blocks.exif.starts_with(prefix) ? prefix.size() : 0));
    if (!blocks.icc.empty()) {
        stored.color.space = space_from_profile(blocks.icc);
    } else if (declares_adobe_rgb(exif) && stored.color.space == ColorSpace{}) {
        stored.color.space = {{.green{0.21F, 0.71F}}, Transfer::gamma, 563.0F / 256};
    }
    Metadata metadata{exif_for_results(exif), xmp_for_results(std::string(blocks.xmp))};
    if (!metadata.exif.empty() || !metadata.xmp.empty())
        stored.metadata = std::make_shared<const Metadata>(std::move(metadata));
    const auto declared = static_cast<int>(exif.number(exif.image, orientation_tag).value_or(1));
    return turn_upright(std::move(stored), orientation.value_or(declared));
}

}  // namespace weft::codec
