#include <algorithm>
#include <cstring>
#include <vector>

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTileDescription.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include "assets/color/space.h"
#include "assets/image/codecs/codecs.h"
#include "assets/image/codecs/exr_layers.h"
#include "assets/image/pixels.h"

namespace weft::codec {
namespace {

using Imath::Box2i;

/// Notes a read past the end, which OpenEXR reports in many ways.
class MemoryStream : public Imf::IStream {
public:
    explicit MemoryStream(std::string_view bytes) : IStream("image"), bytes_(bytes) {}

    bool read(char* to, int count) override {
        if (count < 0 || at_ > bytes_.size() || static_cast<std::size_t>(count) > bytes_.size() - at_) {
            overran = true;
            throw Iex::InputExc("unexpected end of file");
        }
        at_ += bytes_.copy(to, count, at_);
        return at_ < bytes_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t position) override { at_ = position; }

    bool overran = false;

private:
    std::string_view bytes_;
    std::uint64_t at_ = 0;
};

Extent size_of(const Box2i& window) {
    return checked_size(std::int64_t{window.max.x} - window.min.x + 1, std::int64_t{window.max.y} - window.min.y + 1);
}

/// Opening the file allocates by its sizes, so they are checked first.
std::vector<Imf::Header> checked_headers(MemoryStream& stream) {
    int version = 0;
    stream.seekg(4);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    std::vector<Imf::Header> headers;
    do {
        Imf::Header header;
        header.readFrom(stream, version);
        if (header.readsNothing()) break;  // An empty header ends the list of parts.
        size_of(header.dataWindow());
        size_of(header.displayWindow());
        if (header.hasTileDescription()) checked_size(header.tileDescription().xSize, header.tileDescription().ySize);
        headers.push_back(header);
    } while (Imf::isMultiPart(version));
    stream.seekg(0);
    return headers;
}

/// Parts that do not repeat the chromaticities share those of the first.
Primaries exr_primaries(const Imf::Header& first) {
    if (!Imf::hasChromaticities(first)) return {};
    const auto& [red, green, blue, white] = Imf::chromaticities(first);
    return standardised({{red.x, red.y}, {green.x, green.y}, {blue.x, blue.y}, {white.x, white.y}});
}

Imf::PixelType pixel_type(const Image& image) { return image.type == SampleType::float16 ? Imf::HALF : Imf::FLOAT; }

/// Describes one channel of an image that covers `window`. A file's y runs down, so the rows step backwards.
Imf::Slice slice_of(const Image& image, const Box2i& window, int channel) {
    const auto sample = static_cast<std::ptrdiff_t>(sample_bytes(image.type));
    const auto row = static_cast<std::ptrdiff_t>(image.row_bytes());
    const std::ptrdiff_t to_origin = window.max.y * row - window.min.x * (4 * sample) + channel * sample;
    // The origin may lie far outside the pixels, where pointer arithmetic is undefined.
    auto* origin = reinterpret_cast<char*>(reinterpret_cast<std::intptr_t>(image.pixels.data()) + to_origin);
    const double missing = channel == 3 ? 1 : 0;
    return {
        pixel_type(image), origin, static_cast<std::size_t>(4 * sample), static_cast<std::size_t>(-row), 1, 1, missing};
}

void copy_red_to(Image& image, int channel) {
    const std::size_t sample = sample_bytes(image.type);
    for (std::size_t at = 0; at < image.pixels.size(); at += 4 * sample) {
        std::memcpy(&image.pixels[at + channel * sample], &image.pixels[at], sample);
    }
}

Image read_channels(MemoryStream& stream, const ExrLayer& layer) {
    Imf::MultiPartInputFile parts(stream);
    Imf::InputPart file(parts, layer.part);
    const Imf::ChannelList& channels = file.header().channels();
    const Box2i window = file.header().dataWindow();
    // OpenEXR fills in a channel that the file lacks, but it must have a name.
    auto names = layer.channels;
    for (std::size_t c = 0; c < names.size(); ++c) {
        if (names[c].empty()) names[c] = "missing " + std::to_string(c);
    }
    const bool halves = std::ranges::all_of(names, [&](const std::string& name) {
        return !channels.findChannel(name) || channels[name].type == Imf::HALF;
    });
    Image image = blank_image(size_of(window), halves ? SampleType::float16 : SampleType::float32);
    Imf::FrameBuffer slices;
    for (int c = 0; c < 4; ++c) {
        if (c == 0 || names[c] != names[0]) slices.insert(names[c], slice_of(image, window, c));
    }
    file.setFrameBuffer(slices);
    file.readPixels(window.min.y, window.max.y);
    for (int c = 1; c < 4; ++c) {
        if (names[c] == names[0]) copy_red_to(image, c);
    }
    image.grey = names[0] == names[1] && !channels.findChannel(names[3]);
    return image;
}

/// Only the RGBA interface rebuilds colours from luminance and subsampled chroma.
Image read_luminance_and_chroma(MemoryStream& stream) {
    Imf::RgbaInputFile file(stream);
    const Box2i window = file.dataWindow();
    Image image = blank_image(size_of(window), SampleType::float16);
    for (int y = window.min.y; y <= window.max.y; ++y) {
        const auto row = reinterpret_cast<std::intptr_t>(row_from_top(image, y - window.min.y));
        file.setFrameBuffer(reinterpret_cast<Imf::Rgba*>(row - window.min.x * std::intptr_t{sizeof(Imf::Rgba)}), 1, 0);
        file.readPixels(y);
    }
    return image;
}

/// The picture is the display window: data outside it is cropped, and where there is none it is transparent.
Image frame(Image data, const Box2i& from, const Box2i& to) {
    if (from == to) return data;
    Image image = blank_image(size_of(to), data.type);
    const std::size_t pixel = 4 * sample_bytes(data.type);
    const int left = std::max(from.min.x, to.min.x);
    const int right = std::min(from.max.x, to.max.x);
    for (int y = std::max(from.min.y, to.min.y); left <= right && y <= std::min(from.max.y, to.max.y); ++y) {
        std::memcpy(row_from_top(image, y - to.min.y) + (left - to.min.x) * pixel,
                    row_from_top(data, y - from.min.y) + (left - from.min.x) * pixel, (right - left + 1) * pixel);
    }
    return image;
}

}  // namespace

Image decode_exr(std::string_view bytes, std::string_view layer) {
    MemoryStream stream(bytes);
    try {
        const std::vector<Imf::Header> headers = checked_headers(stream);
        const ExrLayer chosen = choose_layer(headers, layer);
        const Imf::Header& header = headers[chosen.part];
        const bool has_chroma = layer.empty() && chosen.channels[0] == "Y" && header.channels().findChannel("RY");
        Image data = has_chroma && chosen.part == 0 ? read_luminance_and_chroma(stream) : read_channels(stream, chosen);
        Image image = frame(std::move(data), header.dataWindow(), header.displayWindow());
        image.linear = true;
        image.color = {{exr_primaries(headers.front()), Transfer::none}, Alpha::premultiplied};
        return image;
    } catch (const Iex::BaseExc& error) {
        if (stream.overran) throw Truncated();
        throw Error(error.what());
    }
}

std::string encode_exr(const Image& image, const EncoderInput&) {
    Imf::Header header(image.size.width, image.size.height);
    if (const Primaries& primaries = image.color.space.primaries; primaries != Primaries{}) {
        const auto point = [](std::array<float, 2> xy) { return Imath::V2f(xy[0], xy[1]); };
        Imf::addChromaticities(
            header, {point(primaries.red), point(primaries.green), point(primaries.blue), point(primaries.white)});
    }
    Imf::FrameBuffer slices;
    const std::string_view names = image.grey ? "Y" : "RGBA";
    for (std::size_t c = 0; c < names.size(); ++c) {
        const std::string name(1, names[c]);
        header.channels().insert(name, Imf::Channel(pixel_type(image)));
        slices.insert(name, slice_of(image, header.dataWindow(), static_cast<int>(c)));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // Its destructor writes the table of rows.
        file.setFrameBuffer(slices);
        file.writePixels(image.size.height);
    }
    return stream.str();
}

}  // namespace weft::codec
