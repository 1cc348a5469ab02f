#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// How the command line names frames.
namespace weft::cli {

struct FrameRange {
    int first = 0;
    std::optional<int> end;  ///< One past the last; none for as long as a video input lasts.

    /// Reads "A:B", where either may be left out. Stops with a usage error if it is malformed or empty.
    static FrameRange parse(const std::string& text);
    bool contains(int index) const { return index >= first && (!end || index < *end); }
};

/// A file's name with a place for a frame's number, as in "frames/shot%04d.png". Any other % stands for itself.
class NumberedName {
public:
    /// Nothing if it has no such place. Stops with a usage error if it has two.
    static std::optional<NumberedName> parse(const std::filesystem::path& name);

    std::filesystem::path of(int index) const;
    /// The numbers in a range whose files are already there.
    std::set<int> existing(const FrameRange& range) const;
    /// All of its files, in order. Stops if there is a gap.
    std::vector<std::filesystem::path> sequence() const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 1;
};

}  // namespace weft::cli
