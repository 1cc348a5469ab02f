#include <cmath>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {
namespace {

/// A clip whose frame n has the grey 4n/255, without loss.
constexpr const char* counter = "-f lavfi -i color=s=16x16:r=25:d=2,format=gray,geq=4*N";

int count_of(const std::shared_ptr<const Image>& frame) {
    return static_cast<int>(std::lround(frame->pixel(8, 8)[0] * 255 / 4));
}

/// The colour of Y'CbCr (120, 100, 170), given the weights of red and blue in luma.
Color decoded_colour(float red, float blue, bool full_range) {
    const float y = full_range ? 120 / 255.0F : (120 - 16) / 219.0F;
    const float chroma_range = full_range ? 255 : 224;
    const float r = y + 2 * (1 - red) * (170 - 128) / chroma_range;
    const float b = y + 2 * (1 - blue) * (100 - 128) / chroma_range;
    return {r, (y - red * r - blue * b) / (1 - red - blue), b, 1};
}

}  // namespace

TEST_CASE("a frame is the same after a seek as when it is read in order") {
    struct Clip {
        std::string file, options;
    };
    const Studio studio;
    std::mt19937 random(7);
    for (const Clip& clip : std::vector<Clip>{
             {"b_frames.mp4", "-g 40 -bf 3 -b_strategy 0"},
             {"open_gop.mkv", "-x264-params open-gop=1:keyint=20:b-adapt=0 -output_ts_offset 3.3"},
             {"late_start.ts", "-c:v libx264 -g 60 -output_ts_offset 100"},
             {"mpeg2.ts", "-c:v mpeg2video -g 15 -bf 2"},
             // With no duration, ffmpeg 7 would write an edit list that hides the last picture.
             {"variable.mp4",
              "-vf setpts=PTS+7*floor(N/9) -fps_mode passthrough -g 10 "
              "-bsf:v setts=pts=PTS:dts=DTS:duration=0.04/TB"},
             {"variable.mkv", "-vf setpts=PTS+7*floor(N/9) -fps_mode passthrough -x264-params open-gop=1:keyint=20"},
             {"unstamped.avi", "-c:v libx264 -g 20"},
         }) {
        INFO(clip.file);
        studio.make_clip(clip.file, 100, clip.options);
        const Frames all = studio.frames_of(clip.file);
        REQUIRE(all.size() == 100);
        const Video video = must(Video::open(studio / clip.file));
        VideoReader reader(video, must(video.times()));
        for (const int index : {99, 59, 1 + static_cast<int>(random() % 50)}) {
            INFO(index);
            const auto frame = must(reader.frame(index));
            REQUIRE(frame);
            CHECK((frame->pixels == all[index]->pixels));
        }
        CHECK(!must(reader.frame(1'000'000)));
    }
}

TEST_CASE("frame n is the picture that shows n / fps after the first") {
    const Studio studio;
    studio.ffmpeg(fmt::format(
        "{} -vf select=not(between(n\\,10\\,19)) -fps_mode vfr -c:v ffv1 -output_ts_offset 5 gap.mkv", counter));
    const Video video = must(Video::open(studio / "gap.mkv"));
    REQUIRE(video.fps() == 25);
    VideoReader steady(video, 25);
    for (int n = 0; n < 50; ++n) CHECK(count_of(must(steady.frame(n))) == (n >= 10 && n < 20 ? 9 : n));
    CHECK(!must(steady.frame(50)));
    VideoReader sought(video, 25);
    CHECK(count_of(must(sought.frame(15))) == 9);

    VideoReader doubled(video, 50);
    CHECK(count_of(must(doubled.frame(60))) == 30);
    CHECK(count_of(must(doubled.frame(61))) == 30);
    CHECK(count_of(must(doubled.frame(99))) == 49);
    CHECK(!must(doubled.frame(100)));
}

TEST_CASE("a last picture with no duration is kept") {
    const Studio studio;
    studio.ffmpeg(
        fmt::format("{} -vf settb=1/90000,setpts=N*3600+mod(N\\,3)*200 -fps_mode passthrough "
                    "-enc_time_base 1/90000 -pix_fmt yuv420p -qp 0 phone.mp4",
                    counter));
    VideoReader reader(must(Video::open(studio / "phone.mp4")), 25);
    const auto last = must(reader.frame(49));
    REQUIRE(last);
    CHECK(count_of(last) == 49);
}

TEST_CASE("fractional rates are exact") {
    const Studio studio;
    studio.make_clip("ntsc.mkv", 5, "-r 60000/1001");
    CHECK(must(Video::open(studio / "ntsc.mkv")).fps() == 60000.0 / 1001);
}

TEST_CASE("colours follow the video's tags, or its size if it has none") {
    const Studio studio;
    const auto check_colour = [&](const char* size, const char* tags, Color expected) {
        INFO(size, " ", tags);
        // A filter sets the tags, because ffmpeg 7.1 takes -colorspace as a request to convert the samples.
        studio.ffmpeg(fmt::format(
            "-f lavfi -i color=s={}:d=0.04,format=yuv420p,lutyuv=120:100:170 -vf setparams={} -qp 0 flat.mp4", size,
            tags));
        const std::string planes = studio.ffmpeg("-i flat.mp4 -f rawvideo -");
        REQUIRE(static_cast<unsigned char>(planes.front()) == 120);
        REQUIRE(static_cast<unsigned char>(planes.back()) == 170);
        check_pixels(*studio.frames_of("flat.mp4").at(0), expected);
    };
    check_colour("16x16", "colorspace=unknown", decoded_colour(0.299F, 0.114F, false));
    check_colour("1280x16", "colorspace=unknown", decoded_colour(0.2126F, 0.0722F, false));
    check_colour("1280x16", "colorspace=smpte170m", decoded_colour(0.299F, 0.114F, false));
    check_colour("16x16", "colorspace=bt709:range=pc", decoded_colour(0.2126F, 0.0722F, true));
    check_colour("16x16", "colorspace=bt2020nc", decoded_colour(0.2627F, 0.0593F, false));
}

TEST_CASE("more than 8 bits are kept") {
    const Studio studio;
    studio.ffmpeg("-f lavfi -i color=s=16x16:d=0.04,format=yuv420p10le,lutyuv=502:512:512 -c:v ffv1 deep.mkv");
    const auto frame = studio.frames_of("deep.mkv").at(0);
    CHECK(frame->type == SampleType::uint16);
    check_pixels(*frame, {0.5, 0.5, 0.5, 1}, 0.05 / 255);
}

TEST_CASE("a video is read upright, with square pixels") {
    const Studio studio;
    // White in its top left corner.
    const std::string corner = "-f lavfi -i color=s=32x16:d=0.04,drawbox=0:0:8:8:white:fill";
    studio.ffmpeg(corner + " plain.mp4");
    CHECK(studio.frames_of("plain.mp4").at(0)->pixel(2, 13)[0] > 0.9);

    studio.ffmpeg(corner + " -vf setsar=2 wide.mp4");
    CHECK(studio.frames_of("wide.mp4").at(0)->size == Extent{64, 16});

    // The matrix of the track's header, as a phone that is held upright writes it: a quarter turn clockwise.
    std::string bytes = studio.bytes_of("plain.mp4");
    const std::size_t matrix = bytes.find("tkhd") + 44;
    bytes.replace(matrix, 20, std::string("\0\0\0\0\0\1\0\0\0\0\0\0\xff\xff\0\0\0\0\0\0", 20));
    studio.write("turned.mp4", bytes);
    const auto turned = studio.frames_of("turned.mp4").at(0);
    REQUIRE(turned->size == Extent{16, 32});
    CHECK(turned->pixel(13, 29)[0] > 0.9);
}

TEST_CASE("a video is cropped as its codec says, and as its container says if ffmpeg reports that") {
    const Studio studio;
    const std::string box = "-f lavfi -i color=s=32x16:d=0.04,drawbox=8:4:8:4:white:fill";
    const auto check_box = [&](const std::string& file, Extent size, int left, int top) {
        const auto frame = studio.frames_of(file).at(0);
        REQUIRE(frame->size == size);
        const auto expected = [&](int x, int y) {
            const int row = size.height - 1 - y;
            const float grey = x >= left && x < left + 8 && row >= top && row < top + 4 ? 1 : 0;
            return Color{grey, grey, grey, 1};
        };
        check_pixels(*frame, expected, 0.02);
    };
    studio.ffmpeg(box + " -qp 0 -bsf:v h264_metadata=crop_left=8:crop_top=4 codec.h264");
    check_box("codec.h264", {24, 12}, 0, 0);

    // ffmpeg 5 cannot write Matroska's PixelCropLeft and PixelCropTop, so they replace DisplayWidth and DisplayHeight.
    studio.ffmpeg(box + ",setsar=2 -c:v ffvhuff -write_crc32 0 whole.mkv");
    std::string bytes = studio.bytes_of("whole.mkv");
    bytes.replace(bytes.find("\x54\xB0\x81"), 4, "\x54\xCC\x81\x08");
    bytes.replace(bytes.find("\x54\xBA\x81"), 4, "\x54\xBB\x81\x04");
    bytes.replace(bytes.find("\x54\xB2\x81"), 4, std::string("\x54\xB2\x81\x00", 4));  // DisplayUnit is pixels.
    studio.write("container.mkv", bytes);
    if (studio.entries("container.mkv", "stream_side_data=crop_left").find('8') != std::string::npos) {
        check_box("container.mkv", {24, 12}, 0, 0);
    } else {
        check_box("container.mkv", {32, 16}, 8, 4);
    }
}

TEST_CASE("damage that the decoder hides is a warning") {
    const Studio studio;
    studio.make_clip("noisy.mkv", 50, "-c:v mpeg4 -threads 1 -bsf:v noise=amount=if(eq(n\\,24)\\,10\\,0)");
    check_outcome(studio.try_weft("render graph.json --input noisy.mkv -o out.mp4"), 0, "[damaged-video]");
}

TEST_CASE("what is not a whole video is refused") {
    const Studio studio;
    studio.make_clip("clip.mp4", 50, "-movflags +faststart");
    const std::string whole = studio.bytes_of("clip.mp4");
    studio.write("short.mp4", whole.substr(0, whole.size() * 9 / 10));
    check_outcome(studio.try_weft("render graph.json --input short.mp4 -o out.mp4"), 1, "'short.mp4' past frame");
    CHECK(!exists(studio / "out.mp4"));

    studio.make_clip("clip.avi", 50, "-c:v mpeg4");
    const std::string avi = studio.bytes_of("clip.avi");
    studio.write("short.avi", avi.substr(0, avi.rfind("00dc", avi.size() * 7 / 10)));
    check_outcome(studio.try_weft("render graph.json --input short.avi -o out.mp4"), 1, "cut short");

    studio.make_clip("clip.gif", 50);
    const std::string gif = studio.bytes_of("clip.gif");
    studio.write("short.gif", gif.substr(0, gif.size() - 3));
    check_outcome(studio.try_weft("render graph.json --input short.gif -o out.mp4"), 1, "cut short");
    for (const std::string& whole_gif : {gif + "\n", gif.substr(0, gif.size() - 1)}) {
        studio.write("loose.gif", whole_gif);
        CHECK(studio.frames_of("loose.gif").size() == 50);
    }

    studio.write("headless.mp4", whole.substr(0, 32));
    check_outcome(studio.try_weft("check graph.json --input headless.mp4"), 1, "moov atom not found");
    CHECK(studio.try_weft("check graph.json --json --input headless.mp4").out.find("bad-video") != std::string::npos);

    for (const char* text : {"ffconcat version 1.0\nfile clip.mp4\n", "Some notes.\n"}) {
        studio.write("list.txt", text);
        check_outcome(studio.try_weft("check graph.json --input list.txt"), 1, "not an image or video");
    }
}

}  // namespace weft::test
