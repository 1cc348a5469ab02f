#include <algorithm>
#include <cmath>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {
namespace {

/// This is BT.709's formula, in its own figures.
Color rgb_of(double y, double cb, double cr) {
    const auto unit = [&](double from_cb, double from_cr) {
        return static_cast<float>(
            std::clamp((y - 16) / 219 + (from_cb * (cb - 128) + from_cr * (cr - 128)) / 224, 0.0, 1.0));
    };
    return {unit(0, 1.5748), unit(-0.187324, -0.468124), unit(1.8556, 0), 1};
}

/// Saves 8-bit 4:2:0 planes as a lossless BT.709 video.
void save_planes(const Studio& studio, const std::string& planes, const std::string& size, const std::string& site) {
    studio.write("planes.yuv", planes);
    studio.ffmpeg(
        fmt::format("-f rawvideo -s {} -chroma_sample_location {} -i planes.yuv -vf setparams=colorspace=bt709 "
                    "-chroma_sample_location {} -c:v ffv1 planes.mkv",
                    size, site, site));
}

/// Makes 10-bit HDR of a flat colour. 573 is the luma of diffuse white in PQ, and 721 in HLG.
void make_hdr(const Studio& studio, const std::string& file, const std::string& curve, const std::string& samples) {
    studio.ffmpeg(fmt::format(
        "-f lavfi -i color=s=64x64:d=0.08,format=yuv420p10le,lutyuv={} -vf "
        "setparams=colorspace=bt2020nc:color_primaries="
        "bt2020:color_trc={} -c:v libx265 -x265-params log-level=error:lossless=1:max-cll=900,300:master-display="
        "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(40000000,50) {}",
        samples, curve, file));
}

}  // namespace

TEST_CASE("any Y'CbCr becomes the nearest RGB") {
    const Studio studio;
    std::mt19937 random(3);
    const auto sample = [&] { return static_cast<char>(std::clamp(static_cast<int>(random() % 300) - 22, 0, 255)); };
    std::string planes;
    for (int frame = 0; frame < 100; ++frame) {
        for (int i = 0; i < 64; ++i) planes += sample();
        for (int plane = 0; plane < 2; ++plane) planes.append(16, sample());
    }
    save_planes(studio, planes, "16x4", "left");
    const Frames frames = studio.frames_of("planes.mkv");
    REQUIRE(frames.size() == 100);
    for (int frame = 0; frame < 100; ++frame) {
        const auto at = [&](int i) { return static_cast<unsigned char>(planes[frame * 96 + i]); };
        check_pixels(
            *frames[frame], [&](int x, int y) { return rgb_of(at((3 - y) * 16 + x), at(64), at(80)); }, 0.6 / 255);
    }
}

TEST_CASE("any RGB becomes the nearest Y'CbCr, at any size") {
    const Studio studio;
    std::mt19937 random(4);
    const auto channel = [&] {
        return static_cast<float>(std::clamp(static_cast<int>(random() % 400) - 72, 0, 255)) / 255;
    };
    for (const Extent size : {Extent{1, 1}, Extent{33, 2}, Extent{16, 15}}) {
        const Color colour{channel(), channel(), channel(), 1};
        VideoWriter writer = must(VideoWriter::create(studio / "flat.mp4"));
        must(writer.write(make_image(
            size, [&](int, int) { return colour; }, SampleType::uint8)));
        must(writer.finish());
        const std::string planes = studio.ffmpeg("-i flat.mp4 -f rawvideo -");
        const double luma = 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2];
        const std::array expected{16 + 219 * luma, 128 + 224 * (colour[2] - luma) / 1.8556,
                                  128 + 224 * (colour[0] - luma) / 1.5748};
        double worst = 0;
        for (std::size_t i = 0; i < planes.size(); ++i) {
            const std::size_t plane = std::max<std::size_t>(6 * i / planes.size(), 3) - 3;
            worst = std::max(worst, std::abs(static_cast<unsigned char>(planes[i]) - expected[plane]));
        }
        CHECK(worst < 0.6);
    }
}

TEST_CASE("chroma is read from where the file says it lies, and written level with the even columns") {
    struct Site {
        std::string name;
        double x, y;
    };
    const Studio studio;
    const auto red = [](double x, double row) { return 70 + 4 * x + 4 * row; };
    for (const Site& site : {Site{"left", 0, 0.5}, Site{"center", 0.5, 0.5}, Site{"topleft", 0, 0}}) {
        INFO(site.name);
        std::string planes = std::string(256, 126) + std::string(64, static_cast<char>(128));
        for (int i = 0; i < 64; ++i)
            planes += static_cast<char>(static_cast<int>(red(i % 8 * 2 + site.x, (i >> 3) * 2 + site.y)));
        save_planes(studio, planes, "16x16", site.name);
        const auto frame = studio.frames_of("planes.mkv").at(0);
        for (int row = 2; row < 14; ++row) {
            for (int x = 2; x < 14; ++x)
                CHECK(std::abs(frame->pixel(x, 15 - row)[0] - rgb_of(126, 128, red(x, row))[0]) < 0.6 / 255);
        }
        // The encoder is lossy, so the mean error is compared with the 2 that chroma in the wrong place would give.
        studio.weft("render graph.json --input planes.mkv -o out.mp4");
        const std::string written = studio.ffmpeg("-i out.mp4 -f rawvideo -");
        double error = 0;
        for (int row = 2; row < 6; ++row) {
            for (int x = 2; x < 6; ++x)
                error += static_cast<unsigned char>(written.at(320 + row * 8 + x)) - red(2 * x, 2 * row + 0.5);
        }
        CHECK(std::abs(error / 16) < 0.75);
    }
}

TEST_CASE("HDR keeps 10 bits, its tags and its levels in a video that can hold them") {
    const Studio studio;
    for (const std::string curve : {"smpte2084", "arib-std-b67"}) {
        make_hdr(studio, "hdr.mp4", curve, "501:470:581");
        for (const std::string file : {"out.mp4", "out.mkv", "out.webm", "out.mov"}) {
            INFO(curve, " to ", file);
            studio.weft(
                fmt::format("render graph.json --input hdr.mp4 -o {} {}", file, file == "out.mov" ? "--alpha" : ""));
            CHECK(studio.probe(file, "v", "color_space,color_transfer,color_primaries")
                      .starts_with("bt2020nc," + curve + ",bt2020"));
            const std::string planes = studio.ffmpeg(fmt::format("-i {} -pix_fmt yuv420p10le -f rawvideo -", file));
            const auto at = [&](std::size_t i) {
                return static_cast<unsigned char>(planes.at(i)) + 256 * planes.at(i + 1);
            };
            CHECK(std::abs(at(0) - 501) <= 1);
            CHECK(std::abs(at(planes.size() - 2) - 581) <= 1);
            CHECK(studio.probe(file, "v", "pix_fmt").find("le") != std::string::npos);
        }
    }
    make_hdr(studio, "hdr.mp4", "smpte2084", "501:470:581");
    studio.weft("render graph.json --input hdr.mp4 -o out.mp4");
    CHECK(must(Video::open(studio / "out.mp4")).blank_frame().color.space.peak_luminance == 900);
    CHECK(studio.entries("out.mp4", "frame_side_data=max_luminance").find("40000000/10000") != std::string::npos);
}

TEST_CASE("HDR is tone-mapped for a still and a GIF") {
    const Studio studio;
    // This grey is a mid-tone, which tone mapping leaves as BT.2100 and sRGB define it.
    make_hdr(studio, "hdr.mp4", "smpte2084", "390:512:512");
    studio.weft("render graph.json --input hdr.mp4 -o out.jpg");
    studio.weft("render graph.json --input hdr.mp4 -o out.gif");
    const double e = std::pow((390 - 64) / 876.0, 1 / 78.84375);
    const double light = 10000 * std::pow((e - 0.8359375) / (18.8515625 - 18.6875 * e), 1 / 0.1593017578125) / 203;
    const auto grey = static_cast<float>(1.055 * std::pow(light, 1 / 2.4) - 0.055);
    check_pixels(must(load_image(studio / "out.jpg")), {grey, grey, grey, 1}, 2.0 / 255);
    check_pixels(*studio.frames_of("out.gif").at(0), {grey, grey, grey, 1}, 2.0 / 255);
}

TEST_CASE("a video with no alpha gets the picture over black") {
    const Studio studio;
    VideoWriter writer = must(VideoWriter::create(studio / "a.mp4"));
    must(writer.write(make_image({16, 16}, [](int, int) { return Color{1, 1, 1, 0.4F}; })));
    must(writer.finish());
    check_pixels(*studio.frames_of("a.mp4").at(0), {0.4F, 0.4F, 0.4F, 1}, 1.5 / 255);
}

}  // namespace weft::test
