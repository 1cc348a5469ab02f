#include "base/output_file.h"

#include <cerrno>
#include <cstdio>
#include <deque>
#include <random>
#include <set>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/codes.h"
#include "base/leftovers.h"
#include "weft/output.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr mode_t permission_bits = 0777;

/// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
    for (std::error_code not_a_link;;) {
        const fs::path next = fs::read_symlink(path, not_a_link);
        if (not_a_link) return path;
        path = path.parent_path() / next;
    }
}

namespace fs = std::filesystem;

void require_savable(const fs::path& folder, std::span<const FileToSave> files) {
    const fs::path real_folder = real_path(folder);
    std::set<std::string> names;
    for (const FileToSave& file : files) {
        const fs::path path = folder / file.name;
        const auto refuse = [&](std::string_view problem) {
            throw Failure(code::unwritable_file, {}, fmt::format("'{}' {}", path.string(), problem),
                          "choose another name or folder");
        };
        if (file.name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) refuse("is not a plain name");
        if (!names.insert(file.name).second) refuse("would be written twice");
        std::error_code ignored;
        if (!file.may_replace && exists(symlink_status(real_folder / file.name, ignored))) refuse("exists already");
        require_overwritable(path);
    }
}

}  // namespace

OutputFile::OutputFile(fs::path target) : target_(std::move(target)) {
    require_overwritable(target_);
    struct stat existing {};
    const bool exists = ::stat(target_.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) fail(errno);
    if (exists && !S_ISREG(existing.st_mode)) {
        descriptor_ = ::open(target_.c_str(), O_WRONLY | O_CLOEXEC | (may_follow_link(target_) ? 0 : O_NOFOLLOW));
        if (descriptor_ < 0) fail(errno);
        return;
    }
    // Renaming would get past a file's write protection.
    if (exists && ::access(target_.c_str(), W_OK) != 0) fail(errno);
    create_temporary();
    // Some file systems have no permissions to set, and that is no reason to stop.
    if (exists) ::fchmod(descriptor_, existing.st_mode & permission_bits);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (temporary_.empty()) return;
    edit_leftovers([&](Leftovers& leftovers) {
        ::unlink(temporary_.c_str());
        leftovers.files.erase(temporary_);
    });
}

void OutputFile::create_temporary() {
    destination_ = may_follow_link(target_) ? follow_links(target_) : target_;
    std::random_device random;
    const std::string name = fmt::format(".weft-{:08x}{:08x}{}", random(), random(), target_.extension().string());
    temporary_ = destination_.parent_path() / name;
    edit_leftovers([&](Leftovers& leftovers) {
        descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0) fail(errno);
        leftovers.files.insert(temporary_);
    });
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail(errno);
        if (written > 0) bytes.remove_prefix(written);
    }
}

void OutputFile::close() {
    // A network file system may not report a full disk until the file is closed.
    if (descriptor_ >= 0 && ::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void OutputFile::commit() {
    close();
    if (temporary_.empty()) return;
    edit_leftovers([&](Leftovers& leftovers) {
        // Files may have been read, moved or linked since the start. The lock keeps other outputs out meanwhile.
        require_overwritable(destination_);
        if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) fail(errno);
        leftovers.files.erase(std::exchange(temporary_, {}));
        protect_output(destination_);
    });
}

void OutputFile::fail(int error) const {
    throw Failure(code::unwritable_file, {},
                  fmt::format("cannot write '{}': {}", target_.string(), std::generic_category().message(error)),
                  error == ENOENT ? "create its folder first" : "");
}

Status check_writable(const fs::path& file) {
    return guarded([&](Diagnostics&) {
        require_overwritable(file);
        // Closing a pipe would tell its reader that nothing more is coming.
        if (std::error_code ignored; !fs::is_fifo(file, ignored)) const OutputFile trial(file);
    });
}

Status make_folder(const fs::path& folder) {
    return guarded([&](Diagnostics&) {
        std::error_code error;
        if (!folder.empty()) fs::create_directories(folder, error);
        if (!error) return;
        throw Failure(code::unwritable_file, {},
                      fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()));
    });
}

Status save_files(const fs::path& folder, std::span<const FileToSave> files) {
    return guarded([&](Diagnostics&) {
        require_savable(folder, files);
        if (const Status made = make_folder(folder); !made) throw Failure(made.diagnostics.front());
        std::deque<OutputFile> outputs;
        for (const FileToSave& file : files) {
            outputs.emplace_back(folder / file.name).write(file.bytes);
            outputs.back().close();
        }
        // A name may have been taken meanwhile, or may lead elsewhere now that the folders exist.
        require_savable(folder, files);
        for (OutputFile& output : outputs) output.commit();
    });
}

}  // namespace weft
