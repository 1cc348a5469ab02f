#include <memory>

#include "assets/image/image_file.h"
#include "format/shading.h"

namespace weft::test {
namespace {

constexpr Primaries display_p3{{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}};

Settings::Input flat_picture(std::string name, Color color, ColorDescription description = {}, bool linear = false) {
    Image image = make_image(
        {2, 2}, [=](int, int) { return color; }, linear ? SampleType::float32 : SampleType::uint8);
    image.color = std::move(description);
    image.linear = linear;
    return {std::move(name), std::make_shared<const Image>(std::move(image))};
}

/// Returns a graph that copies its second texture, with more keys at the top and for that texture.
std::string copy_of_second(const std::string& top, const std::string& keys) {
    return top + R"("textures": {"first": {}, "second": {)" + keys +
           R"(}}, "passes": [{"fragment": "std/copy.frag", "inputs": {"source": "second"}}])";
}

}  // namespace

TEST_CASE("a later picture is converted to the first one's space, and data is not") {
    const Settings settings{
        .inputs = {flat_picture("first", {}, {{display_p3}}), flat_picture("second", {1, 0, 0, 1})}};
    const Image converted = render(copy_of_second("", ""), {}, settings);
    // CSS Color 4 gives these numbers for sRGB's red in Display P3.
    check_pixels(converted, Color{0.9175, 0.2003, 0.1386, 1});
    CHECK(converted.color.space.primaries == display_p3);
    check_pixels(render(copy_of_second("", R"("data": true)"), {}, settings), Color{1, 0, 0, 1});
}

TEST_CASE("a later picture is decoded in a linear graph, and encoded in any other") {
    const auto first = flat_picture("first", {});
    const Settings encoded{.inputs = {first, flat_picture("second", {0.6, 0.6, 0.6, 1})}};
    check_pixels(render(copy_of_second(R"("linear": true,)", ""), {}, encoded), Color{0.3185, 0.3185, 0.3185, 1});

    const Settings light{
        .inputs = {first, flat_picture("second", {0.1, 0.1, 0.1, 0.5}, {.alpha = Alpha::premultiplied}, true)}};
    const Image picture = render(copy_of_second("", ""), {}, light);
    CHECK_FALSE(picture.linear);
    check_pixels(picture, Color{0.4845, 0.4845, 0.4845, 0.5});
    const Image data = render(copy_of_second("", R"("data": true)"), {}, light);
    CHECK(data.type == SampleType::uint8);
    check_pixels(data, Color{0.1, 0.1, 0.1, 0.5});
}

TEST_CASE("a used graph's own picture keeps its look") {
    const auto red_in_p3 = flat_picture("", {0.9175, 0.2003, 0.1386, 1}, {{display_p3}});
    const Files files{{"red.png", encode_image(*std::get<std::shared_ptr<const Image>>(red_in_p3.source), "red.png")},
                      {"show.json", R"({"version": 1, "textures": {"photo": "red.png"},
                          "passes": [{"fragment": "std/copy.frag", "inputs": {"source": "photo"}}]})"}};
    check_pixels(render(R"("passes": [{"use": "show.json"}])", files, square(2)), Color{1, 0, 0, 1}, 2.01 / 255);
}

TEST_CASE("output is premultiplied where the plan shows it, unless the graph says otherwise") {
    const auto alpha_of = [](const std::string& json) { return render(json, {}, square(4)).color.alpha; };
    const std::string fill = R"({"fragment": "fill.frag", "uniforms": {"fill": [1, 0, 0, 0.5]})";
    const std::string blended = R"("passes": [)" + fill + R"(, "blend": "alpha"})";
    CHECK(alpha_of(R"("passes": [)" + fill + "}]") == Alpha::straight);
    CHECK(alpha_of(blended + "]") == Alpha::premultiplied);
    CHECK(alpha_of(blended + R"(], "alpha": "straight")") == Alpha::straight);
    CHECK(alpha_of(blended + R"(], "attachments": {"output": {"clear": [0, 0, 1, 1]}})") == Alpha::straight);
    CHECK(alpha_of(blended + R"(, {"use": "std/blur", "inputs": {"source": "output"}}])") == Alpha::premultiplied);
    CHECK(alpha_of(blended + R"(, {"fragment": "affine.frag", "inputs": {"source": "output"}}])") == Alpha::straight);
    for (const std::string format : {"rgba8", "rgba16f", "srgb8_alpha8"}) {
        const Image image = render(
            std::string(blended).append(R"(], "attachments": {"output": {"format": ")").append(format).append("\"}}"),
            {}, square(4));
        check_pixels(to_display(image), Color{1, 0, 0, 0.5}, 2.01 / 255);
    }
}

TEST_CASE("a used graph looks as it does alone, whichever of it and its caller is linear") {
    const Settings grey{.inputs = {flat_picture("", {0.6, 0.6, 0.6, 1})}};
    const auto start = [](bool linear) {
        return std::string(R"("version": 1, "textures": {"photo": {"srgb": )") + (linear ? "true" : "false") +
               R"(}}, "linear": )" + (linear ? "true," : "false,");
    };
    for (const bool inner : {false, true}) {
        const std::string halve = '{' + start(inner) + R"("passes": [
            {"fragment": "affine.frag", "inputs": {"source": "photo"}, "uniforms": {"gain": 0.5}}]})";
        const float expected = inner ? 0.4356F : 0.3F;
        for (const bool outer : {false, true}) {
            const std::string caller =
                '{' + start(outer) + R"("passes": [{"use": "halve.json", "inputs": {"photo": "photo"}}]})";
            const Image shown = to_display(render(caller, {{"halve.json", halve}}, grey));
            check_pixels(shown, Color{expected, expected, expected, 1});
        }
    }
}

}  // namespace weft::test
