#pragma once

#include <filesystem>
#include <functional>
#include <set>

namespace weft {

/// Leftovers lists the temporary files and child processes to remove if the program is interrupted.
struct Leftovers {
    std::set<std::filesystem::path> files;
    std::set<int> processes;
};

/// Make or end a thing inside `edit`, along with its entry, so that no interruption can come between the two.
void edit_leftovers(const std::function<void(Leftovers&)>& edit);

/// Returns the leftovers for the last time. From then on, `edit_leftovers` waits for ever.
const Leftovers& freeze_leftovers();

}  // namespace weft
