#include "base/overlay.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

#include "base/codes.h"
#include "weft/files.h"

namespace weft {

namespace fs = std::filesystem;

struct FileOverlay::Files {
    std::map<fs::path, OverlaidFile> by_path;
    Files* older = nullptr;
};

namespace {

/// This is no container, since glibc would register its destructor under the loader's lock. A graph could then not
/// start to load while another thread opens the OpenGL driver.
thread_local FileOverlay::Files* newest_overlay = nullptr;

/// Returns one path for all the ways to name a file, whether or not it exists.
fs::path overlay_key(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    const fs::path canonical = fs::weakly_canonical(whole, error);
    return error ? whole.lexically_normal() : canonical;
}

}  // namespace

FileOverlay::FileOverlay() : files_(std::make_unique<Files>()) {
    files_->older = std::exchange(newest_overlay, files_.get());
}

FileOverlay::~FileOverlay() {
    Files** link = &newest_overlay;
    while (*link && *link != files_.get()) link = &(*link)->older;
    if (*link) *link = files_->older;
}

void FileOverlay::set(const fs::path& file, std::string contents) {
    static std::atomic<fs::file_time_type::rep> edits = 0;
    files_->by_path[overlay_key(file)] = {std::move(contents),
                                          fs::file_time_type(fs::file_time_type::duration(++edits))};
}

void FileOverlay::erase(const fs::path& file) { files_->by_path.erase(overlay_key(file)); }

const OverlaidFile* find_overlaid(const fs::path& path) {
    if (!newest_overlay) return nullptr;
    const fs::path key = overlay_key(path);
    for (const FileOverlay::Files* files = newest_overlay; files; files = files->older) {
        if (const auto found = files->by_path.find(key); found != files->by_path.end()) return &found->second;
    }
    return nullptr;
}

bool file_exists(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) || find_overlaid(path);
}

std::vector<std::string> folder_listing(const fs::path& folder) {
    const fs::path place = overlay_key(folder / ".") / "";
    std::set<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(place, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        names.insert(entry->path().filename().string());
    }
    for (const FileOverlay::Files* files = newest_overlay; files; files = files->older) {
        for (const auto& [path, file] : files->by_path) {
            if (path.parent_path() / "" == place) names.insert(path.filename().string());
        }
    }
    return {names.begin(), names.end()};
}

FileOnDisk::FileOnDisk(const fs::path& file) : path_(file) {
    const OverlaidFile* overlaid = find_overlaid(file);
    if (!overlaid) return;
    const std::string extension = file.extension().string();
    std::string name = (fs::temp_directory_path() / "weft-XXXXXX").string() + extension;
    const int descriptor = ::mkstemps(name.data(), static_cast<int>(extension.size()));
    if (descriptor >= 0) {
        ::close(descriptor);
        is_copy_ = (std::ofstream(name, std::ios::binary) << overlaid->contents << std::flush).good();
        if (!is_copy_) ::unlink(name.c_str());
    }
    if (!is_copy_) {
        throw Failure(code::unreadable_file, {}, fmt::format("cannot copy '{}' to '{}'", file.string(), name),
                      "set TMPDIR to a folder that has room");
    }
    path_ = name;
}

FileOnDisk::~FileOnDisk() {
    if (is_copy_) ::unlink(path_.c_str());
}

}  // namespace weft
