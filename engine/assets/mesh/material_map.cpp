#include "assets/mesh/material_map.h"

#include "assets/codes.h"
#include "base/files.h"
#include "base/library.h"
#include "base/spelling.h"

namespace weft {

namespace fs = std::filesystem;

fs::path find_referenced_file(std::string_view written, const fs::path& folder) {
    fs::path path = resolve_path(written, folder);
    std::error_code error;
    if (is_library_path(path) || fs::exists(path, error)) return path;
    const std::string name = ascii_lower(path.filename().string());
    for (const fs::path& place : {path.parent_path(), folder}) {
        fs::directory_iterator entry(place.empty() ? "." : place, error);
        for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
            if (ascii_lower(entry->path().filename().string()) == name) return entry->path();
        }
    }
    return path;
}

std::shared_ptr<const Image> load_map(const std::function<Image()>& load, const Location& at, Diagnostics& warnings) {
    try {
        return std::make_shared<const Image>(load());
    } catch (const Failure& failure) {
        const Diagnostic& problem = failure.diagnostic();
        if (problem.code != code::unreadable_file.name && problem.code != code::unknown_file_type.name) throw;
        warnings.report(code::missing_material, at, "a material's map is left out: " + problem.message, problem.hint);
        return nullptr;
    }
}

}  // namespace weft
