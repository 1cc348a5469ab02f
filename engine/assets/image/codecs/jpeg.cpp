#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "assets/color/profile.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

constexpr int metadata_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;
constexpr std::string_view exif_prefix("Exif\0\0", 6);
constexpr std::string_view xmp_prefix("http://ns.adobe.com/xap/1.0/\0", 29);

/// Stray bytes after a scan may be the rest of a damaged scan that ended early. They are only padding if they are few,
/// or all alike. libjpeg has just passed them when it warns.
bool is_padding(const jpeg_decompress_struct& jpeg, int count) {
    constexpr int few = 16;
    if (count <= few || jpeg.input_scan_number == 0) return true;
    // Its count may include up to 8 bytes that it had read ahead, and its place may be inside the marker.
    const std::string_view stray(reinterpret_cast<const char*>(jpeg.src->next_input_byte) - count + few / 2,
                                 count - few / 2 - 2);
    return stray.find_first_not_of(stray.front()) == std::string_view::npos;
}

/// libjpeg only warns of damage, and paints the rest grey. These few warnings are quirks of cameras that cost no pixel.
bool is_harmless(j_common_ptr common) {
    const jpeg_error_mgr& warning = *common->err;
    return warning.msg_code == JWRN_JFIF_MAJOR || warning.msg_code == JWRN_NOT_SEQUENTIAL ||
           warning.msg_code == JWRN_ADOBE_XFORM || warning.msg_code == JWRN_BOGUS_ICC ||
           (warning.msg_code == JWRN_EXTRANEOUS_DATA &&
            is_padding(*reinterpret_cast<j_decompress_ptr>(common), warning.msg_parm.i[0]));
}

/// Owns a libjpeg compressor or decompressor, and turns its errors into exceptions.
template <class State>
class Session {
public:
    Session() {
        state.err = jpeg_std_error(&errors_);
        state.client_data = this;
        errors_.error_exit = stop;
        errors_.emit_message = [](j_common_ptr common, int level) {
            if (level < 0 && !is_harmless(common)) stop(common);
        };
    }
    ~Session() { jpeg_destroy(common()); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// An error jumps out of `calls`, so it must hold nothing that has a destructor.
    template <class Calls>
    void run(Calls calls) {
        if (setjmp(exit_) != 0) fail();
        calls();
    }

    State state{};

private:
    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&state); }
    static void stop(j_common_ptr common) { std::longjmp(static_cast<Session*>(common->client_data)->exit_, 1); }

    [[noreturn]] void fail() {
        if (errors_.msg_code == JWRN_JPEG_EOF) throw Truncated();
        char message[JMSG_LENGTH_MAX];
        errors_.format_message(common(), message);
        throw Error(message);
    }

    jpeg_error_mgr errors_{};
    std::jmp_buf exit_{};
};

/// Returns what follows `prefix` in the first saved marker that starts with it.
std::string marker_after(const jpeg_decompress_struct& jpeg, std::string_view prefix) {
    for (auto* marker = jpeg.marker_list; marker; marker = marker->next) {
        const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (block.starts_with(prefix)) return std::string(block.substr(prefix.size()));
    }
    return {};
}

/// Returns the contents of a marker, or nothing if the block is empty or too long for one.
std::string marker_of(std::string_view prefix, std::string_view block) {
    constexpr std::size_t longest = 65533;
    return block.empty() || prefix.size() + block.size() > longest ? "" : std::string(prefix).append(block);
}

/// A Buffer is the output of jpeg_mem_dest. It starts in our memory: libjpeg frees its own as it grows, and if it then
/// fails, leaves `data` dangling.
struct Buffer {
    unsigned char start[4096];
    unsigned char* data = start;
    unsigned long size = sizeof start;

    ~Buffer() {
        if (data != start) std::free(data);
    }
};

/// A file that is not `complete` has had its end marker added. libjpeg notices that pixels are missing only in a scan
/// with Huffman codes, and cannot know of a missing scan, so such a file must have just that one.
Image read_jpeg(std::string_view bytes, bool complete) {
    Session<jpeg_decompress_struct> session;
    auto& jpeg = session.state;
    JOCTET* profile = nullptr;
    unsigned profile_size = 0;
    session.run([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg, metadata_marker, 0xFFFF);
        jpeg_save_markers(&jpeg, profile_marker, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
        jpeg_read_icc_profile(&jpeg, &profile, &profile_size);
    });
    const std::unique_ptr<JOCTET, decltype(&std::free)> profile_owner(profile, std::free);
    const std::string_view icc(reinterpret_cast<const char*>(profile), profile_size);
    const std::string exif = marker_after(jpeg, exif_prefix);
    const std::string xmp = marker_after(jpeg, xmp_prefix);
    const bool inks = jpeg.out_color_space == JCS_CMYK;
    const Extent size = checked_size(jpeg.image_width, jpeg.image_height);
    constexpr std::size_t most_pixels_per_byte = 8 * 32 * 32;  // Each of the largest MCUs takes at least one bit.
    if (!jpeg.arith_code && size.area() > bytes.size() * most_pixels_per_byte) throw Truncated();
    if (!complete && (jpeg.arith_code || jpeg_has_multiple_scans(&jpeg))) throw Truncated();
    Image image = blank_image(size, SampleType::uint8);
    image.grey = jpeg.out_color_space == JCS_GRAYSCALE;
    if (!inks) jpeg.out_color_space = JCS_EXT_RGBA;
    session.run([&] {
        jpeg_start_decompress(&jpeg);
        while (jpeg.output_scanline < jpeg.output_height) {
            auto* row = reinterpret_cast<JSAMPROW>(row_from_top(image, static_cast<int>(jpeg.output_scanline)));
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_decompress(&jpeg);
    });
    if (inks) {
        for (std::byte& ink : image.pixels) ink = ~ink;  // Files hold inks inverted, as Photoshop writes them.
        cmyk_to_srgb(image, icc);
    }
    image.color.alpha = Alpha::opaque;
    return describe_picture(std::move(image), {icc, exif, xmp});
}

}  // namespace

Image decode_jpeg(std::string_view bytes) {
    try {
        return read_jpeg(bytes, true);
    } catch (const Truncated&) {
        // Some cameras leave out the end marker, which costs no pixel.
        try {
            return read_jpeg(std::string(bytes) + "\xFF\xD9", false);
        } catch (const Error&) {
            throw Truncated();
        }
    }
}

std::string encode_jpeg(const Image& image, const EncoderInput& input) {
    const std::string markers[]{marker_of(exif_prefix, input.blocks.exif), marker_of(xmp_prefix, input.blocks.xmp)};
    const auto octets = [](std::string_view bytes) { return reinterpret_cast<const JOCTET*>(bytes.data()); };
    const std::string_view icc = input.blocks.icc;
    Buffer file;
    Session<jpeg_compress_struct> session;
    auto& jpeg = session.state;
    session.run([&] {
        jpeg_create_compress(&jpeg);
        jpeg_mem_dest(&jpeg, &file.data, &file.size);
        jpeg.image_width = image.size.width;
        jpeg.image_height = image.size.height;
        jpeg.input_components = 4;
        jpeg.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg);
        if (image.grey) jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
        jpeg_set_quality(&jpeg, input.quality, TRUE);
        // Colour keeps its full resolution: rendered edges are sharper than a photo's.
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&jpeg, TRUE);
        for (const std::string& marker : markers) {
            if (!marker.empty()) jpeg_write_marker(&jpeg, metadata_marker, octets(marker), marker.size());
        }
        if (!icc.empty()) jpeg_write_icc_profile(&jpeg, octets(icc), icc.size());
        for (int y = 0; y < image.size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(row_from_top(image, y)));
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
    });
    return {reinterpret_cast<const char*>(file.data), file.size};
}

}  // namespace weft::codec
