#include <memory>
#include <new>

#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

WebPData webp_data(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

void check_webp(VP8StatusCode status) {
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) throw Truncated();
    if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status != VP8_STATUS_OK) throw Error("it is damaged");
}

std::string webp_bitstream(const Image& image, int quality) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture)) throw Error("libwebp is of another version");
    if (quality == 100) {
        constexpr int quick_level = 2;
        WebPConfigLosslessPreset(&config, quick_level);
        config.exact = 1;  // This keeps the colours of transparent pixels.
    } else {
        config.quality = static_cast<float>(quality);
        config.use_sharp_yuv = 1;  // Colour has half the resolution, and this keeps coloured edges clean.
    }
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    WebPMemoryWriter memory;
    WebPMemoryWriterInit(&memory);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> written(&memory, WebPMemoryWriterClear);
    picture.use_argb = 1;
    picture.width = image.size.width;
    picture.height = image.size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &memory;
    const auto* top = reinterpret_cast<const std::uint8_t*>(row_from_top(image, 0));
    if (!WebPPictureImportRGBA(&picture, top, -static_cast<int>(image.row_bytes())) || !WebPEncode(&config, &picture))
        throw Error(fmt::format("libwebp failed with error {}", static_cast<int>(picture.error_code)));
    return {reinterpret_cast<const char*>(memory.mem), memory.size};
}

}  // namespace

Image decode_webp(std::string_view bytes) {
    const WebPData data = webp_data(bytes);
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) throw Error("libwebp is of another version");
    check_webp(WebPGetFeatures(data.bytes, data.size, &config.input));
    if (config.input.has_animation) throw Error("it is animated, so it is a video, to be given with --input");
    const Extent size = checked_size(config.input.width, config.input.height);
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data), WebPDemuxDelete);
    if (!chunks) throw Error("it is damaged or cut short");

    Image image = blank_image(size, SampleType::uint8);
    if (!config.input.has_alpha) image.color.alpha = Alpha::opaque;
    config.options.flip = 1;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {reinterpret_cast<std::uint8_t*>(image.pixels.data()), static_cast<int>(image.row_bytes()),
                            image.pixels.size()};
    check_webp(WebPDecode(data.bytes, data.size, &config));
    const auto chunk = [&](const char* name) {
        WebPChunkIterator found{};
        WebPDemuxGetChunk(chunks.get(), name, 1, &found);
        const std::string_view block(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
        return block;
    };
    return describe_picture(std::move(image), {chunk("ICCP"), chunk("EXIF"), chunk("XMP ")});
}

std::string encode_webp(const Image& image, const EncoderInput& input) {
    if (image.size.width > WEBP_MAX_DIMENSION || image.size.height > WEBP_MAX_DIMENSION)
        throw Error(fmt::format("WebP holds at most {} pixels a side", WEBP_MAX_DIMENSION));
    const std::string bitstream = webp_bitstream(image, input.quality);
    const WebPData data = webp_data(bitstream);
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux(WebPMuxCreate(&data, 0), WebPMuxDelete);
    const auto add = [&](const char* name, std::string_view block) {
        const WebPData chunk = webp_data(block);
        return block.empty() || WebPMuxSetChunk(mux.get(), name, &chunk, 0) == WEBP_MUX_OK;
    };
    WebPData file{};
    const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&file, WebPDataClear);
    if (!mux || !add("ICCP", input.blocks.icc) || !add("EXIF", input.blocks.exif) || !add("XMP ", input.blocks.xmp) ||
        WebPMuxAssemble(mux.get(), &file) != WEBP_MUX_OK) {
        throw Error("libwebp could not put the file together");
    }
    return {reinterpret_cast<const char*>(file.bytes), file.size};
}

}  // namespace weft::codec
