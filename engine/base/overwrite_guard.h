#pragma once

#include <filesystem>

/// This is the engine's side of OverwriteGuard (weft/output.h). FileReader reports each file that it reads, and
/// OutputFile asks before it opens a file and again as it commits it, so code that uses those two is guarded without
/// knowing of it.
namespace weft {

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
