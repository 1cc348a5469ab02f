#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include <doctest/doctest.h>

#include "support/temp_dir.h"
#include "weft/files.h"

namespace weft::test {

TEST_CASE("the newest overlay that still lives gives a file, in whichever order they end") {
    const TempDir folder;
    const auto file = folder / "shader.frag";
    std::array order{0, 1, 2};
    do {
        std::array<std::unique_ptr<FileOverlay>, order.size()> overlays;
        for (std::size_t i = 0; i < overlays.size(); ++i) {
            overlays.at(i) = std::make_unique<FileOverlay>();
            overlays.at(i)->set(file, std::to_string(i));
        }
        for (auto ending = order.begin(); ending != order.end(); ++ending) {
            CHECK(read_file(file, 100).value == std::to_string(*std::max_element(ending, order.end())));
            overlays.at(*ending).reset();
        }
        CHECK(!read_file(file, 100));
    } while (std::ranges::next_permutation(order).found);
}

}  // namespace weft::test
