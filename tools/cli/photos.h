#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft::cli {

struct Photo {
    std::filesystem::path file;
    std::filesystem::path result;  ///< No two photos have the same.
};

/// The photos in a folder, by name, and where their results go. Other files are reported as skipped.
/// `type` is the results' extension without its dot; if it is empty, each keeps its own where it can.
std::vector<Photo> list_photos(const std::filesystem::path& folder, const std::filesystem::path& results,
                               const std::string& type);

}  // namespace weft::cli
