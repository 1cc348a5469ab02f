#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"

namespace weft::test {

/// In `pattern`, {0} counts from 0, and {1} from 1.
inline std::string repeated(std::string_view pattern, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
    return text;
}

/// Checks that the only problem is a limit that has a place, and whose message has those words.
inline void check_limit(const std::vector<Diagnostic>& diagnostics, std::string_view words) {
    INFO(printed(diagnostics).substr(0, 600));
    REQUIRE(diagnostics.size() == 1);
    CHECK(diagnostics[0].code == "limit");
    CHECK(diagnostics[0].line > 0);
    CHECK(diagnostics[0].message.find(words) != std::string::npos);
}

/// A shader whose `body`, on line 5, starts with `x`, which runs from 0 to 1 across the image, and leaves a count in
/// `c`. The uniforms `n` and `zero` are 300 and 0.
inline std::string counting_shader(std::string_view body, std::string_view globals = "") {
    return fmt::format(
        "#version 430\nin vec2 v_texcoord; out vec4 color; uniform int n = 300, zero = 0;\n{}\n"
        "void main() {{ float x = v_texcoord.x; int c = 0;\n{}\ncolor = vec4(c, x, 0, 1); }}\n",
        globals, body);
}

struct Drawn {
    std::vector<Diagnostic> diagnostics;
    std::vector<int> counts;  ///< The red of each pixel; empty after an error.
};

/// Draws a fragment shader on a row of pixels.
inline Drawn draw_counts(const std::string& shader, bool optimize = false, int width = 1) {
    const GraphFolder folder(R"("format": "rgba32f", "passes": [{"fragment": "s.frag"}])", {{"s.frag", shader}});
    Renderer renderer = open_renderer(folder.graph(), {.size = Extent{width, 1}, .optimize = optimize});
    const Status status = renderer.render({});
    Drawn drawn{status.diagnostics};
    if (!status) return drawn;
    const Image image = must(renderer.read());
    for (int x = 0; x < width; ++x) drawn.counts.push_back(static_cast<int>(image.pixel(x, 0)[0]));
    return drawn;
}

}  // namespace weft::test
