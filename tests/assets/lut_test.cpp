#include "assets/image/lut.h"

#include <doctest/doctest.h>

#include "base/diagnostics.h"

namespace weft::test {
namespace {

const std::string corners = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n0.5 0.25 1.5e0\n";

Lut lut_from(const std::string& text) { return read_lut(std::make_shared<SourceFile>("look.cube", text)); }

std::string replacing(const std::string& text, char old, const std::string& with) {
    std::string result;
    for (const char c : text) result += c == old ? with : std::string(1, c);
    return result;
}

}  // namespace

TEST_CASE("a .cube file's red changes fastest") {
    const Lut lut = lut_from("LUT_3D_SIZE 2\n" + corners);
    CHECK(lut.domains == LutDomains{.cube = {2}});
    CHECK(lut.texels.size == Extent{2, 4});
    CHECK(lut.texels.pixel(1, 0) == std::array<float, 4>{1, 0, 0, 1});
    CHECK(lut.texels.pixel(0, 2) == std::array<float, 4>{0, 0, 1, 1});
    CHECK(lut.texels.pixel(1, 3) == std::array<float, 4>{0.5, 0.25, 1.5, 1});
}

TEST_CASE("a .cube file reads the same however it was saved") {
    const std::string plain = "LUT_3D_SIZE 2\n" + corners;
    for (const std::string& text :
         {"\xEF\xBB\xBF" + replacing(plain, '\n', "\r\n"), replacing(plain, '\n', "\r"), replacing(plain, ' ', "\t"),
          replacing(plain, '\n', " # note\n\n  "), replacing(plain, '.', ","), plain.substr(0, plain.size() - 1),
          "TITLE \"No. 1 #2\"\n# \xA9 2020\nLUT_IN_VIDEO_RANGE\n" + plain,
          "My look\nlut_3d_size 2\n" + replacing(corners, ' ', ", ")}) {
        CAPTURE(text);
        CHECK(lut_from(text).texels.pixels == lut_from(plain).texels.pixels);
    }
}

TEST_CASE("a domain is read as Adobe and Resolve write it") {
    CHECK(lut_from("DOMAIN_MIN -1 0 0.5\nDOMAIN_MAX 1 2 4\nLUT_3D_SIZE 2\n" + corners).domains ==
          LutDomains{.cube = {2, {-1, 0, 0.5}, {1, 2, 4}}});
    CHECK(lut_from("LUT_1D_SIZE 8\nDOMAIN_MAX 1 2 4\n" + corners).domains ==
          LutDomains{.curves = {8, {0, 0, 0}, {1, 2, 4}}});
    CHECK(
        lut_from("LUT_1D_SIZE 8\nLUT_1D_INPUT_RANGE -1 8\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 2\n" + corners + corners)
            .domains == LutDomains{{8, {-1, -1, -1}, {8, 8, 8}}, {2, {0, 0, 0}, {2, 2, 2}}});
}

TEST_CASE("a wrong .cube file gets an error at its line") {
    struct Wrong {
        std::string text;
        int line;
        std::string says;
    };
    for (const Wrong& wrong :
         std::vector<Wrong>{{"", 1, "no size"},
                            {"# look\n" + corners, 2, "no size"},
                            {"LUT_3D_SIZE 3\n" + corners + "\n", 9, "ends after 8 entries, but its size needs 27"},
                            {"LUT_1D_SIZE 7\n" + corners, 9, "more than the 7"},
                            {"LUT_3D_SIZE 257\n", 1, "from 2 to 256"},
                            {"LUT_1D_SIZE 2.5\n", 1, "whole number"},
                            {"LUT_1D_SIZE 2\nLUT_1D_SIZE 3\n", 2, "once"},
                            {"LUT_1D_SIZE 2\n0 0\n", 2, "expected 3 numbers on this line, not 2"},
                            {"LUT_1D_SIZE 2\n0 0 0\nnan 1 1\n", 3, "'nan' is not a finite number"},
                            {"LUT_3D_SIZE 2\nDOMAIN_MAXX 2 2 2\n" + corners, 2, "unknown keyword"},
                            {"LUT_3D_SIZE 2\nDOMAIN_MIN 0 1 0\n" + corners, 2, "below its maximum"}}) {
        CAPTURE(wrong.text);
        const Status status = guarded([&](Diagnostics&) { lut_from(wrong.text); });
        REQUIRE(status.diagnostics.size() == 1);
        CHECK(status.diagnostics[0].code == "bad-lut");
        CHECK(status.diagnostics[0].line == wrong.line);
        CHECK_MESSAGE(status.diagnostics[0].message.find(wrong.says) != std::string::npos,
                      status.diagnostics[0].message);
    }
}

}  // namespace weft::test
