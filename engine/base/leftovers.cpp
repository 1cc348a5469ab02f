#include "base/leftovers.h"

#include <mutex>

namespace weft {
namespace {

struct GuardedLeftovers : Leftovers {
    std::mutex mutex;
};

/// The list is never destroyed, as a signal may come while the program exits.
GuardedLeftovers& all_leftovers() {
    static auto* const leftovers = new GuardedLeftovers;
    return *leftovers;
}

}  // namespace

void edit_leftovers(const std::function<void(Leftovers&)>& edit) {
    const std::scoped_lock lock(all_leftovers().mutex);
    edit(all_leftovers());
}

const Leftovers& freeze_leftovers() {
    all_leftovers().mutex.lock();
    return all_leftovers();
}

}  // namespace weft
