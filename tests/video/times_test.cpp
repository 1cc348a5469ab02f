#include <cmath>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {
namespace {

/// Makes an animation of three pictures, which show for 500, 30 and 70 ms.
void make_animation(const Studio& studio, const std::string& file, const std::string& options) {
    studio.ffmpeg(
        fmt::format("-f lavfi -i color=s=16x16:r=100:d=0.03,format=rgb24,geq=r=255*eq(N\\,0):g=255*eq(N\\,1):"
                    "b=255*eq(N\\,2),setpts=50*gt(N\\,0)+3*gt(N\\,1) -fps_mode passthrough {} {}",
                    options, file));
}

/// This drops the last picture's end, which Matroska need not record.
std::vector<long> starts_of(const Studio& studio, const std::string& file) {
    std::vector<long> times = studio.milliseconds_of(file);
    times.pop_back();
    return times;
}

}  // namespace

TEST_CASE("each frame's time finds that frame") {
    std::mt19937 random(5);
    std::vector<double> starts{0};
    for (int i = 0; i < 200; ++i) starts.push_back(starts.back() + static_cast<double>(1 + random() % 9000) / 90000);
    for (const FrameTimes& times : {FrameTimes(starts, 30), FrameTimes(30000.0 / 1001)}) {
        for (int index = 1; index < 220; ++index) {
            CHECK(times.index_at(times.time_of(index)) == index);
            CHECK(times.index_at(times.time_of(index) - 1e-6) == index - 1);
            CHECK(times.frame(index, 2).previous_time == times.frame(index - 1, 2).time);
        }
    }
}

TEST_CASE("each picture of an uneven recording comes out once, at its own time") {
    const Studio studio;
    // There are more pictures than opening a file lists.
    studio.ffmpeg(
        "-f lavfi -i testsrc2=32x32:r=30:d=4 -vf settb=1/1000,setpts=N*33+random(0)*12+400*gt(N\\,110) "
        "-fps_mode passthrough -enc_time_base 1/1000 -c:v libvpx -g 25 -live 1 in.webm");
    const std::vector<long> times = starts_of(studio, "in.webm");
    REQUIRE(times.size() == 120);
    for (const std::string file : {"out.mp4", "out.mkv", "out.webm", "out.mov"}) {
        INFO(file);
        studio.weft(
            fmt::format("render graph.json --input in.webm -o {} {}", file, file == "out.mov" ? "--alpha" : ""));
        CHECK(starts_of(studio, file) == times);
        CHECK(studio.probe(file, "v", "nb_read_frames") == "120");
        CHECK(std::abs(1000 * std::stod(studio.entries(file, "format=duration")) - times.back() - 33) < 10);
    }
    studio.weft("render graph.json --input in.webm --frames 109:112 -o part.mp4");
    CHECK(studio.milliseconds_of("part.mp4") ==
          std::vector{0L, times[110] - times[109], times[111] - times[109], times[112] - times[109]});

    for (const std::string file : {"one.mp4", "one.webm"}) {
        studio.weft("render graph.json --input in.webm --frames 110:111 -o " + file);
        CHECK(std::abs(1000 * std::stod(studio.entries(file, "format=duration")) - (times[111] - times[110])) < 2);
    }

    studio.write("timed.json", R"({"version": 1, "textures": {"source": {}},
        "passes": [{"fragment": "fill.frag", "uniforms": {"fill": ["time / 8", "delta", 0, 1]}}]})");
    studio.weft("render timed.json --input in.webm --frame 111 -o time.png");
    const auto seconds = [&](int frame) { return static_cast<float>(times[frame]) / 1000; };
    check_pixels(must(load_image(studio / "time.png")), {seconds(111) / 8, seconds(111) - seconds(110), 0, 1});

    studio.weft("render graph.json --input in.webm --fps 10 -o steady.mp4");
    CHECK(studio.probe("steady.mp4", "v", "r_frame_rate,nb_read_frames") == "10/1,44");
}

TEST_CASE("a GIF, an animated PNG and an animated WebP keep their delays") {
    const Studio studio;
    make_animation(studio, "in.gif", "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse -final_delay 7");
    make_animation(studio, "in.png", "-final_delay 0.07 -f apng");
    make_animation(studio, "in.webp", "-c:v libwebp_anim -lossless 1");
    // ffmpeg cannot set a WebP's last delay, which is 12 bytes into the data of its last ANMF chunk.
    std::string webp = studio.bytes_of("in.webp");
    studio.write("in.webp", webp.replace(webp.rfind("ANMF") + 20, 2, std::string{70, 0}));
    for (const std::string input : {"in.gif", "in.png", "in.webp"}) {
        for (const std::string output : {"out.gif", "out.mp4"}) {
            INFO(input, " to ", output);
            studio.weft(fmt::format("render graph.json --input {} -o {}", input, output));
            CHECK(studio.milliseconds_of(output) == std::vector<long>{0, 500, 530, 600});
        }
        studio.weft("render graph.json --frame 1 -o green.png --input", {input});
        check_pixels(must(load_image(studio / "green.png")), {0, 1, 0, 1});
        studio.weft("render graph.json --fps 10 -o steady.mp4 --input", {input});
        CHECK(studio.probe("steady.mp4", "v", "nb_read_frames") == "6");
    }
    studio.write("short.webp", webp.substr(0, webp.size() - 9));
    check_outcome(studio.try_weft("render graph.json --input short.webp -o a.mp4"), 1, "cut short");
}

TEST_CASE("a second video is read at the times of the first") {
    const Studio studio;
    make_animation(studio, "first.gif", "");
    studio.make_clip("second.mp4", 25);
    const Frames all = studio.frames_of("second.mp4");
    VideoReader second(must(Video::open(studio / "second.mp4")), must(must(Video::open(studio / "first.gif")).times()));
    CHECK((must(second.frame(1))->pixels == all[12]->pixels));
    CHECK((must(second.frame(2))->pixels == all[13]->pixels));
}

TEST_CASE("recordings that were joined end to end lose no picture") {
    const Studio studio;
    studio.make_clip("part.ts", 25, "-f lavfi -i sine=d=1 -c:v libx264");
    studio.write("joined.ts", studio.bytes_of("part.ts") + studio.bytes_of("part.ts"));
    studio.weft("render graph.json --input joined.ts -o out.mp4");
    CHECK(studio.probe("out.mp4", "v", "nb_read_frames") == "50");
    CHECK(std::abs(std::stod(studio.probe("out.mp4", "a", "duration")) - 2) < 0.1);
}

}  // namespace weft::test
