#include "base/files.h"

namespace weft {
namespace {

constexpr std::string_view library_folder = "weft:std/";

struct LibraryFile {
    std::string_view name;
    std::string_view text;
};

constexpr LibraryFile library_files[] = {
#include "library_files.inc"
};

}  // namespace

std::filesystem::path library_path(std::string_view name) { return std::string(library_folder).append(name); }

bool is_library_path(const std::filesystem::path& path) { return path.native().starts_with(library_folder); }

std::string library_name(const std::filesystem::path& path) { return path.native().substr(library_folder.size()); }

std::optional<std::string_view> library_file(std::string_view name) {
    for (const LibraryFile& file : library_files) {
        if (file.name == name) return file.text;
    }
    return std::nullopt;
}

std::vector<std::string> library_file_names() {
    std::vector<std::string> names;
    for (const LibraryFile& file : library_files) names.emplace_back(file.name);
    return names;
}

}  // namespace weft
