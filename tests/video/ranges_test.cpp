#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {

TEST_CASE("shards run by GNU parallel equal one run") {
    const Studio studio;
    studio.make_clip("clip.mp4", 50, "-g 12 -bf 3 -b_strategy 0");
    for (const std::string graph : {"graph", "trail"}) {
        INFO(graph);
        const std::filesystem::path whole = graph + "_whole";
        const std::filesystem::path shards = graph + "_shards";
        for (const auto& folder : {whole, shards}) create_directory(studio / folder);
        studio.weft(fmt::format("render {}.json --input clip.mp4 -o {}/%04d.png", graph, whole.string()));

        std::vector<std::string> recipe = words_of(
            fmt::format("render {}.json --input clip.mp4 --frames {{1}}:{{2}} -o {}/%04d.png ::: 0 17 34 :::+ 17 34 51",
                        graph, shards.string()));
        recipe.insert(recipe.begin(), {"parallel", "--quote", weft_program()});
        const Outcome outcome = run(recipe, {studio.path(), {{"PARALLEL_HOME", studio.path().string()}}});
        REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
        CHECK(outcome.err.find("has only 50 frames") != std::string::npos);

        REQUIRE(studio.names_in(whole).size() == 50);
        REQUIRE(studio.names_in(shards) == studio.names_in(whole));
        for (const std::string& name : studio.names_in(whole))
            CHECK((studio.bytes_of(shards / name) == studio.bytes_of(whole / name)));
        studio.weft(fmt::format("render {}.json --input clip.mp4 --frame 41 -o one.png", graph));
        CHECK((studio.bytes_of("one.png") == studio.bytes_of(whole / "0041.png")));
    }

    const auto image = [&](const char* file) { return must(load_image(studio / file)); };
    const Frames source = studio.frames_of("clip.mp4");
    CHECK((image("graph_shards/0034.png").pixels == source[34]->pixels));
    const Image earlier = image("trail_shards/0033.png");
    check_pixels(
        image("trail_shards/0034.png"),
        [&](int x, int y) {
            Color mean{};
            for (int i = 0; i < 4; ++i) mean[i] = (earlier.pixel(x, y)[i] + source[34]->pixel(x, y)[i]) / 2;
            return mean;
        },
        2.01 / 255);
}

TEST_CASE("frames are numbered and timed from frame 0") {
    const Studio studio;
    studio.weft("render clock.json --frames 9:11 --fps 50 --time 1 -o f%d.png");
    check_pixels(must(load_image(studio / "f10.png")), {10 / 255.0F, 120 / 255.0F, 0, 1}, 0.001);
    CHECK(exists(studio / "f9.png"));
    CHECK(!exists(studio / "f11.png"));

    studio.weft("render clock.json --frames 2:7 --fps 30000/1001 -o ntsc.mp4");
    CHECK(studio.probe("ntsc.mp4", "v", "r_frame_rate,nb_read_frames") == "30000/1001,5");
}

TEST_CASE("every command takes a video, whatever its name") {
    const Studio studio;
    studio.make_clip("clip.mp4", 5, "-r 24000/1001");
    const std::string name = "-concat:a b|%d %s.jpg.dat";
    std::filesystem::rename(studio / "clip.mp4", studio / name);
    for (const char* command : {"check", "plan", "bench --frames 1"})
        studio.weft(fmt::format("{} graph.json", command), {"--input=source=" + name});
    const std::string result = "-pipe:1 %04d %n.mp4";
    studio.weft("render graph.json", {"--input=" + name, "--output=" + result});
    CHECK(studio.probe(result, "v", "r_frame_rate,nb_read_frames") ==
          studio.probe(name, "v", "r_frame_rate,nb_read_frames"));

    create_directory(studio / "50%d");
    studio.weft("render clock.json --frames 3:4 -o", {"50%d/100%done %s{} %03d.png"});
    CHECK(studio.names_in("50%d") == std::set<std::string>{"100%done %s{} 003.png"});
}

TEST_CASE("ranges that make no sense are usage errors") {
    const Studio studio;
    studio.make_clip("clip.mp4", 5);
    const auto before = studio.names_in();
    for (const char* range : {"5", "3:3", "4:2", "a:b", "1:2:3", "0:99999999999"})
        check_outcome(studio.try_weft("render clock.json -o a.mp4 --frames", {range}), 2, "--frames cannot be");
    check_outcome(studio.try_weft("render clock.json -o a.mp4"), 2, "how many frames");
    check_outcome(studio.try_weft("render clock.json --frames 0:2 -o a.png"), 2, "only one frame");
    check_outcome(studio.try_weft("render clock.json --frames 0:2 -o %d-%d.png"), 2, "two places");
    check_outcome(studio.try_weft("render graph.json --input clip.mp4 --frames 5:9 -o a.mp4"), 2,
                  "ends before frame 5");
    CHECK(studio.names_in() == before);
}

TEST_CASE("numbered images are read as a video, from the lowest number on") {
    const Studio studio;
    studio.weft("render clock.json --frames 7:12 -o in%03d.png");
    studio.weft("render graph.json --input in%03d.png --fps 24 -o out%d.png");
    for (int frame = 0; frame < 5; ++frame)
        CHECK(studio.bytes_of(fmt::format("out{}.png", frame)) ==
              studio.bytes_of(fmt::format("in{:03}.png", frame + 7)));
    CHECK(!exists(studio / "out5.png"));
    studio.weft("render graph.json --input in%03d.png --frame 3 -o still.png");
    CHECK(studio.bytes_of("still.png") == studio.bytes_of("in010.png"));

    check_outcome(studio.try_weft("render graph.json --input out%d.png -o out%d.png"), 1, "would overwrite");
    check_outcome(studio.try_weft("render graph.json --input in007.png --input in008.png -o a.png"), 2,
                  "without a name");
    remove(studio / "in009.png");
    check_outcome(studio.try_weft("render graph.json --input in%03d.png -o a.mp4"), 1, "'in009.png' is missing");
}

}  // namespace weft::test
