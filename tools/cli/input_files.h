#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>
#include <vector>

#include "cli/video_inputs.h"

namespace weft::cli {

/// The files that a run reads, known by what they are rather than by name, so that no link can hide one.
class InputFiles {
public:
    InputFiles(const Pipeline& pipeline, const std::vector<VideoInput>& videos);

    void add(const std::filesystem::path& file);
    /// Stops if `output` is one of them.
    void refuse_overwriting(const std::filesystem::path& output) const;

private:
    std::map<std::pair<std::uintmax_t, std::uintmax_t>, std::filesystem::path> by_identity_;
};

}  // namespace weft::cli
