#include <cstdlib>
#include <string>

#include <sched.h>
#ifdef __SSE__
#include <pmmintrin.h>
#endif

#include "weft/context.h"

namespace weft {
namespace {

/// Mesa 22 starts no more threads than this.
constexpr int most_llvmpipe_threads = 16;

int usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 0;
}

}  // namespace

void set_driver_defaults() {
    // Mesa warns of each device that it passes over, unless told not to.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    // llvmpipe wakes a thread for each core whenever it has a step to run. Linux may put two of them on one core and
    // leave another idle for the whole step. With twice as many, every core gets work.
    const int cores = usable_cores();
    if (cores > 1 && 2 * cores <= most_llvmpipe_threads) setenv("LP_NUM_THREADS", std::to_string(2 * cores).c_str(), 0);
}

// llvmpipe flushes only on x86.
#ifdef __SSE__
SubnormalFlush::SubnormalFlush() : before_(_mm_getcsr()) {
    _mm_setcsr(before_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}
SubnormalFlush::~SubnormalFlush() { _mm_setcsr(before_); }
#else
SubnormalFlush::SubnormalFlush() = default;
SubnormalFlush::~SubnormalFlush() = default;
#endif

}  // namespace weft
