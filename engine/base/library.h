#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Returns the path of a file of `std/`. The library is compiled in, so the path names nothing on disk.
std::filesystem::path library_path(std::string_view name);

bool is_library_path(const std::filesystem::path& path);

/// Returns all that follows "std/" in a library path. The library has no folders, so a name with a slash is not in it.
std::string library_name(const std::filesystem::path& path);

/// Returns the text of the library's file of that name.
std::optional<std::string_view> library_file(std::string_view name);

std::vector<std::string> library_file_names();

}  // namespace weft
