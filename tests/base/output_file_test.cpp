#include "base/output_file.h"

#include <csignal>

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/diagnostics.h"
#include "base/files.h"
#include "support/temp_dir.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

void replace(const fs::path& path, std::string_view contents) {
    OutputFile file(path);
    file.write(contents);
    file.commit();
}

auto file_count(const test::TempDir& dir) { return std::distance(fs::directory_iterator(dir.path()), {}); }

}  // namespace

TEST_CASE("an output that is not committed leaves no trace") {
    const test::TempDir dir;
    const auto path = dir.write("a.mp4", "old");
    {
        OutputFile file(path);
        file.write("new");
        CHECK(file.path().extension() == ".mp4");
        CHECK(file_count(dir) == 2);
    }
    CHECK(FileReader().bytes(path) == "old");
    CHECK(file_count(dir) == 1);
}

TEST_CASE("an output follows links and keeps permissions") {
    const test::TempDir dir;
    fs::create_symlink("real", dir / "link");
    replace(dir / "link", "first");
    const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(dir / "real", private_file);
    replace(dir / "link", "second");
    CHECK(fs::is_symlink(dir / "link"));
    CHECK(FileReader().bytes(dir / "real") == "second");
    CHECK(fs::status(dir / "real").permissions() == private_file);
}

TEST_CASE("a pipe is written to, not replaced") {
    const test::TempDir dir;
    REQUIRE(::mkfifo((dir / "pipe").c_str(), 0600) == 0);
    const int reader = ::open((dir / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    replace(dir / "pipe", "abc");
    char received[8];
    CHECK(::read(reader, received, sizeof received) == 3);
    ::close(reader);
    CHECK(fs::is_fifo(dir / "pipe"));
}

TEST_CASE("running out of room harms no file") {
    const test::TempDir dir;
    const auto path = dir.write("a.png", "old");
    rlimit usual{};
    ::getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tiny{4, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ::setrlimit(RLIMIT_FSIZE, &tiny);
    const Status status = guarded([&](Diagnostics&) { replace(path, "too long"); });
    ::setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    CHECK(status.diagnostics.at(0).code == "unwritable-file");
    CHECK(FileReader().bytes(path) == "old");
    CHECK(file_count(dir) == 1);
}

TEST_CASE("a folder, or a file in a missing one, cannot be an output") {
    const test::TempDir dir;
    CHECK_THROWS_AS(replace(dir.path(), ""), Failure);
    CHECK_THROWS_AS(replace(dir / "missing/a.png", ""), Failure);
}

}  // namespace weft
