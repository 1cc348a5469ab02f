#include "cli/photos.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <weft/image.h>

#include "cli/report.h"

namespace weft::cli {
namespace {

namespace fs = std::filesystem;

std::string folded(const fs::path& name) {
    std::string text = name.string();
    for (char& letter : text) letter = static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    return text;
}

/// One that is named as a photo counts even if it cannot be read, so that its lack is an error.
bool is_photo(const fs::path& file) {
    constexpr std::string_view others[]{".bmp", ".tga", ".heic", ".heif", ".avif", ".jxl"};
    std::error_code ignored;
    return can_save_image(file) || std::ranges::count(others, folded(file.extension())) > 0 ||
           (is_regular_file(file, ignored) && is_image(file));
}

std::vector<fs::path> files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (!entry->path().filename().string().starts_with('.') && !entry->is_directory(ignored))
            files.push_back(entry->path());
    }
    if (error) {
        require({{{Severity::error, "unreadable-file",
                   fmt::format("cannot read '{}': {}", folder.string(), error.message())}}});
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace

std::vector<Photo> list_photos(const fs::path& folder, const fs::path& results, const std::string& type) {
    std::vector<Photo> photos;
    // Case is ignored, as it may be where the results go.
    std::map<std::string, int> claims;
    for (const fs::path& file : files_in(folder)) {
        if (!is_photo(file)) {
            warn("skipped-file", fmt::format("'{}' is not an image, and is skipped", file.string()));
            continue;
        }
        fs::path name = file.filename();
        if (!type.empty() || !can_save_image(name)) name.replace_extension(type.empty() ? "png" : type);
        photos.push_back({file, results / name});
        ++claims[folded(photos.back().result)];
    }
    for (Photo& photo : photos) {
        if (photo.result.filename() == photo.file.filename() || claims[folded(photo.result)] == 1) continue;
        const fs::path extension = photo.result.extension();
        photo.result = results / photo.file.filename() += extension;
        while (claims[folded(photo.result)]++ > 0) photo.result += extension;
        warn("renamed-result", fmt::format("'{}' is saved as '{}', as another photo's result has its name",
                                           photo.file.string(), photo.result.string()));
    }
    if (photos.empty()) {
        require({{{Severity::error, "unreadable-file", fmt::format("there are no images in '{}'", folder.string()),
                   "folders inside it are not searched"}}});
    }
    return photos;
}

}  // namespace weft::cli
