#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/graphs.h"

namespace weft {
namespace {

void check_unreadable(const std::vector<Diagnostic>& found, std::string_view hint) {
    INFO(test::printed(found));
    REQUIRE(!found.empty());
    CHECK(found[0].code == "unreadable-file");
    CHECK(found[0].hint.find(hint) != std::string::npos);
}

}  // namespace

TEST_CASE("all of a library name counts, wherever it is written") {
    for (const auto& [prefix, hint] : {std::pair{"std/no/such/", "no folders"},
                                       {"std/../", "no folders"},
                                       {"std/std/", "no folders"},
                                       {"std/sepia,std/", "a 'use' for each"}}) {
        const auto with_pass = [start = prefix](const char* key, const char* name) {
            return test::diagnose(fmt::format(R"("size": [4, 4], "passes": [{{"{}": "{}{}"}}])", key, start, name));
        };
        check_unreadable(Pipeline::load(std::string(prefix) + "bloom").diagnostics, hint);
        check_unreadable(with_pass("use", "bloom"), hint);
        check_unreadable(with_pass("fragment", "copy.frag"), hint);
        const std::string shader = fmt::format("#version 330\n#include \"{}noise.glsl\"\nvoid main() {{}}", prefix);
        check_unreadable(test::diagnose(R"("size": [4, 4], "passes": [{"fragment": "a.frag"}])", {{"a.frag", shader}}),
                         hint);
    }
    check_unreadable(Pipeline::load("std/effects/blom").diagnostics, "'std/bloom.json'");
}

TEST_CASE("a NUL does not cut a file's name short") {
    check_unreadable(test::diagnose(R"("size": [4, 4], "passes": [{"fragment": "ramp.frag\u0000.old"}])"), "");
}

}  // namespace weft
