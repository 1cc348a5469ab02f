#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// These types read the ways in which the command line names frames.
namespace weft::cli {

struct FrameRange {
    int first = 0;
    std::optional<int> end;  ///< This is one past the last. Without it, a video input sets the end.

    /// Reads "A:B", where either may be left out. Stops with a usage error if it is malformed or empty.
    static FrameRange parse(const std::string& text);
    bool contains(int index) const { return index >= first && (!end || index < *end); }
};

/// A NumberedName has a place for a frame's number, as in "frames/shot%04d.png". Any other % stands for itself.
class NumberedName {
public:
    /// Returns nothing if the name has no such place, and stops with a usage error if it has two.
    static std::optional<NumberedName> parse(const std::filesystem::path& name);

    std::filesystem::path of(int index) const;
    /// Returns the numbers in a range whose files are already there.
    std::set<int> existing(const FrameRange& range) const;
    /// Returns all of its files in order, or stops if their numbers have a gap.
    std::vector<std::filesystem::path> sequence() const;

private:
    std::filesystem::path folder_;
    std::string before_;
    std::string after_;
    int digits_ = 1;
};

}  // namespace weft::cli
