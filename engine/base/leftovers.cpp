#include "base/leftovers.h"

#include <csignal>
#include <mutex>

#include <sys/wait.h>
#include <unistd.h>

#include "weft/output.h"

namespace weft {
namespace {

struct GuardedLeftovers : Leftovers {
    std::mutex mutex;
};

/// Never destroyed, as a signal may come while the program exits.
GuardedLeftovers& all_leftovers() {
    static auto* const leftovers = new GuardedLeftovers;
    return *leftovers;
}

}  // namespace

void edit_leftovers(const std::function<void(Leftovers&)>& edit) {
    const std::scoped_lock lock(all_leftovers().mutex);
    edit(all_leftovers());
}

void abandon_outputs() {
    GuardedLeftovers& leftovers = all_leftovers();
    leftovers.mutex.lock();
    // Processes go first, as one might yet create its file.
    for (const int process : leftovers.processes) ::kill(process, SIGKILL);
    for (const int process : leftovers.processes) ::waitpid(process, nullptr, 0);
    for (const std::filesystem::path& file : leftovers.files) ::unlink(file.c_str());
}

}  // namespace weft
