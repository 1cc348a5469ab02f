#include "weft/printable.h"

#include <doctest/doctest.h>

namespace weft {

TEST_CASE("printable text keeps its letters and loses its controls") {
    CHECK(printable("") == "");
    CHECK(printable("Größe 光 שלום 🙂 ~\u00A0") == "Größe 光 שלום 🙂 ~\u00A0");
    CHECK(printable(std::string_view("a\0b", 3)) == "a b");
    for (const std::string control :
         {"\x1b", "\n", "\r", "\t", "\x7f", "\xC2\x80", "\xC2\x9B", "\xE2\x80\x8F", "\xE2\x80\xA8"}) {
        CHECK(printable("é" + control + "[2J") == "é [2J");
    }
    CHECK(printable("a\u202Eb\u202Cc\u2067d\u2069") == "a b c d ");
}

TEST_CASE("bytes that are not UTF-8 cannot smuggle a control") {
    CHECK(printable("\x9B[2J") == "\uFFFD[2J");
    CHECK(printable("\xC0\x9B") == "\uFFFD\uFFFD");
    CHECK(printable("\xED\xA0\x9B") == "\uFFFD\uFFFD\uFFFD");
    CHECK(printable("\xE2\x1B") == "\uFFFD ");
    CHECK(printable("caf\xE9") == "caf\uFFFD");
}

}  // namespace weft
