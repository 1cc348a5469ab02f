#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

#include <dlfcn.h>
#include <fmt/core.h>
#include <libheif/heif.h>

#include "assets/color/space.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

// libheif brings several video codecs with it, and loading them would slow the start of every program that links Weft.
// So it is loaded when the first HEIC or AVIF file is read, and HEIF(name) stands for its function of that name.
#define HEIF(name) reinterpret_cast<decltype(&heif_##name)>(libheif_function("heif_" #name))

namespace weft::codec {
namespace {

void* libheif_function(const char* name) {
    static void* const library = [] {
        void* loaded = dlopen("libheif.so.1", RTLD_LAZY | RTLD_LOCAL);
        // This loads the decoders, where they are plug-ins.
        if (void* init = loaded ? dlsym(loaded, "heif_init") : nullptr)
            reinterpret_cast<decltype(&heif_init)>(init)(nullptr);
        return loaded;
    }();
    void* function = library ? dlsym(library, name) : nullptr;
    if (!function) throw Error("libheif 1.15 or later is not installed (on Debian, it is libheif1)");
    return function;
}

void check_heif(const heif_error& error) {
    if (error.code == heif_error_Ok) return;
    if (error.subcode == heif_suberror_End_of_data) throw Truncated();
    const std::string_view message = error.message;
    const std::string line(message.substr(0, message.find('\n')));
    if (error.subcode == heif_suberror_Security_limit_exceeded) throw TooLarge(line);
    throw Error(line);
}

/// Spreads a plane of 8 to 16 bits over the whole range of one of the image's channels.
template <class Sample>
void copy_plane(const heif_image* decoded, heif_channel plane, Image& image, int channel) {
    int stride = 0;
    const std::uint8_t* rows = HEIF(image_get_plane_readonly)(decoded, plane, &stride);
    const int bits = HEIF(image_get_bits_per_pixel_range)(decoded, plane);
    const Extent size{HEIF(image_get_width)(decoded, plane), HEIF(image_get_height)(decoded, plane)};
    if (!rows || bits < 1 || bits > 16 || size.area() == 0) throw Error("it lacks a channel");
    std::vector<Sample> scaled(bits > 8 ? 1 << 16 : 1 << 8);
    const std::uint64_t top = (1U << bits) - 1;
    for (std::uint64_t i = 0; i < scaled.size(); ++i) scaled[i] = (std::min(i, top) * Sample(~0U) + top / 2) / top;
    // An alpha plane may have a size of its own.
    std::vector<int> columns(image.size.width);
    for (int x = 0; x < image.size.width; ++x) columns[x] = x * size.width / image.size.width;
    for (int y = 0; y < image.size.height; ++y) {
        const std::uint8_t* from = rows + std::ptrdiff_t{stride} * (y * size.height / image.size.height);
        auto* to = reinterpret_cast<Sample*>(row_from_top(image, y)) + channel;
        for (const int x : columns) {
            *to = scaled[bits > 8 ? reinterpret_cast<const std::uint16_t*>(from)[x] : from[x]];
            to += 4;
        }
    }
}

Image heif_pixels(const heif_image* decoded) {
    const bool deep = HEIF(image_get_bits_per_pixel_range)(decoded, heif_channel_R) > 8;
    Image image = blank_image(
        checked_size(HEIF(image_get_width)(decoded, heif_channel_R), HEIF(image_get_height)(decoded, heif_channel_R)),
        deep ? SampleType::uint16 : SampleType::uint8);
    const auto copy = deep ? copy_plane<std::uint16_t> : copy_plane<std::uint8_t>;
    copy(decoded, heif_channel_R, image, 0);
    copy(decoded, heif_channel_G, image, 1);
    copy(decoded, heif_channel_B, image, 2);
    if (HEIF(image_has_channel)(decoded, heif_channel_Alpha)) {
        copy(decoded, heif_channel_Alpha, image, 3);
    } else {
        make_opaque(image);
    }
    return image;
}

/// The codes are in the container or, failing that, in the video stream.
ColorSpace coded_space(const heif_image_handle* handle, const heif_image* decoded) {
    heif_color_profile_nclx* codes = nullptr;
    if (HEIF(image_handle_get_nclx_color_profile)(handle, &codes).code != heif_error_Ok &&
        HEIF(image_get_nclx_color_profile)(decoded, &codes).code != heif_error_Ok) {
        return {};
    }
    const Cicp cicp{codes->color_primaries, codes->transfer_characteristics};
    HEIF(nclx_color_profile_free)(codes);
    return space_from_cicp(cicp);
}

Metadata heif_metadata(const heif_image_handle* handle) {
    std::vector<heif_item_id> ids(HEIF(image_handle_get_number_of_metadata_blocks)(handle, nullptr));
    HEIF(image_handle_get_list_of_metadata_block_IDs)(handle, nullptr, ids.data(), static_cast<int>(ids.size()));
    Metadata found;
    for (const heif_item_id id : ids) {
        std::string block(HEIF(image_handle_get_metadata_size)(handle, id), '\0');
        if (block.size() < 4 || HEIF(image_handle_get_metadata)(handle, id, block.data()).code != heif_error_Ok)
            continue;
        if (std::string_view(HEIF(image_handle_get_metadata_type)(handle, id)) == "Exif") {
            // The first four bytes count those between them and the TIFF header.
            std::size_t skipped = 0;
            for (const char byte : block.substr(0, 4)) skipped = skipped << 8 | static_cast<std::uint8_t>(byte);
            found.exif = block.substr(std::min(4 + skipped, block.size()));
        } else if (std::string_view(HEIF(image_handle_get_metadata_content_type)(handle, id)) ==
                   "application/rdf+xml") {
            found.xmp = std::move(block);
        }
    }
    return found;
}

}  // namespace

Image decode_heif(std::string_view bytes) {
    const std::shared_ptr<heif_context> context(HEIF(context_alloc)(), HEIF(context_free));
    if (!context) throw std::bad_alloc();
    check_heif(HEIF(context_read_from_memory_without_copy)(context.get(), bytes.data(), bytes.size(), nullptr));
    heif_image_handle* handle = nullptr;
    check_heif(HEIF(context_get_primary_image_handle)(context.get(), &handle));
    const std::shared_ptr<heif_image_handle> handle_owner(handle, HEIF(image_handle_release));
    checked_size(HEIF(image_handle_get_width)(handle), HEIF(image_handle_get_height)(handle));
    heif_image* decoded = nullptr;
    check_heif(HEIF(decode_image)(handle, &decoded, heif_colorspace_RGB, heif_chroma_444, nullptr));
    const std::shared_ptr<heif_image> decoded_owner(decoded, HEIF(image_release));

    Image image = heif_pixels(decoded);
    image.color.space = coded_space(handle, decoded);
    if (HEIF(image_handle_is_premultiplied_alpha)(handle)) image.color.alpha = Alpha::premultiplied;
    std::string icc(HEIF(image_handle_get_raw_color_profile_size)(handle), '\0');
    if (!icc.empty()) check_heif(HEIF(image_handle_get_raw_color_profile)(handle, icc.data()));
    const Metadata metadata = heif_metadata(handle);
    // libheif has applied the container's own rotation and mirroring, which EXIF's orientation only repeats.
    return describe_picture(std::move(image), {icc, metadata.exif, metadata.xmp}, 1);
}

}  // namespace weft::codec

#undef HEIF
