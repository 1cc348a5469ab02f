#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <sys/stat.h>

#include "base/codes.h"
#include "base/output_file.h"
#include "weft/output.h"

// Comparing names cannot tell whether an output is an input, since links, ".." and file systems that ignore case all
// give a file more names. So a file is known in two ways. Its device and inode find it under any name. Its real path
// still finds it after an editor has saved it, which often makes a new inode.
namespace weft {
namespace {

namespace fs = std::filesystem;

using FileIdentity = std::pair<dev_t, ino_t>;

std::optional<FileIdentity> identity_of(const fs::path& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return std::nullopt;
    return FileIdentity{file.st_dev, file.st_ino};
}

enum class FileRole { input, output };

struct ProtectedFile {
    std::string name;  ///< Messages call the file what the program called it.
    FileRole role;
};

struct ProtectedFiles {
    std::map<std::string, ProtectedFile> by_real_path;
    std::map<FileIdentity, std::string> real_paths;
    std::set<fs::path> links_to_follow;

    /// Returns the entry for the file that is now at a real path, if there is one.
    auto find(const fs::path& real) {
        const auto identity = identity_of(real);
        if (!identity) return by_real_path.end();
        // The inode of a file that has been removed may have gone to an unrelated one.
        const auto known = real_paths.find(*identity);
        const bool has_other_name = known != real_paths.end() && identity_of(known->second) == identity;
        return by_real_path.find(has_other_name ? known->second : real.string());
    }
};

struct GuardState {
    std::mutex mutex;
    int guards = 0;
    ProtectedFiles files;
};

GuardState& guard_state() {
    static GuardState state;
    return state;
}

/// Runs `work` on the protected files under their lock, if a guard exists.
template <class Work>
void with_protected_files(const Work& work) {
    const std::scoped_lock lock(guard_state().mutex);
    if (guard_state().guards > 0) work(guard_state().files);
}

void protect(const fs::path& file, FileRole role) {
    with_protected_files([&](ProtectedFiles& files) {
        const auto identity = identity_of(file);
        if (!identity) return;
        const std::string real = real_path(file).string();
        files.by_real_path[real] = {file.string(), role};
        files.real_paths[*identity] = real;
    });
}

}  // namespace

OverwriteGuard::OverwriteGuard() {
    const std::scoped_lock lock(guard_state().mutex);
    ++guard_state().guards;
}

OverwriteGuard::~OverwriteGuard() {
    const std::scoped_lock lock(guard_state().mutex);
    if (--guard_state().guards == 0) guard_state().files = {};
}

fs::path real_path(const fs::path& path) {
    std::error_code missing;
    fs::path real = fs::canonical(path, missing);
    if (!missing) return real;
    // fs::weakly_canonical stops looking for links at the first part that is missing, though ".." may lead back.
    real = fs::current_path(missing);
    for (const fs::path& part : path) {
        real = (real / part).lexically_normal();
        if (fs::path found = fs::canonical(real, missing); !missing) real = std::move(found);
    }
    return real;
}

void protect_input(const fs::path& file) { protect(file, FileRole::input); }

void protect_output(const fs::path& file) { protect(file, FileRole::output); }

void stop_protecting(const fs::path& file) {
    with_protected_files([&](ProtectedFiles& files) {
        const auto found = files.find(real_path(file));
        if (found != files.by_real_path.end()) files.by_real_path.erase(found);
    });
}

void allow_link(const fs::path& file) {
    with_protected_files([&](ProtectedFiles& files) { files.links_to_follow.insert(file); });
}

bool may_follow_link(const fs::path& file) {
    bool allowed = true;
    with_protected_files([&](const ProtectedFiles& files) { allowed = files.links_to_follow.contains(file); });
    return allowed;
}

void require_overwritable(const fs::path& file) {
    with_protected_files([&](ProtectedFiles& files) {
        const fs::path entry = real_path(file.parent_path()) / file.filename();
        if (const auto found = files.find(real_path(entry)); found != files.by_real_path.end()) {
            throw Failure(
                code::unwritable_file, {},
                fmt::format("the output '{}' would overwrite the {} '{}'", file.string(),
                            found->second.role == FileRole::input ? "input" : "earlier output", found->second.name),
                "give the output another name or folder");
        }
        std::error_code not_a_link;
        const fs::path target = fs::read_symlink(entry, not_a_link);
        if (not_a_link || files.links_to_follow.contains(file)) return;
        throw Failure(code::unwritable_file, {},
                      fmt::format("cannot write '{}': it is a link to '{}'", file.string(), target.string()),
                      "Weft follows only a link that you name yourself: remove it, or write to another folder");
    });
}

Status check_overwritable(const fs::path& file) {
    return guarded([&](Diagnostics&) { require_overwritable(file); });
}

}  // namespace weft
