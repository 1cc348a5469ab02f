#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <span>

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "assets/image/codecs/codecs.h"
#include "assets/image/codecs/orientation.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

/// libjpeg only warns of damage, and paints the rest grey. These few warnings are quirks of cameras that cost no pixel.
bool is_harmless(const jpeg_error_mgr& warning) {
    constexpr int most_padding = 16;
    return warning.msg_code == JWRN_JFIF_MAJOR || warning.msg_code == JWRN_NOT_SEQUENTIAL ||
           warning.msg_code == JWRN_ADOBE_XFORM ||
           (warning.msg_code == JWRN_EXTRANEOUS_DATA && warning.msg_parm.i[0] <= most_padding);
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
            if (level < 0 && !is_harmless(*common->err)) stop(common);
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

int orientation_of(const jpeg_decompress_struct& jpeg) {
    for (auto* marker = jpeg.marker_list; marker; marker = marker->next) {
        const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (block.starts_with("Exif")) return exif_orientation({marker->data, marker->data_length});
    }
    return 1;
}

/// Files hold inks inverted, as Photoshop writes them.
void inks_to_rgba(Image& image) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        auto* pixel = reinterpret_cast<std::uint8_t*>(&image.pixels[i]);
        for (int c = 0; c < 3; ++c) pixel[c] = (pixel[c] * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
}

/// The output of jpeg_mem_dest. It starts in our memory: libjpeg frees its own as it grows, and if it then fails,
/// leaves `data` dangling.
struct Buffer {
    unsigned char start[4096];
    unsigned char* data = start;
    unsigned long size = sizeof start;

    ~Buffer() {
        if (data != start) std::free(data);
    }
};

}  // namespace

Image decode_jpeg(std::string_view bytes) {
    Session<jpeg_decompress_struct> session;
    auto& jpeg = session.state;
    session.run([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg, exif_marker, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
    });
    const int orientation = orientation_of(jpeg);
    const bool inks = jpeg.out_color_space == JCS_CMYK;
    Image image = blank_image(checked_size(jpeg.image_width, jpeg.image_height), SampleType::uint8);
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
    if (inks) inks_to_rgba(image);
    return turn_upright(std::move(image), orientation);
}

std::string encode_jpeg(const Image& image) {
    constexpr int quality = 95;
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
        jpeg_set_quality(&jpeg, quality, TRUE);
        // Colour keeps its full resolution: rendered edges are sharper than a photo's.
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&jpeg, TRUE);
        for (int y = 0; y < image.size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::byte*>(row_from_top(image, y)));
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
    });
    return {reinterpret_cast<const char*>(file.data), file.size};
}

}  // namespace weft::codec
