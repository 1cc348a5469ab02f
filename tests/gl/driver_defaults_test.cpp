#include <cstdlib>
#include <string>

#include <doctest/doctest.h>
#include <sched.h>

#include "weft/context.h"

namespace weft::test {

TEST_CASE("llvmpipe gets two threads for each usable core, unless the user has chosen") {
    constexpr auto name = "LP_NUM_THREADS";
    const auto threads = [] { return std::string(std::getenv(name) ? std::getenv(name) : ""); };
    const std::string before = threads();
    cpu_set_t all;
    REQUIRE(sched_getaffinity(0, sizeof all, &all) == 0);

    cpu_set_t few;
    CPU_ZERO(&few);
    for (int core = 0; core < CPU_SETSIZE && CPU_COUNT(&few) < 2; ++core) {
        if (!CPU_ISSET(core, &all)) continue;
        CPU_SET(core, &few);
        REQUIRE(sched_setaffinity(0, sizeof few, &few) == 0);
        unsetenv(name);
        set_driver_defaults();
        CHECK(threads() == (CPU_COUNT(&few) == 1 ? "" : "4"));
    }
    setenv(name, "1", 1);
    set_driver_defaults();
    CHECK(threads() == "1");

    REQUIRE(sched_setaffinity(0, sizeof all, &all) == 0);
    before.empty() ? unsetenv(name) : setenv(name, before.c_str(), 1);
}

}  // namespace weft::test
