#include <deque>
#include <set>

#include <fmt/core.h>

#include "base/codes.h"
#include "base/output_file.h"
#include "base/overwrite_guard.h"
#include "weft/output.h"

namespace weft {
namespace {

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
