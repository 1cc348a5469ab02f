#include <doctest/doctest.h>

#include "support/pixels.h"
#include "video/studio.h"

namespace weft::test {
namespace {

void add_photo(const Studio& studio, const std::string& name, Extent size, float grey) {
    create_directory(studio / "photos");
    must(save_image(make_image(size, [&](int, int) { return Color{grey, grey, grey, 1}; }), studio / "photos" / name));
}

}  // namespace

TEST_CASE("each photo of a folder starts afresh, and a bad one stops no other") {
    const Studio studio;
    add_photo(studio, "b.png", {8, 6}, 0.8F);
    add_photo(studio, "c.png", {8, 6}, 0.4F);
    add_photo(studio, "e.JPG", {5, 9}, 0.6F);
    studio.write("photos/a.png", "not a picture");
    studio.write("photos/d.png", studio.bytes_of("photos/b.png").substr(0, 50));
    studio.write("photos/notes.txt", "words");
    studio.write("photos/.hidden.png", "");

    const Outcome outcome = studio.try_weft("render trail.json --input photos --frame 1 -o new/results");
    for (const char* words : {"photos/a.png", "photos/d.png", "notes.txt' is not an image", "2 of 5 photos failed"})
        check_outcome(outcome, 1, words);
    REQUIRE(studio.names_in("new/results") == std::set<std::string>{"b.png", "c.png", "e.JPG"});
    check_pixels(must(load_image(studio / "new/results/c.png")), {0.3F, 0.3F, 0.3F, 1});
    const Image tall = must(load_image(studio / "new/results/e.JPG"));
    CHECK(tall.size == Extent{5, 9});
    check_pixels(tall, {0.45F, 0.45F, 0.45F, 1}, 2.01 / 255);
}

TEST_CASE("results never share a name, or replace a photo") {
    const Studio studio;
    add_photo(studio, "a.png", {4, 4}, 0.2F);
    add_photo(studio, "a.jpg", {4, 4}, 0.8F);
    add_photo(studio, "b.jpg", {4, 4}, 0.6F);
    check_outcome(studio.try_weft("render graph.json --input photos --type png -o results"), 0,
                  "saved as 'results/a.jpg.png'");
    CHECK(studio.names_in("results") == std::set<std::string>{"a.png", "a.jpg.png", "b.png"});
    check_pixels(must(load_image(studio / "results/a.png")), {0.2F, 0.2F, 0.2F, 1});

    check_outcome(studio.try_weft("render trail.json --input photos -o photos/."), 1, "would overwrite the input");
    check_outcome(studio.try_weft("render trail.json --input photos -o one.png"), 2, "needs a folder");
}

TEST_CASE("no path or link leads a result onto another file") {
    const Studio studio;
    add_photo(studio, "a.png", {4, 4}, 0.2F);
    add_photo(studio, "b.png", {4, 4}, 0.8F);
    const std::string original = studio.bytes_of("photos/b.png");
    std::filesystem::create_directory_symlink("photos", studio / "album");
    create_directory(studio / "twins");
    create_hard_link(studio / "photos/b.png", studio / "twins/a.png");
    for (const std::string results : {"results/../photos", "results/../album", "twins"})
        check_outcome(studio.try_weft("render trail.json --input photos -o " + results), 1, "overwrite the input");
    CHECK(studio.bytes_of("photos/b.png") == original);
    CHECK(!exists(studio / "results"));

    create_directory(studio / "linked");
    std::filesystem::create_symlink("a.png", studio / "linked/b.png");
    check_outcome(studio.try_weft("render trail.json --input photos -o linked"), 1, "is a link to 'a.png'");
    CHECK(studio.names_in("linked") == std::set<std::string>{"b.png"});
}

TEST_CASE("an animation in a folder of photos is skipped, and not cut down to its first picture") {
    const Studio studio;
    add_photo(studio, "still.png", {8, 6}, 0.8F);
    studio.make_clip("photos/moving.png", 3, "-f apng");
    studio.make_clip("photos/moving.webp", 10, "-c:v libwebp_anim -lossless 1");
    const Outcome outcome = studio.try_weft("render graph.json --input photos -o results");
    for (const char* words : {"moving.png' is animated", "moving.webp' is animated"}) check_outcome(outcome, 0, words);
    CHECK(studio.names_in("results") == std::set<std::string>{"still.png"});
}

}  // namespace weft::test
