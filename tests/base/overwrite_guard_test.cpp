
#include <random>

#include <doctest/doctest.h>

#include "base/diagnostics.h"
#include "base/files.h"
#include "base/output_file.h"
#include "support/graphs.h"
#include "weft/output.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

/// The messages from saving one file, which are empty if it was saved.
std::string try_saving(const fs::path& file) {
    const std::vector<FileToSave> files{{file.filename().string(), "new", true}};
    return test::printed(save_files(file.parent_path(), files).diagnostics);
}

bool is_refused(const fs::path& file, std::string_view why) { return try_saving(file).find(why) != std::string::npos; }

}  // namespace

TEST_CASE("a guard protects a file that was read, under each of its names") {
    const test::TempDir dir;
    fs::create_directory(dir / "photos");
    const fs::path input = dir.write("photos/a", "old");
    fs::create_directory_symlink("photos", dir / "album");
    fs::create_hard_link(input, dir / "twin");
    {
        const OverwriteGuard guard;
        FileReader().bytes(input);
        for (const char* name : {"photos/a", "album/a", "twin", "new/../photos/a", "new/er/../../album/./a"})
            CHECK_MESSAGE(is_refused(dir / name, "would overwrite the input"), name);
        CHECK(!exists(dir / "new"));

        fs::rename(dir.write("saved by an editor", "edited"), input);
        CHECK(is_refused(dir / "album/a", "would overwrite the input"));
    }
    CHECK(FileReader().bytes(input) == "edited");
    CHECK(try_saving(input) == "");
}

TEST_CASE("a guard decides again as an output takes its place") {
    const test::TempDir dir;
    const OverwriteGuard guard;
    OutputFile read_meanwhile(dir.write("a", "old"));
    OutputFile linked_meanwhile(dir / "b");
    OutputFile first(dir / "c");
    OutputFile second(dir / "./c");
    FileReader().bytes(dir / "a");
    fs::create_symlink("elsewhere", dir / "b");
    first.commit();
    CHECK_THROWS_AS(read_meanwhile.commit(), Failure);
    CHECK_THROWS_AS(linked_meanwhile.commit(), Failure);
    CHECK_THROWS_AS(second.commit(), Failure);
    CHECK(FileReader().bytes(dir / "a") == "old");
    CHECK(is_refused(dir / "c", "would overwrite the earlier output"));
}

TEST_CASE("a set of files is saved whole, inside its folder, or not at all") {
    const test::TempDir dir;
    dir.write("taken", "old");
    for (const char* second : {"taken", "a", "../b"}) {
        CHECK(!save_files(dir / "new/..", std::vector<FileToSave>{{"a", "1"}, {second, "2"}}));
        CHECK(std::distance(fs::directory_iterator(dir.path()), {}) == 1);
    }
    test::must(save_files(dir / "new/er", std::vector<FileToSave>{{"a", "1"}, {"b", "2"}}));
    CHECK(FileReader().bytes(dir / "new/er/b") == "2");
}

TEST_CASE("a preset may be updated under a guard, but may not replace the graph") {
    const test::GraphFolder folder(R"("size": [4, 4], "passes": [{"fragment": "ramp.frag"}])");
    const OverwriteGuard guard;
    const fs::path preset = folder.write("a.preset.json", R"({"version": 1, "params": {}})");
    Pipeline pipeline = test::must(Pipeline::load(folder.graph(), {.preset = preset}));
    CHECK(pipeline.save_preset(preset));
    CHECK(pipeline.load_preset(preset));
    CHECK(pipeline.save_preset(preset));
    fs::create_symlink("ramp.frag", folder / "link");
    fs::create_hard_link(folder / "ramp.frag", folder / "twin");
    for (const char* name : {"graph.json", "ramp.frag", "link", "twin"}) CHECK(!pipeline.save_preset(folder / name));
}

TEST_CASE("a real path is where the system arrives once the missing folders are made") {
    std::mt19937 random(12);
    const char* const parts[] = {"..", ".", "new", "real", "link"};
    for (int round = 0; round < 100; ++round) {
        const test::TempDir dir;
        fs::path path = dir / "1/2/3/4/5";  // It is deep enough that no run of ".." leaves the folder.
        fs::create_directories(path / "real/inner");
        fs::create_directory_symlink("real/inner", path / "link");
        for (int i = 0; i < 5; ++i) path /= parts[random() % std::size(parts)];
        const fs::path predicted = real_path(path / "file");
        test::must(make_folder(path));
        CHECK_MESSAGE(predicted == fs::canonical(path) / "file", path);
    }
}

}  // namespace weft
