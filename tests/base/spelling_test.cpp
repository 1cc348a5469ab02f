#include "base/spelling.h"

#include <vector>

#include <doctest/doctest.h>

namespace weft {

TEST_CASE("a near miss is corrected, and a far one gets the list") {
    const std::vector<std::string> keys{"blend", "color", "cull"};
    CHECK(suggestion("blned", keys) == "did you mean 'blend'?");
    CHECK(suggestion("colour", keys) == "did you mean 'color'?");
    CHECK(suggestion("CULL", keys) == "did you mean 'cull'?");
    CHECK(suggestion("shader", keys) == "expected 'blend', 'color' or 'cull'");
    CHECK(suggestion("shader", {}).empty());
}

}  // namespace weft
