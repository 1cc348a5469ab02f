#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "video/studio.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* endless = "--frames 0:100000000";

bool has_unfinished_file(const Studio& studio) {
    return std::ranges::any_of(studio.names_in(), [&](const std::string& name) {
        std::error_code gone;
        return name.starts_with(".weft-") && file_size(studio / name, gone) > 0 && !gone;
    });
}

/// The processes whose working folder is the studio.
int processes_in(const Studio& studio) {
    int count = 0;
    for (const auto& entry : fs::directory_iterator("/proc")) {
        std::error_code not_ours;
        if (fs::equivalent(entry.path() / "cwd", studio.path(), not_ours)) ++count;
    }
    return count;
}

/// Sends a signal to `weft` once it is writing, and gives its status.
int interrupt(const Studio& studio, const std::string& command, int signal) {
    std::vector<std::string> arguments = words_of(command);
    arguments.insert(arguments.begin(), weft_program());
    Command weft(arguments, {studio.path()});
    for (int wait = 0; wait < 6000 && !has_unfinished_file(studio); ++wait)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    CHECK(processes_in(studio) > 0);
    ::kill(weft.id(), signal);
    return weft.wait().status;
}

}  // namespace

TEST_CASE("a signal leaves no unfinished file or ffmpeg, and harms no existing file") {
    const Studio studio;
    studio.write("old.mp4", "precious");
    studio.write("0.png", "precious");
    const auto before = studio.names_in();
    for (const int signal : {SIGINT, SIGTERM}) {
        CHECK(interrupt(studio, fmt::format("render clock.json {} -o old.mp4", endless), signal) == 128 + signal);
        CHECK(studio.names_in() == before);
        CHECK(processes_in(studio) == 0);
    }
    CHECK(interrupt(studio, fmt::format("render clock.json {} -o %d.png", endless), SIGINT) == 128 + SIGINT);
    for (const std::string& name : studio.names_in()) {
        if (!before.contains(name)) CHECK_MESSAGE((name.front() != '.' && load_image(studio / name)), name);
    }
    CHECK(studio.bytes_of("old.mp4") == "precious");
    CHECK(studio.bytes_of("0.png") == "precious");

    studio.weft("render clock.json --frames 0:2 -o %d.png");
    CHECK(load_image(studio / "0.png"));
}

TEST_CASE("a disk that fills leaves no partial file, and harms no existing one") {
    const Studio studio;
    studio.make_clip("clip.mp4", 25);
    for (const char* file : {"old.mp4", "old.mkv", "old.gif", "old.exr"}) {
        INFO(std::string(file));
        studio.write(file, "precious");
        const auto before = studio.names_in();
        // A limit on the size of files fails a write as a full disk does, and needs no privilege.
        std::vector<std::string> arguments = words_of(fmt::format("render graph.json --input clip.mp4 -o {}", file));
        arguments.insert(arguments.begin(), {"prlimit", "--fsize=2000", weft_program()});
        check_outcome(run(arguments, {studio.path(), {{"MESA_SHADER_CACHE_DISABLE", "true"}}}), 1, "File too large");
        CHECK(studio.bytes_of(file) == "precious");
        CHECK(studio.names_in() == before);
    }
}

TEST_CASE("an output that cannot be written is found before the work") {
    const Studio studio;
    create_directory(studio / "99999999.png");
    check_outcome(studio.try_weft(fmt::format("render clock.json {} -o nowhere/a.mp4", endless)), 1,
                  "create its folder");
    check_outcome(studio.try_weft(fmt::format("render clock.json {} -o %d.png", endless)), 1, "Is a directory");
    CHECK(!exists(studio / "0.png"));
}

TEST_CASE("an output that would overwrite an input is refused") {
    const Studio studio;
    studio.make_clip("clip.mp4", 2);
    studio.weft("render clock.json -o f0003.png");
    fs::create_symlink("clip.mp4", studio / "link.mp4");
    fs::create_symlink("copy.frag", studio / "shader.png");
    fs::create_hard_link(studio / "f0003.png", studio / "twin.png");
    for (const char* options :
         {"--input clip.mp4 -o ./clip.mp4", "--input clip.mp4 -o link.mp4", "--input clip.mp4 -o shader.png",
          "--input twin.png -o f0003.png", "--input twin.png --frames 0:4 -o f%04d.png"}) {
        check_outcome(studio.try_weft(fmt::format("render graph.json {}", options)), 1, "would overwrite the input");
    }
    studio.weft("render graph.json --input twin.png --frames 0:3 -o f%04d.png");
}

TEST_CASE("presets, includes and numbered images are inputs too") {
    const Studio studio;
    studio.weft("render clock.json --frames 0:3 -o f%d.png");
    studio.write("preset.png", R"({"version": 1, "params": {}})");
    studio.write("include.png", "const float level = 0.5;");
    studio.write("toy.frag", "#include \"include.png\"\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(level); }");
    for (const char* options : {"clock.json --preset preset.png -o preset.png", "toy.frag -o include.png",
                                "graph.json --input f%d.png --frame 0 -o f2.png",
                                "graph.json --input f1.png --attachment output -o missing/../f1.png"}) {
        check_outcome(studio.try_weft(fmt::format("render {}", options)), 1, "would overwrite the input");
    }
}

TEST_CASE("a link is followed only if the user names it") {
    const Studio studio;
    studio.write("notes", "precious");
    fs::create_symlink("notes", studio / "a1.png");
    fs::create_symlink("elsewhere", studio / "b1.png");
    check_outcome(studio.try_weft("render clock.json --frames 0:3 -o a%d.png"), 1, "is a link to 'notes'");
    check_outcome(studio.try_weft("render clock.json --frame 1 -o b%d.png"), 1, "is a link to 'elsewhere'");
    CHECK(studio.bytes_of("notes") == "precious");
    CHECK(!exists(studio / "a0.png"));
    CHECK(!exists(studio / "elsewhere"));

    fs::create_directory_symlink(".", studio / "here");
    studio.weft("render clock.json -o b1.png");
    studio.weft("render clock.json --frames 0:2 -o here/c%d.png");
    CHECK(load_image(studio / "elsewhere"));
    CHECK(load_image(studio / "c1.png"));
}

TEST_CASE("a missing or failing ffmpeg is named") {
    const Studio studio;
    studio.make_clip("clip.mp4", 2);
    const auto without_ffmpeg = [&](const char* command) {
        return run_weft(words_of(command), {studio.path(), {{"PATH", studio.path().string()}}});
    };
    check_outcome(without_ffmpeg("render clock.json --frames 0:2 -o a.mp4"), 1,
                  "needs the ffmpeg program, which is not on the PATH [ffmpeg-missing]");
    check_outcome(without_ffmpeg("check graph.json --input clip.mp4"), 1, "needs the ffprobe program");

    const fs::path failing = studio.write("ffmpeg", "#!/bin/sh\necho '[x @ 0x1] Unknown encoder' >&2\nexit 1\n");
    permissions(failing, fs::perms::owner_all);
    check_outcome(without_ffmpeg("render clock.json --frames 0:2 -o a.mp4"), 1,
                  "ffmpeg says \"Unknown encoder\" [ffmpeg-failed]");
    CHECK(!exists(studio / "a.mp4"));
}

}  // namespace weft::test
