#include <cmath>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "video/studio.h"

namespace weft::test {
namespace {

/// Makes four seconds of film, with two subtitles, two chapters, a title and a date.
void make_film(const Studio& studio, const std::string& file, const std::string& subtitle_codec) {
    studio.write("words.srt", "1\n00:00:00,200 --> 00:00:00,600\nEarly\n\n2\n00:00:01,500 --> 00:00:03,500\nLate\n");
    studio.write("chapters.txt",
                 ";FFMETADATA1\ntitle=Film\ncreation_time=2020-05-06T07:08:09Z\n"
                 "[CHAPTER]\nTIMEBASE=1/10\nSTART=0\nEND=25\ntitle=One\n"
                 "[CHAPTER]\nTIMEBASE=1/10\nSTART=25\nEND=40\ntitle=a\\=b\\;é%s\n");
    studio.make_clip(file, 100,
                     "-i words.srt -i chapters.txt -map 0 -map 1 -map_metadata 2 -map_chapters 2 "
                     "-metadata:s:s language=fra -c:s " +
                         subtitle_codec);
}

std::string subtitles_of(const Studio& studio, const std::string& file) {
    std::string text = studio.ffmpeg(fmt::format("-copyts -i {} -map 0:s -f srt -", file));
    std::erase(text, '\r');
    return text;
}

}  // namespace

TEST_CASE("subtitles, chapters, titles and dates are kept, and cut to the range") {
    const Studio studio;
    make_film(studio, "film.mkv", "srt");
    make_film(studio, "film.mp4", "mov_text");
    const char* chapters = "chapter=start_time,end_time:chapter_tags=title";
    for (const auto& files : std::vector<std::pair<std::string, std::string>>{
             {"film.mkv", "out.mp4"}, {"film.mkv", "out.mkv"}, {"film.mp4", "out.webm"}, {"film.mp4", "out.mov"}}) {
        const std::string& input = files.first;
        const std::string& output = files.second;
        INFO(input, " to ", output);
        const std::string command = fmt::format("render graph.json --input {} -o {}", input, output);
        CHECK(studio.try_weft(command).err == "");
        CHECK(subtitles_of(studio, output) == subtitles_of(studio, "film.mkv"));
        CHECK(studio.entries(output, "stream_tags=language", "s") == "fra");
        CHECK(studio.entries(output, chapters) == "0.000000,2.500000,One 2.500000,4.000000,a=b;é%s");
        CHECK(studio.entries(output, "format_tags=title") == "Film");
        CHECK(studio.entries(output, "format_tags=creation_time") == "2020-05-06T07:08:09.000000Z");

        studio.weft(command + " --frames 25:90 --strip");
        CHECK(subtitles_of(studio, output) == "1\n00:00:00,500 --> 00:00:02,500\nLate\n\n");
        CHECK(studio.entries(output, chapters) == "0.000000,1.500000,One 1.500000,2.600000,a=b;é%s");
        CHECK(studio.entries(output, "format_tags=creation_time:stream_tags=creation_time").find("2020") ==
              std::string::npos);
        CHECK(studio.milliseconds_of(output).back() == 2600);
    }
    studio.weft("render graph.json --input film.mkv --frames 50:75 -o out.mkv");
    CHECK(subtitles_of(studio, "out.mkv") == "1\n00:00:00,000 --> 00:00:01,000\nLate\n\n");
    check_outcome(studio.try_weft("render graph.json --input film.mkv --frames 50:75 -o out.mp4"), 0,
                  "drops a subtitle that begins before the first frame");
    CHECK(studio.try_weft("render graph.json --input film.mp4 --frames 25:50 -o out.webm").err == "");
    check_outcome(studio.try_weft("render graph.json --input film.mkv -o out.gif"), 0,
                  "drops its subtitles (subrip), its chapters, its date [dropped-from-video]");
}

TEST_CASE("a timecode follows the range, and skips the numbers that drop-frame counting skips") {
    const Studio studio;
    const auto timecode_of = [&](const char* options) {
        studio.weft(fmt::format("render graph.json --input in.mov {} -o out.mp4", options));
        return studio.entries("out.mp4", "stream_tags=timecode", "v");
    };
    studio.make_clip("in.mov", 10, "-r 30000/1001 -timecode 01:00:59;28");
    CHECK(timecode_of("") == "01:00:59;28");
    CHECK(timecode_of("--frames 2:5") == "01:01:00;02");
    CHECK(timecode_of("--fps 24") == "");
    check_outcome(studio.try_weft("render graph.json --input in.mov --fps 24 -o out.mp4"), 0, "drops its timecode");
    studio.make_clip("in.mov", 10, "-timecode 23:59:59:24");
    CHECK(timecode_of("--frames 3:5") == "00:00:00:02");
}

TEST_CASE("field order is kept, or its loss is named") {
    const Studio studio;
    for (const std::string order : {"tff", "bff"}) {
        studio.make_clip("in.mkv", 3, fmt::format("-vf setfield={} -flags +ildct+ilme", order));
        for (const char* options : {"out.mp4", "out.mov --alpha"}) {
            studio.weft(fmt::format("render graph.json --input in.mkv -o {}", options));
            CHECK(studio.entries(words_of(options).front(), "frame=interlaced_frame,top_field_first")
                      .starts_with(order == "tff" ? "1,1" : "1,0"));
        }
    }
    check_outcome(studio.try_weft("render graph.json --input in.mkv --size 32x32 -o a.mp4"), 0,
                  "drops its field order");
}

TEST_CASE("lossless audio keeps every sample and its layout, even in a range") {
    const Studio studio;
    studio.make_clip("in.mov", 50,
                     "-f lavfi -i aevalsrc=sin(900*t)|random(0)|0.3|sin(70*t):c=quad:s=48000:d=2 -c:a pcm_s24be");
    const auto samples = [&](const std::string& file, const char* filter) {
        return studio.ffmpeg(fmt::format("-i {} -map a -af {} -c:a pcm_s32le -f md5 -", file, filter));
    };
    for (const std::string file : {"out.mp4", "out.mkv", "out.mov"}) {
        INFO(file);
        CHECK(studio.try_weft("render graph.json --input in.mov --frames 30:40 -o", {file}).err == "");
        CHECK(samples(file, "anull") == samples("in.mov", "atrim=1.2:1.6"));
        CHECK(studio.probe(file, "a", "channel_layout") == "quad");
    }
    check_outcome(studio.try_weft("render graph.json --input in.mov -o out.webm"), 0,
                  "drops its lossless audio (pcm_s24be) [dropped-from-video]");
    CHECK(studio.probe("out.webm", "a", "channel_layout") == "quad");

    studio.make_clip("in.mkv", 5, "-f lavfi -i aevalsrc=0|0|0:c=2.1:s=48000:d=0.2 -c:a ac3");
    check_outcome(studio.try_weft("render graph.json --input in.mkv -o out.webm"), 0, "its channel layout (2.1)");
}

TEST_CASE("audio that an edit list hides stays hidden") {
    const Studio studio;
    // Only the first 0.9 s has sound.
    studio.make_clip("full.mp4", 50, "-f lavfi -i aevalsrc=lt(t\\,0.9)*sin(2000*t):d=2 -g 50");
    studio.ffmpeg("-ss 1 -i full.mp4 -c copy cut.mp4");
    for (const std::string file : {"out.mkv", "out.mp4", "out.webm"}) {
        INFO(file);
        studio.weft("render graph.json --input cut.mp4 -o", {file});
        CHECK(std::abs(std::stod(studio.entries(file, "format=duration")) - 1) < 0.06);
        const std::string sound = studio.ffmpeg(fmt::format("-i {} -f s8 -", file));
        CHECK(sound.find_first_not_of(std::string{0, 1, -1}) == std::string::npos);
    }
}

}  // namespace weft::test
