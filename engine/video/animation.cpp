#include "video/animation.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>

#include <fmt/core.h>
#include <webp/demux.h>

#include "assets/color/profile.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/pixels.h"
#include "base/files.h"
#include "video/ffmpeg.h"

namespace weft::video {
namespace {

WebPData as_webp_data(const std::string& bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::uint32_t read_big_endian(std::istream& file) {
    std::uint32_t value = 0;
    for (int byte = 0; byte < 4; ++byte) value = value << 8 | (file.get() & 0xFF);
    return value;
}

/// An animated PNG has an acTL chunk, which starts with its number of frames, before its first pixels.
bool has_several_png_frames(std::istream& png) {
    constexpr int signature_bytes = 8;
    constexpr std::streamoff checksum_bytes = 4;
    png.seekg(signature_bytes);
    for (std::string type(4, ' '); png && type != "IDAT";) {
        const std::uint32_t length = read_big_endian(png);
        if (png.read(type.data(), 4) && type == "acTL") return read_big_endian(png) > 1;
        png.seekg(length + checksum_bytes, std::ios::cur);
    }
    return false;
}

}  // namespace

Animation animation_in(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string start(21, '\0');
    if (!stream.read(start.data(), std::ssize(start))) return Animation::none;
    if (start.starts_with("RIFF") && start.substr(8, 8) == "WEBPVP8X" && (start.back() & ANIMATION_FLAG) != 0)
        return Animation::webp;
    return start.starts_with("\x89PNG") && has_several_png_frames(stream) ? Animation::png : Animation::none;
}

VideoHeader read_webp_header(const std::filesystem::path& file) {
    const std::string bytes = FileReader().bytes(file);
    const WebPData data = as_webp_data(bytes);
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> webp(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame;
    if (!webp || !WebPDemuxGetFrame(webp.get(), 1, &frame)) fail_to_read(file, "it is damaged or cut short");

    VideoHeader header{.files = {file}, .kind = VideoHeader::Kind::webp};
    header.picture.size = codec::checked_size(WebPDemuxGetI(webp.get(), WEBP_FF_CANVAS_WIDTH),
                                              WebPDemuxGetI(webp.get(), WEBP_FF_CANVAS_HEIGHT));
    if (WebPChunkIterator icc; WebPDemuxGetChunk(webp.get(), "ICCP", 1, &icc))
        header.picture.color.space =
            space_from_profile({reinterpret_cast<const char*>(icc.chunk.bytes), icc.chunk.size});

    constexpr double millisecond = 0.001;
    std::vector<double> starts;
    std::int64_t end = 0;
    int duration = 0;
    do {
        // Browsers show a frame of 10 ms or less for 100 ms.
        duration = frame.duration > 10 ? frame.duration : 100;
        starts.push_back(static_cast<double>(std::exchange(end, end + duration)) * millisecond);
    } while (WebPDemuxNextFrame(&frame));
    const double fps = 1000 * static_cast<double>(starts.size()) / static_cast<double>(end);
    header.timing = {.fps = fps, .seconds = static_cast<double>(end) * millisecond};
    header.timeline = known_timeline({times_of_pictures(std::move(starts), duration * millisecond, fps, millisecond)});
    return header;
}

WebpAnimation::WebpAnimation(const VideoHeader& header) : header_(header), bytes_(FileReader().bytes(header.file())) {
    const WebPData data = as_webp_data(bytes_);
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo info;
    if (!decoder_ || !WebPAnimDecoderGetInfo(decoder_.get(), &info) ||
        Extent{static_cast<int>(info.canvas_width), static_cast<int>(info.canvas_height)} != header.picture.size) {
        fail_to_read(header.file(), "it is damaged, or has changed since it was opened");
    }
}

std::shared_ptr<const Image> WebpAnimation::picture(int index) {
    for (int end_time = 0; decoded_ <= index; ++decoded_) {
        if (!WebPAnimDecoderHasMoreFrames(decoder_.get())) return nullptr;
        if (!WebPAnimDecoderGetNext(decoder_.get(), &canvas_, &end_time))
            fail_to_read(header_.file(), fmt::format("its frame {} is damaged", decoded_));
    }
    Image image = header_.picture.blank_frame();
    for (int y = 0; y < image.size.height; ++y)
        std::memcpy(row_from_top(image, y), canvas_ + y * image.row_bytes(), image.row_bytes());
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace weft::video
