#include <dlfcn.h>
#include <doctest/doctest.h>

#include "support/graphs.h"

namespace weft::test {

TEST_CASE("the library works inside a shared object") {
    const GraphFolder folder(
        R"("size": [2, 2], "passes": [{"fragment": "fill.frag", "uniforms": {"fill": [0.2, 0, 0, 1]}}])");
    void* plugin = dlopen(WEFT_PLUGIN, RTLD_NOW | RTLD_LOCAL);
    REQUIRE_MESSAGE(plugin != nullptr, doctest::String(dlerror()));
    const auto first_red = reinterpret_cast<float (*)(const char*)>(dlsym(plugin, "first_red"));
    REQUIRE((first_red != nullptr));
    CHECK(first_red(folder.graph().c_str()) == doctest::Approx(0.2));
}

}  // namespace weft::test
