#pragma once

#include <filesystem>
#include <string_view>

namespace weft {

/// An OutputFile is a file that appears whole or not at all. It is written beside its target, and takes the target's
/// place on commit(). A link is followed, and an existing file keeps its permissions. A device or pipe is written
/// directly. An OverwriteGuard may forbid the target, or its link, both at the start and on commit(). Throws Failures
/// with no place.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path target);
    /// Removes what was written, unless it was committed.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// Returns the file being written, for another program to overwrite. It exists, and has the target's extension.
    const std::filesystem::path& path() const { return temporary_.empty() ? target_ : temporary_; }
    void write(std::string_view bytes);
    /// Ends the writing, so that many files can wait for their commit.
    void close();
    void commit();

private:
    void create_temporary();
    [[noreturn]] void fail(int error) const;

    std::filesystem::path target_;
    std::filesystem::path destination_;  ///< The target, past any links.
    std::filesystem::path temporary_;    ///< Empty when there is nothing to remove.
    int descriptor_ = -1;
};

}  // namespace weft
