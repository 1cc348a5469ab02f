#include "cli/input_files.h"

#include <optional>

#include <fmt/core.h>
#include <sys/stat.h>

#include "cli/report.h"

namespace weft::cli {
namespace {

std::optional<std::pair<std::uintmax_t, std::uintmax_t>> identity_of(const std::filesystem::path& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return std::nullopt;
    return {{file.st_dev, file.st_ino}};
}

}  // namespace

InputFiles::InputFiles(const Pipeline& pipeline, const std::vector<VideoInput>& videos) {
    for (const std::filesystem::path& file : pipeline.files()) add(file);
    for (const VideoInput& input : videos) {
        for (const std::filesystem::path& file : input.video.files()) add(file);
    }
}

void InputFiles::add(const std::filesystem::path& file) {
    if (const auto identity = identity_of(file)) by_identity_.emplace(*identity, file);
}

void InputFiles::refuse_overwriting(const std::filesystem::path& output) const {
    const auto identity = identity_of(output);
    const auto input = identity ? by_identity_.find(*identity) : by_identity_.end();
    if (input == by_identity_.end()) return;
    fail(Exit::failure,
         fmt::format("the output '{}' would overwrite the input '{}'", output.string(), input->second.string()),
         "give the output another name or folder");
}

}  // namespace weft::cli
