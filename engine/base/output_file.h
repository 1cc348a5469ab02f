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
    std::filesystem::path destination_;  ///< This is the target, with any links followed.
    std::filesystem::path temporary_;    ///< This is empty when there is nothing to remove.
    int descriptor_ = -1;
};

// This is the engine's side of OverwriteGuard (weft/output.h). FileReader reports each file that it reads, and
// OutputFile asks before it opens a file and again as it commits it, so code that uses those two is guarded without
// knowing of it.

/// Returns the absolute path, free of links, that `path` will lead to once its missing folders have been made. For
/// example, "new/../photos" is "photos" although "new" does not exist yet.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Throws a Failure if a guard forbids writing this file.
void require_overwritable(const std::filesystem::path& file);

/// Returns whether writing to this name may go through a symbolic link that has it.
bool may_follow_link(const std::filesystem::path& file);

/// Keeps later outputs from replacing a file that has just been written.
void protect_output(const std::filesystem::path& file);

/// Lets the next output replace a file that was read or written, for when updating it is what the user asks for.
void stop_protecting(const std::filesystem::path& file);

}  // namespace weft
