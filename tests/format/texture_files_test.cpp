#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/pixels.h"

namespace weft::test {
namespace {

/// Returns numbers as little-endian bytes.
std::string packed(const std::vector<std::uint64_t>& numbers, int bytes = 4) {
    std::string text;
    for (const std::uint64_t number : numbers) {
        for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
    }
    return text;
}

struct Ktx2File {
    std::uint32_t format = 37, width = 1, height = 1, depth = 0, layers = 0, faces = 1;
    std::vector<std::string> levels;
    bool zstandard = false;
    std::string metadata;

    std::string bytes() const {
        const std::size_t index_end = 80 + 24 * levels.size();
        std::string file =
            "\xABKTX 20\xBB\r\n\x1A\n" + packed({format, 1, width, height, depth, layers, faces, levels.size(),
                                                 zstandard ? 2U : 0U, 0, 0, index_end, metadata.size(), 0, 0, 0, 0});
        std::string data = metadata;
        for (const std::string& level : levels) {
            // This is a Zstandard frame of one raw block.
            const std::string frame =
                packed({0xFD2FB528}) + '\xA0' + packed({level.size()}) + packed({level.size() << 3 | 1}, 3);
            const std::string stored = zstandard ? frame + level : level;
            file += packed({index_end + data.size(), stored.size(), level.size()}, 8);
            data += stored;
        }
        return file + data;
    }
};

std::string ktx2_entry(const std::string& key, const std::string& value) {
    const std::string entry = key + '\0' + value + '\0';
    return packed({entry.size()}) + entry + std::string(-entry.size() % 4, '\0');
}

struct DdsFile {
    std::uint32_t format = 28, width = 1, height = 1, depth = 0, levels = 1, array_size = 1;
    bool cube = false;
    std::string data;
    /// With these, the file has only the older header: its flags, code, bits and four masks.
    std::vector<std::uint64_t> pixel_format;

    std::string bytes() const {
        const bool is_old = !pixel_format.empty();
        return "DDS " + packed({124, 0, height, width, 0, depth, levels}) + std::string(44, '\0') + packed({32}) +
               packed(is_old ? pixel_format : std::vector<std::uint64_t>{4, 0x30315844, 0, 0, 0, 0, 0}) +
               packed({0, cube ? 0xFE00U : 0U, 0, 0, 0}) +
               (is_old ? "" : packed({format, depth > 0 ? 4U : 3U, cube ? 4U : 0U, array_size, 0})) + data;
    }
};

std::string graph_reading(const std::string& texture) {
    return fmt::format(R"("format": "rgba32f", "linear": false, "textures": {{ "t": {{ "data": true, {} }} }},
        "passes": [{{ "fragment": "read.frag", "inputs": {{ "t": "t" }} }}])",
                       texture);
}

std::string shader_reading(const std::string& sampler, const std::string& read) {
    return fmt::format(
        "#version 400\nuniform {} t; out vec4 color;\n"
        "void main() {{ ivec2 p = ivec2(gl_FragCoord.xy); color = {}; }}",
        sampler, read);
}

/// Draws `read`, an expression of the sampler `t` and the pixel `p`.
Image sampled(const std::string& file, Extent size = {1, 1}, const std::string& sampler = "sampler2D",
              const std::string& read = "texelFetch(t, p, 0)", const std::string& keys = "") {
    return render(graph_reading(R"("file": "t.bin")" + keys),
                  {{"t.bin", file}, {"read.frag", shader_reading(sampler, read)}}, {.size = size});
}

std::string complaint(const std::string& file, const std::string& keys = "") {
    return printed(diagnose(graph_reading(R"("file": "t.bin")" + keys),
                            {{"t.bin", file}, {"read.frag", shader_reading("sampler2D", "texelFetch(t, p, 0)")}}));
}

/// Each texel of these tests says where it is: its row in the file, its layer and its level.
std::string labelled(int side, int layer, int level) {
    std::string texels;
    for (int i = 0; i < side * side; ++i)
        texels += {static_cast<char>(i / side), static_cast<char>(layer), static_cast<char>(level), '\xFF'};
    return texels;
}

Color label(int row, int layer, int level) {
    return {static_cast<float>(row) / 255, static_cast<float>(layer) / 255, static_cast<float>(level) / 255, 1};
}

/// Returns the same 4×4 texture of two levels as a KTX2 file, one with Zstandard, and a DDS file.
std::vector<std::string> labelled_files(std::uint32_t layers, bool cube, std::uint32_t depth = 0) {
    Ktx2File ktx{
        .width = 4, .height = 4, .depth = depth, .layers = layers, .faces = cube ? 6U : 1U, .levels = {"", ""}};
    DdsFile dds{.width = 4, .height = 4, .depth = depth, .levels = 2, .array_size = std::max(layers, 1U), .cube = cube};
    for (int layer = 0; layer < static_cast<int>(std::max({layers, depth, 1U}) * ktx.faces); ++layer) {
        ktx.levels[0] += labelled(4, layer, 0);
        if (depth == 0 || layer < static_cast<int>(depth / 2)) ktx.levels[1] += labelled(2, layer, 1);
        dds.data += labelled(4, layer, 0) + labelled(2, layer, 1);
    }
    if (depth > 0) dds.data = ktx.levels[0] + ktx.levels[1];
    const std::string plain = ktx.bytes();
    ktx.zstandard = true;
    return {plain, ktx.bytes(), dds.bytes()};
}

constexpr double exactly = 1e-4;

}  // namespace

TEST_CASE("a texture file's levels and layers are read as it has them, the right way up") {
    for (const std::string& file : labelled_files(0, false)) {
        const auto levels = [](int x, int y) { return label((3 >> x) - y, 0, x); };
        check_pixels(sampled(file, {2, 2}, "sampler2D", "texelFetch(t, p, p.x)"), levels, exactly);
        check_pixels(
            sampled(file, {1, 2}, "sampler2D", "texelFetch(t, p, 1)", R"(, "flip": true)"),
            [](int, int y) { return label(y, 0, 1); }, exactly);
    }
    const Ktx2File fading{.format = 9, .width = 2, .levels = {packed({0, 0}, 1), packed({255}, 1)}};
    check_pixels(
        sampled(fading.bytes(), {1, 1}, "sampler2D", "textureLod(t, vec2(0.5), 0.25)", R"(, "filter": "mipmap")"),
        Color{0.25, 0, 0, 1});
    for (const std::string& file : labelled_files(3, false)) {
        check_pixels(
            sampled(file, {3, 2}, "sampler2DArray", "texelFetch(t, ivec3(0, 0, p.x), p.y)"),
            [](int x, int y) { return label(3 >> y, x, y); }, exactly);
    }
    for (const std::string& file : labelled_files(0, false, 4)) {
        check_pixels(
            sampled(file, {2, 2}, "sampler3D", "texelFetch(t, ivec3(0, 1, p.x), p.y)"),
            [](int x, int y) { return label(1, x, y); }, exactly);
    }
}

TEST_CASE("a texture file's faces lie in their directions, with their first rows at the top") {
    // These look along +x, -x, +z and -z, near the top edge.
    const std::string direction = "vec3(p.x == 0 ? 1 : p.x == 1 ? -1 : 0, 0.9, p.x == 2 ? 1 : p.x == 3 ? -1 : 0)";
    const std::string nearest = R"(, "filter": "nearest")";
    std::vector<std::string> cubes = labelled_files(0, true);
    cubes.push_back(labelled_files(1, true).front());
    for (const std::string& file : cubes) {
        check_pixels(
            sampled(file, {4, 2}, "samplerCube", "textureLod(t, " + direction + ", p.y)", nearest),
            [](int x, int y) { return label(0, x < 2 ? x : x + 2, y); }, exactly);
    }
    for (const std::string& file : labelled_files(2, true)) {
        check_pixels(
            sampled(file, {4, 2}, "samplerCubeArray", "textureLod(t, vec4(" + direction + ", p.y), 1)", nearest),
            [](int x, int y) { return label(0, 6 * y + (x < 2 ? x : x + 2), 1); }, exactly);
    }
}

TEST_CASE("a texture file's packed texels have the values of their formats") {
    const auto check_texel = [](std::uint32_t vulkan, std::uint32_t dxgi, const std::string& texel, Color color) {
        INFO(vulkan);
        check_pixels(sampled(Ktx2File{.format = vulkan, .levels = {texel}}.bytes()), color, 0.002);
        check_pixels(sampled(DdsFile{.format = dxgi, .data = texel}.bytes()), color, 0.002);
    };
    check_texel(4, 85, packed({31 << 11 | 21 << 5}, 2), {1, 1.F / 3, 0, 1});
    check_texel(44, 87, packed({51, 102, 153, 204}, 1), {0.6F, 0.4F, 0.2F, 0.8F});
    check_texel(17, 51, packed({0x80, 127}, 1), {-1, 1, 0, 1});
    check_texel(64, 24, packed({1U << 30 | 1023 << 10 | 341}), {1.F / 3, 1, 0, 1.F / 3});
    check_texel(83, 34, packed({0xC000, 0x3800}, 2), {-2, 0.5, 0, 1});
    check_texel(100, 41, packed({0x47C35000}), {100'000, 0, 0, 1});
    check_texel(122, 26, packed({(14U << 5) << 22 | (16 << 6 | 32) << 11 | 15 << 6}), {1, 3, 0.5, 1});
    check_texel(123, 67, packed({17U << 27 | 64 << 18 | 384 << 9 | 128}), {1, 3, 0.5, 1});
    check_pixels(
        sampled(DdsFile{.data = packed({51, 102}, 1), .pixel_format = {0x20001, 0, 16, 255, 0, 0, 0xFF00}}.bytes()),
        Color{0.2F, 0.2F, 0.2F, 0.4F});
    check_pixels(sampled(DdsFile{.data = "3", .pixel_format = {0x20000, 0, 8, 0xFF000000, 0, 0, 0}}.bytes()),
                 Color{0.2F, 0.2F, 0.2F, 1});
    const std::string keys = ktx2_entry("KTXorientation", "ru") + ktx2_entry("KTXswizzle", "1r0r");
    check_pixels(
        sampled(Ktx2File{.format = 9, .height = 2, .levels = {packed({0, 255}, 1)}, .metadata = keys}.bytes(), {1, 2}),
        [](int, int y) {
            return Color{1, static_cast<float>(y), 0, static_cast<float>(y)};
        });
}

TEST_CASE("a texture file's blocks are decoded, at a size that does not fill them") {
    // In each block, the top row has the second of its two colours, and the other rows have the first.
    const auto check_block = [](std::uint32_t vulkan, std::uint32_t dxgi, const std::string& block, Color first,
                                Color second) {
        INFO(vulkan);
        const auto expected = [&](int, int y) { return y == 2 ? second : first; };
        check_pixels(
            sampled(Ktx2File{.format = vulkan, .width = 5, .height = 3, .levels = {block + block}}.bytes(), {5, 3}),
            expected);
        check_pixels(sampled(DdsFile{.format = dxgi, .width = 5, .height = 3, .data = block + block}.bytes(), {5, 3}),
                     expected);
    };
    const std::string colors = packed({0xF800, 0x001F, 0x55, 0}, 2);
    const auto ramp = [](std::uint64_t first, std::uint64_t second) {
        return packed({first | second << 8 | 01111 << 16}, 8);
    };
    check_block(133, 71, colors, {1, 0, 0, 1}, {0, 0, 1, 1});
    check_block(135, 74, packed({0xFFFF'FFFF'FFFF'3333}, 8) + colors, {1, 0, 0, 1}, {0, 0, 1, 0.2F});
    check_block(137, 77, ramp(204, 51) + colors, {1, 0, 0, 0.8F}, {0, 0, 1, 0.2F});
    check_block(139, 80, ramp(204, 51), {0.8F, 0, 0, 1}, {0.2F, 0, 0, 1});
    check_block(140, 81, ramp(127, 0x81), {1, 0, 0, 1}, {-1, 0, 0, 1});
    check_block(141, 83, ramp(204, 51) + ramp(255, 0), {0.8F, 1, 0, 1}, {0.2F, 0, 0, 1});
    check_block(142, 84, ramp(127, 0x81) + ramp(0x81, 0), {1, -1, 0, 1}, {-1, 0, 0, 1});
    // BC6H's mode 3 has two colours of 10-bit channels, where 495 comes to 1. BC7's mode 6 has two of 7 bits.
    const Color red{1, 0, 0, 1};
    check_block(143, 95, packed({3 | 495 << 5 | 495ULL << 35, 0}, 8), red, red);
    check_block(145, 98, packed({1 << 6 | 127 << 7 | 127 << 14 | 0x3FFFULL << 49, 0}, 8), {0.996F, 0, 0, 0.996F},
                {0.996F, 0, 0, 0.996F});
}

TEST_CASE("an sRGB texture file is decoded at every level") {
    const std::string wide = packed({0x8080, 0, 0, 0xFFFF}, 2);
    const std::string narrow = packed({128, 0, 0, 255}, 1);
    for (const Ktx2File& file : {Ktx2File{.format = 43, .width = 2, .levels = {narrow + narrow, narrow}},
                                 Ktx2File{.format = 91, .width = 2, .levels = {wide + wide, wide}}}) {
        const Image image = render(
            R"("format": "rgba32f", "linear": false, "textures": { "t": { "file": "t.ktx2", "srgb": true } },
            "passes": [{ "fragment": "read.frag", "inputs": { "t": "t" } }])",
            {{"t.ktx2", file.bytes()}, {"read.frag", shader_reading("sampler2D", "textureLod(t, vec2(0), p.x)")}});
        check_pixels(image, Color{0.2158F, 0, 0, 1});
    }
}

TEST_CASE("a list of files is an array, whose layers must be alike") {
    const auto column = [](int height, int layer) {
        return DdsFile{.height = static_cast<std::uint32_t>(height), .data = labelled(2, layer, 0).substr(4)}.bytes();
    };
    Files files{{"a.dds", column(2, 0)},
                {"b.dds", column(2, 1)},
                {"c.dds", column(3, 2)},
                {"read.frag", shader_reading("sampler2DArray", "texelFetch(t, ivec3(0, p.y, p.x), 0)")}};
    check_pixels(
        render(graph_reading(R"("file": ["a.dds", "b.dds", "a.dds"])"), files, {.size = Extent{3, 2}}),
        [](int x, int y) { return label(1 - y, x % 2, 0); }, exactly);
    const auto said = [&](const std::string& keys) { return printed(diagnose(graph_reading(keys), files)); };
    CHECK(said(R"("file": ["a.dds", "c.dds"])").find("this layer is 1x3, but the first is 1x2") != std::string::npos);
    CHECK(said(R"("file": [])").find("[wrong-length]") != std::string::npos);
    CHECK(said(R"("file": ["a.dds"], "cube": true)").find("[conflicting-keys]") != std::string::npos);
}

TEST_CASE("a texture file that lies, or that Weft cannot read, says why") {
    const std::string texel(4, '\0');
    const std::vector<std::pair<std::string, std::string>> files{
        {Ktx2File{.format = 0, .levels = {texel}}.bytes(), "Basis"},
        {Ktx2File{.format = 157, .levels = {texel}}.bytes(), "ASTC"},
        {Ktx2File{.width = 16'384, .height = 16'384, .levels = {texel}, .zstandard = true}.bytes(),
         "level 0 has 4 bytes"},
        {Ktx2File{.width = 16'384, .height = 16'384, .layers = 2000, .levels = {texel}}.bytes(), "[limit]"},
        {Ktx2File{.layers = 0xFFFFFFFF, .faces = 6, .levels = {texel}}.bytes(), "[limit]"},
        {Ktx2File{.levels = {texel, texel}}.bytes(), "claims 2 levels"},
        {Ktx2File{.width = 2, .faces = 6, .levels = {texel}}.bytes(), "not square"},
        {DdsFile{.width = 16'384, .height = 16'384, .data = texel}.bytes(), "cut short"},
        {DdsFile{.width = 0x80000000, .data = texel}.bytes(), "[limit]"},
        {DdsFile{.format = 103, .data = texel}.bytes(), "DXGI format 103"},
        {DdsFile{.data = texel, .pixel_format = {0x40, 0, 8, 0xFF00, 0, 0, 0}}.bytes(), "masks"}};
    for (const auto& file : files) {
        const std::string said = complaint(file.first);
        CHECK_MESSAGE(said.find(file.second) != std::string::npos, file.second, ": ", said);
    }
    CHECK(complaint(DdsFile{.format = 71, .data = texel + texel}.bytes(), R"(, "cube": true)").find("panorama") !=
          std::string::npos);
}

TEST_CASE("a texture file that is cut is refused, and one that is damaged is never an internal error") {
    std::mt19937 random(7);
    const TempDir folder;
    for (const std::string& file : labelled_files(2, false)) {
        REQUIRE(load_image(folder.write("whole", file)));
        for (int i = 0; i < 200; ++i) {
            CHECK(!load_image(folder.write("cut", file.substr(0, random() % file.size()))));
            std::string damaged = file;
            for (int j = 0; j < 2; ++j) damaged[random() % 148] = static_cast<char>(random());
            CHECK(printed(load_image(folder.write("damaged", damaged)).diagnostics).find("[internal]") ==
                  std::string::npos);
        }
    }
}

}  // namespace weft::test
