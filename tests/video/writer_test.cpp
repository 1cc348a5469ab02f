#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {
namespace {

void save_video(const std::filesystem::path& file, const std::vector<Image>& frames,
                const VideoOptions& options = {.fps = 25}) {
    VideoWriter writer = must(VideoWriter::create(file, options));
    for (const Image& frame : frames) must(writer.write(frame));
    must(writer.finish());
}

Image flat_frame(Color colour) {
    return make_image({16, 16}, [&](int, int) { return colour; });
}

/// The time of the first sample of a file's audio that is not nearly silent.
double first_sound(const Studio& studio, const std::string& file) {
    const std::string bytes =
        studio.ffmpeg(fmt::format("-i {} -af aresample=8000:async=1:first_pts=0 -ac 1 -f s8 -", file));
    std::size_t at = 0;
    while (at < bytes.size() && std::abs(static_cast<signed char>(bytes[at])) < 20) ++at;
    return static_cast<double>(at) / 8000;
}

}  // namespace

TEST_CASE("each container gets every frame, upright, in a codec that players have") {
    const Studio studio;
    const auto halves = [](int, int y) { return y < 16 ? Color{0.8F, 0.2F, 0.2F, 1} : Color{0.1F, 0.6F, 0.9F, 1}; };
    for (const auto& [file, expected] : std::map<std::string, std::string>{{"a.mp4", "h264,34,32,yuv420p,3"},
                                                                           {"a.MOV", "h264,34,32,yuv420p,3"},
                                                                           {"a.mkv", "h264,34,32,yuv420p,3"},
                                                                           {"a.webm", "vp9,33,31,yuv420p,3"},
                                                                           {"a.gif", "gif,33,31,bgra,3"}}) {
        save_video(studio / file, std::vector(3, make_image({33, 31}, halves)));
        CHECK(studio.probe(file, "v", "codec_name,width,height,pix_fmt,nb_read_frames") == expected);
        const auto frame = studio.frames_of(file).at(2);
        for (const int y : {0, frame->size.height - 1}) {
            for (int channel = 0; channel < 4; ++channel)
                CHECK(std::abs(frame->pixel(frame->size.width - 1, y)[channel] - halves(0, y)[channel]) < 0.02);
        }
    }
}

TEST_CASE("video is BT.709 in limited range, says so, and has linear light encoded") {
    const Studio studio;
    Image frame = flat_frame({0.214F, 0, 0, 1});  // 0.5 in sRGB.
    frame.linear = true;
    save_video(studio / "red.mp4", {frame});
    CHECK(studio.probe("red.mp4", "v", "color_range,color_space,color_transfer,color_primaries") ==
          "tv,bt709,bt709,bt709");
    const std::string planes = studio.ffmpeg("-i red.mp4 -f rawvideo -");
    CHECK(std::abs(static_cast<unsigned char>(planes.front()) - (16 + 219 * 0.2126 * 0.5)) <= 1);
    CHECK(std::abs(static_cast<unsigned char>(planes.back()) - (128 + 112 * 0.5)) <= 1);
}

TEST_CASE("a video keeps its colour through each codec, whatever its matrix") {
    const Studio studio;
    for (const char* tags :
         {"colorspace=smpte170m", "colorspace=bt709:range=pc", "colorspace=bt2020nc:color_primaries=bt2020"}) {
        studio.ffmpeg(fmt::format(
            "-f lavfi -i color=s=16x16:d=0.04,format=yuv420p,lutyuv=120:100:170,setparams={} -qp 0 flat.mp4", tags));
        const Color colour = studio.frames_of("flat.mp4").at(0)->pixel(0, 0);
        for (const char* output : {"out.mp4", "out.webm", "out.mov"}) {
            INFO(std::string(tags), " to ", std::string(output));
            studio.weft("render graph.json --input flat.mp4 --alpha -o", {output});
            // Rounding to 8-bit Y'CbCr moves blue by up to 1.7/255, and rounding that to RGB by 0.5/255 more.
            check_pixels(*studio.frames_of(output).at(0), colour, 2.2 / 255);
        }
    }
}

TEST_CASE("alpha is kept where the container has it") {
    const Studio studio;
    const Color glass{0.2F, 0.6F, 0.4F, 0.4F};
    const Image opaque = flat_frame({1, 1, 1, 1});
    save_video(studio / "a.mov", {flat_frame(glass), flat_frame(glass)});
    save_video(studio / "a.mkv", {opaque, flat_frame(glass)}, {.fps = 25, .alpha = true});
    save_video(studio / "a.webm", {opaque, flat_frame(glass)});
    for (const char* file : {"a.mov", "a.mkv", "a.webm"}) check_pixels(*studio.frames_of(file).at(1), glass, 0.02);
}

TEST_CASE("a GIF's frame never shows an earlier one") {
    const Studio studio;
    const std::vector<Color> colours{{1, 1, 1, 1}, {1, 0, 0, 1}, {1, 1, 1, 1}, {0, 0, 1, 1}, {0, 0, 0, 0}};
    std::vector<Image> frames(colours.size());
    std::ranges::transform(colours, frames.begin(), flat_frame);
    save_video(studio / "a.gif", frames);
    const Frames gif = studio.frames_of("a.gif");
    REQUIRE(gif.size() == 5);
    for (int i = 0; i < 4; ++i) CHECK(gif[i]->pixel(3, 3) == colours[i]);
    CHECK(gif[4]->pixel(3, 3)[3] == 0);
}

TEST_CASE("a fast video keeps its speed as a GIF") {
    const Studio studio;
    studio.ffmpeg("-f lavfi -i testsrc2=16x16:r=60:d=0.2 fast.mp4");
    studio.weft("render graph.json --input fast.mp4 -o a.gif");
    CHECK(studio.probe("a.gif", "v", "nb_read_frames") == "6");
    CHECK(std::abs(std::stod(studio.probe("a.gif", "v", "duration")) - 0.2) < 0.015);
    check_outcome(studio.try_weft("render clock.json --frames 0:2 -o b.gif"), 0, "[slowed-gif]");
}

TEST_CASE("audio is kept, in step with the frames") {
    const Studio studio;
    // Silent until 2.5 s.
    const std::string sound = "-f lavfi -i aevalsrc=gt(t\\,2.5)*sin(2000*t):d=4:s=48000 -c:v libx264 -c:a aac";
    studio.make_clip("talk.mp4", 100, sound);
    studio.weft("render graph.json --input talk.mp4 -o whole.mp4");
    const auto packets = [&](const char* file) {
        return studio.ffmpeg(fmt::format("-i {} -map a -c copy -f md5 -", file));
    };
    CHECK(packets("whole.mp4") == packets("talk.mp4"));
    CHECK(std::abs(first_sound(studio, "whole.mp4") - 2.5) < 0.005);

    studio.weft("render graph.json --input talk.mp4 -o whole.webm");
    CHECK(studio.probe("whole.webm", "a", "codec_name") == "opus");

    studio.make_clip("talk.ts", 100, sound + " -output_ts_offset 50");
    for (const char* input : {"talk.mp4", "talk.ts"}) {
        studio.weft("render graph.json --frames 55:80 -o part.mp4 --input", {input});
        CHECK(std::abs(first_sound(studio, "part.mp4") - 0.3) < 0.005);
        CHECK(std::abs(std::stod(studio.probe("part.mp4", "a", "duration")) - 1) < 0.03);
    }
}

TEST_CASE("a video that is not finished leaves nothing") {
    const Studio studio;
    const auto before = studio.names_in();
    {
        VideoWriter writer = must(VideoWriter::create(studio / "a.mp4"));
        must(writer.write(flat_frame({})));
        const Status resized = writer.write(make_image({8, 8}, [](int, int) { return Color{}; }));
        CHECK(printed(resized.diagnostics).find("from 16x16 to 8x8") != std::string::npos);
    }
    CHECK(studio.names_in() == before);
}

}  // namespace weft::test
