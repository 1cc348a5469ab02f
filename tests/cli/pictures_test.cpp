#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/files.h"
#include "support/command.h"
#include "support/temp_dir.h"

// ffmpeg makes the files that go in and reads those that come out, so no pixel here is judged by Weft's own code.
// Version 5.1 knows no Radiance files, so those are made and read by the formula.
namespace weft::test {
namespace {

/// A Radiance file of this width has no run lengths.
constexpr int picture_side = 6;

struct FileType {
    std::string extension;
    bool has_alpha = true;
    bool linear = false;  ///< It holds linear light, which is premultiplied if it has alpha.
    bool writable = true;
};

void ffmpeg_converts(const TempDir& dir, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"ffmpeg", "-v", "error", "-y"});
    const Outcome outcome = run(std::move(arguments), {dir / ""});
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
}

double srgb_light(double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); }
double srgb_sample(double v) { return v <= 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055; }

/// A Look is a picture's straight sRGB colours and alpha, from 0 to 1, in RGBA order.
using Look = std::vector<double>;
/// ffmpeg's floats come in planes of green, blue, red and alpha.
constexpr std::size_t plane_of[]{2, 0, 1, 3};
constexpr std::size_t plane_size = std::size_t{picture_side} * picture_side;

Look radiance_look(const std::string& file) {
    Look look(4 * plane_size, 1);
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(file.at(file.size() - look.size() + i)); };
    for (std::size_t i = 0; i < look.size(); ++i) {
        if (i % 4 != 3) look[i] = srgb_sample(std::ldexp(byte(i), byte(i | 3) - 136));
    }
    return look;
}

Look look_of(const TempDir& dir, const std::string& name, const FileType& type, bool sixteen_bits = false) {
    if (type.extension == "hdr") return radiance_look(FileReader().bytes(dir / name));
    const std::string layout = type.linear ? "gbrapf32le" : sixteen_bits ? "rgba64be" : "rgba";
    const Outcome raw =
        run({"ffmpeg", "-v", "error", "-i", name, "-f", "rawvideo", "-pix_fmt", layout, "-"}, {dir / ""});
    Look look(4 * plane_size, 1);
    if (!type.linear) {
        REQUIRE(raw.out.size() == look.size() * (sixteen_bits ? 2 : 1));
        const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(raw.out[i]); };
        for (std::size_t i = 0; i < look.size(); ++i)
            look[i] = sixteen_bits ? (256 * byte(2 * i) + byte(2 * i + 1)) / 65535.0 : byte(i) / 255.0;
        return look;
    }
    std::vector<float> planes(look.size(), 1);
    REQUIRE(raw.out.size() == planes.size() * sizeof(float));
    std::memcpy(planes.data(), raw.out.data(), raw.out.size());
    for (std::size_t i = 0; i < look.size(); ++i) {
        const double alpha = planes[3 * plane_size + i / 4];
        look[i] = i % 4 == 3 ? alpha : srgb_sample(planes[plane_of[i % 4] * plane_size + i / 4] / alpha);
    }
    return look;
}

void make_random_file(const TempDir& dir, const std::string& name, const FileType& type, std::mt19937& random) {
    std::string bytes(4 * plane_size, '\0');
    std::vector<float> planes(bytes.size());
    for (std::size_t pixel = 0; pixel < plane_size; ++pixel) {
        const auto alpha = type.has_alpha ? 64 + random() % 192 : 255;
        for (std::size_t c = 0; c < 4; ++c) {
            const auto level = c == 3 ? alpha : random() % 256;
            bytes[4 * pixel + c] = static_cast<char>(level);
            const double light = c == 3 ? 1 : srgb_light(static_cast<double>(level) / 255);
            planes[plane_of[c] * plane_size + pixel] = static_cast<float>(light * static_cast<double>(alpha) / 255);
        }
    }
    if (type.extension == "hdr") {
        for (std::size_t i = 3; i < bytes.size(); i += 4) bytes[i] = static_cast<char>(128 - random() % 3);
        dir.write(name, fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {0} +X {0}\n{1}", picture_side, bytes));
        return;
    }
    dir.write("raw",
              type.linear ? std::string(reinterpret_cast<const char*>(planes.data()), 4 * planes.size()) : bytes);
    std::vector<std::string> arguments{
        "-f", "rawvideo", "-s", fmt::format("{0}x{0}", picture_side), "-pix_fmt", type.linear ? "gbrapf32le" : "rgba",
        "-i", "raw"};
    if (type.extension == "webp") arguments.insert(arguments.end(), {"-lossless", "1"});
    if (type.extension == "jpg" || type.extension == "avif")
        arguments.insert(arguments.end(), {"-pix_fmt", "yuvj444p"});
    arguments.push_back(name);
    ffmpeg_converts(dir, std::move(arguments));
}

}  // namespace

TEST_CASE("a picture looks the same after std/copy between every pair of file types") {
    const std::vector<FileType> types{{"png"},
                                      {"jpg", false},
                                      {"webp"},
                                      {"tif"},
                                      {"exr", true, true},
                                      {"hdr", false, true},
                                      {"bmp", false, false, false},
                                      {"tga", true, false, false},
                                      {"avif", false, false, false}};
    const TempDir dir;
    std::filesystem::create_directory(dir / "in");
    std::mt19937 random(15);
    std::vector<Look> before;
    for (const FileType& from : types) {
        const std::string name = fmt::format("in/{0}.{0}", from.extension);
        make_random_file(dir, name, from, random);
        before.push_back(look_of(dir, name, from));
    }
    for (const FileType& to : types) {
        if (!to.writable) continue;
        const Outcome copied =
            run_weft({"render", "std/copy", "--input", "in", "-o", "out", "--type", to.extension, "--quality", "100"},
                     {dir / ""});
        REQUIRE_MESSAGE(copied.status == 0, copied.err);
        for (std::size_t from = 0; from < types.size(); ++from) {
            const Look after = look_of(dir, fmt::format("out/{}.{}", types[from].extension, to.extension), to,
                                       to.extension == "tif" && types[from].linear);
            double worst = 0;
            for (std::size_t i = 0; i < after.size(); ++i) {
                double expected = before[from][i];
                const double alpha = before[from][i / 4 * 4 + 3];
                if (!to.has_alpha && i % 4 == 3) {
                    expected = 1;
                } else if (!to.has_alpha) {
                    expected =
                        to.linear || types[from].linear ? srgb_sample(srgb_light(expected) * alpha) : expected * alpha;
                }
                // RGBE's channels share an exponent, so each is only as exact as the brightest, in linear light.
                const double error =
                    to.extension == "hdr" ? srgb_light(after[i]) - srgb_light(expected) : after[i] - expected;
                worst = std::max(worst, 255 * std::abs(error));
            }
            INFO(types[from].extension, " to ", to.extension);
            // These types round to Y′CbCr or to a shared exponent, and JPEG's decoders may differ by a level or two.
            const auto rounds = [](const FileType& type) {
                return type.extension == "jpg" || type.extension == "avif" || type.extension == "hdr";
            };
            CHECK(worst <= 1 + (rounds(types[from]) ? 2 : 0) + (rounds(to) ? 3.5 : 0));
        }
    }
}

TEST_CASE("--attachment saves numbers as they are stored") {
    const TempDir dir;
    dir.write("graph.json", R"({"version": 1, "size": [6, 6], "format": "rgba32f", "passes": [{"fragment": {"source":
        "#version 330\nout vec4 color; void main() { color = vec4(0.5, 0.5, 0.5, 0.25); }"}}]})");
    REQUIRE(run_weft({"render", "graph.json", "-o", "picture.exr"}, {dir / ""}).status == 0);
    REQUIRE(run_weft({"render", "graph.json", "-o", "data.exr", "--attachment", "output"}, {dir / ""}).status == 0);
    const FileType exr{"exr", true, true};
    CHECK(look_of(dir, "picture.exr", exr)[0] == doctest::Approx(0.5));
    CHECK(look_of(dir, "data.exr", exr)[0] == doctest::Approx(srgb_sample(0.5 / 0.25)));
}

}  // namespace weft::test
