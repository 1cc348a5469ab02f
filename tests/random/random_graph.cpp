#include "random/random_graph.h"

#include <algorithm>

#include <fmt/format.h>

#include "random/dice.h"
#include "random/random_shader.h"
#include "random/shader_pool.h"
#include "support/compute.h"

namespace weft::test {
namespace {

class GraphWriter {
public:
    GraphWriter(Dice& dice, Files& files, Shaders shaders, bool is_root)
        : dice_(dice), files_(files), shaders_(shaders), is_root_(is_root) {}

    std::string write() {
        std::string attachments = R"("marks": {"format": "depth24_stencil8"}, "output": {"description": "")";
        attachments += dice_.key(5, "format", {R"("rgba16f")", R"("rgba32f")", R"("srgb8_alpha8")"});
        attachments += dice_.key(12, "persistent", {"true"}) + "}";
        for (std::size_t i = 0, count = 1 + dice_.below(3); i < count; ++i)
            attachments += attachment(fmt::format("t{}", i));

        attachments += R"(, "scratch": {"format": "rgba16f"})";
        std::vector<std::string> passes;
        for (std::size_t count = 1 + dice_.below(is_root_ ? 6 : 2); count > 0; --count) passes.push_back(item());
        // So that most of the work shows.
        const std::string other = dice_.of(readable_);
        passes.push_back(fmt::format(
            R"({{"fragment": "add.frag", "inputs": {{"base": "{}", "extra": "{}"}}, "uniforms": {{"amount": 0.37}}}})",
            readable_.back(), other));
        return fmt::format(R"({{"version": 1, "textures": {{"photo": {{}}}}, "meshes": {{"box": {{"shape": "box"}}}},
"params": {{"level": {{"type": "float", "default": 0.61}}, "flag": {{"type": "bool", "default": true}}, "count": {{"type": "int", "default": 2}}}},
"buffers": {{"tally": {{"count": 4, "persistent": {}}}}},
"attachments": {{{}}},
"passes": [
{}
]}})",
                           uses_tally_ && dice_.one_in(2), attachments, fmt::join(passes, ",\n"));
    }

private:
    /// An attachment that a compute pass can bind, with its format as GLSL spells it.
    struct Image {
        std::string name, format;
    };

    std::string attachment(const std::string& name) {
        const std::string format =
            dice_.of({"rgba8", "rgba8", "rgba8", "rgba16f", "rgba16f", "rgba32f", "r8", "rg8", "srgb8_alpha8",
                      "rgb10_a2", "rgba16", "r11g11b10f", "r16f", "rg16f", "r32f", "rg32f"});
        const std::string shape =
            dice_.of({"", "", "", "", "", "", "", R"(, "scale": 0.5)", R"(, "size": [23, 31])", R"(, "samples": 4)"});
        targets_.push_back(name);
        if (shape.empty()) full_size_.push_back(name);
        if (format != "srgb8_alpha8" && shape.find("samples") == std::string::npos) {
            images_.push_back({name, format == "r11g11b10f" ? "r11f_g11f_b10f" : format});
        }
        std::string keys = shape + dice_.key(3, "clear", {"[0.3, 0.6]", "[1.4, -0.2, 0.1, 0.5]", R"(["level"])"});
        keys += dice_.key(6, "persistent", {"true"});
        return fmt::format(R"(, "{}": {{"format": "{}"{}{}}})", name, format, keys, sampling());
    }

    std::string sampling() {
        const std::string filter = dice_.key(6, "filter", {R"("nearest")", R"("linear")", R"("mipmap")"});
        return filter + dice_.key(4, "wrap", {R"("repeat")", R"("mirror")"});
    }

    std::string input() {
        const std::string name = dice_.one_in(2) ? readable_.back() : dice_.of(readable_);
        const std::string previous = name == "photo" ? "" : dice_.key(14, "previous", {"true"});
        return fmt::format(R"({{"from": "{}"{}{}}})", name, previous, dice_.one_in(3) ? sampling() : "");
    }

    /// Call it after the inputs have been chosen.
    std::string target() {
        readable_.push_back(dice_.of(targets_));
        return readable_.back();
    }

    std::string when() { return dice_.key(8, "when", {R"("flag")", R"("!flag")", R"("frame != 1")", "false"}); }

    std::string blend() {
        return dice_.key(
            4, "blend",
            {R"("alpha")", R"("add")", R"("multiply")", R"("premultiplied")",
             R"({"src": "one", "dst": "one", "op": "max"})",
             R"({"src": "one", "dst": "src_alpha", "op": "reverse_subtract", "src_alpha": "zero"})",
             R"({"src": "constant_color", "dst": "one_minus_dst_alpha", "constant": [0.3, "level", 0.7, 0.4]})"});
    }

    std::string item() {
        if (is_root_ && dice_.one_in(9)) return use();
        if (dice_.one_in(7)) return compute();
        if (!dice_.one_in(9)) return pass(false);
        const std::string repeat = dice_.of({"2", "3", R"("count")", R"x("mod(frame, 3)")x"});
        const std::string first = pass(true);
        const std::string second = dice_.one_in(2) ? ",\n  " + pass(true) : "";
        return fmt::format("{{\"repeat\": {}{}, \"passes\": [\n  {}{}]}}", repeat, when(), first, second);
    }

    std::string use() {
        const std::string file = fmt::format("effect{}.json", files_.size());
        const std::string effect = GraphWriter(dice_, files_, shaders_, false).write();
        files_[file] = effect;
        std::string keys = R"("inputs": {"photo": ")" + dice_.of(readable_) + "\"}";
        keys += dice_.key(2, "params", {R"({"level": "level"})", R"({"count": 1, "flag": "flag"})"});
        keys += when();
        keys += blend();
        return fmt::format(R"({{"use": "{}", {}, "color": "{}"}})", file, keys, target());
    }

    /// A pass that stores to an image, perhaps after one that counts into a buffer for it.
    std::string compute() {
        const Image target = images_[dice_.below(images_.size())];
        const Image other = images_[dice_.below(images_.size())];
        std::string declarations =
            fmt::format("uniform sampler2D a; uniform float k; layout({}) uniform image2D result;", target.format);
        std::string images = fmt::format(R"("result": "{}")", target.name);
        std::string color =
            dice_.of({"texture(a, uv) * (0.41 + 0.5 * k)", "0.57 * imageLoad(result, at) + 0.39 * texture(a, uv.yx)"});
        if (std::ranges::count(readable_, other.name) > 0 && dice_.one_in(2)) {
            declarations += fmt::format("layout({}) readonly uniform image2D b;", other.format);
            images += fmt::format(R"(, "b": "{}")", other.name);
            color += " + 0.23 * imageLoad(b, at.yx % imageSize(b))";
        }
        std::string before;
        std::string keys = R"("inputs": {"a": )" + input() + R"(}, "uniforms": {"k": "level"})";
        if (dice_.one_in(2)) {
            uses_tally_ = true;
            files_["tally.comp"] = compute_shader("buffer Tally { uint bins[]; };", "atomicAdd(bins[at.x % 4], 1u);");
            const std::string threads = dice_.of({"5", R"("3 * count")", R"("frame")"});
            before = fmt::format(R"({{"compute": "tally.comp", "threads": {}, "storage": {{"Tally": "tally"}}{}}}, )",
                                 threads, when());
            declarations += "readonly buffer Tally { uint bins[]; };";
            keys += R"(, "storage": {"Tally": "tally"})";
            color += " + 0.031 * float(bins[at.y % 4] % 8u)";
        }
        keys += dice_.key(4, "threads", {"[20, 9]", R"(["10 * frame", 30])"});
        keys += when();
        const std::string file = fmt::format("store{}.comp", files_.size());
        files_[file] = compute_shader(
            declarations,
            fmt::format("vec2 uv = (vec2(at) + 0.5) / vec2(imageSize(result)); imageStore(result, at, {});", color), 8);
        readable_.push_back(target.name);
        return fmt::format(R"({}{{"compute": "{}", "images": {{{}}}, {}}})", before, file, images, keys);
    }

    /// Writes a fragment shader, and gives its file's name and its number of inputs.
    std::pair<std::string, int> fragment() {
        if (shaders_ == Shaders::generated && !dice_.one_in(3)) {
            const std::string file = fmt::format("generated{}.frag", files_.size());
            files_[file] = dice_.one_in(3) ? magnifying_shader(dice_) : random_shader(dice_);
            return {file, 2};
        }
        const std::size_t index = dice_.below(shader_pool().size());
        const std::string file = fmt::format("pool{}.frag", index);
        files_[file] = shader_pool()[index].source();
        return {file, shader_pool()[index].inputs};
    }

    std::string pass(bool in_group) {
        const auto [file, inputs] = fragment();
        std::string keys = R"("inputs": {)";
        for (int i = 0; i < inputs; ++i) keys += (i == 0 ? R"("a": )" : R"(, "b": )") + input();
        keys += R"(}, "uniforms": {"k": )" + dice_.of({"0.23", "0.87", R"("level")", R"("0.11 + 0.19 * frame")"});
        keys += R"(, "n": )" + dice_.of({"0", "1", "3", R"("count")", in_group ? R"("iteration")" : "2"}) + "}";
        keys += when();
        keys += blend();
        keys += dice_.key(12, "color_mask", {R"("rgb")", R"("g")", R"("ra")"});
        keys += dice_.key(14, "viewport", {"[0.21, 0.1, 0.5, 0.7]", R"(["0.1 * frame", 0, 1, 1])"});
        keys += dice_.key(14, "clear", {R"({"color": [0.1, 0.8, 0.4]})"});
        keys += dice_.key(16, "draws", {R"([{"mesh": "box", "transform": {"rotate": [21, "33 + 9 * frame", 7]}}])"});
        const std::string color = target();
        if (std::ranges::count(full_size_, color) > 0 && dice_.one_in(8)) {
            keys += R"(, "depth_stencil": "marks")";
            keys += dice_.key(1, "stencil",
                              {R"({"ref": 1, "pass": "replace"})", R"({"test": "equal", "ref": 1})",
                               R"({"test": "equal", "pass": "increment"})"});
        }
        return fmt::format(R"({{"fragment": "{}", {}, "color": "{}"}})", file, keys, color);
    }

    Dice& dice_;
    Files& files_;
    Shaders shaders_;
    bool is_root_;
    std::vector<std::string> readable_{"photo"};
    std::vector<std::string> targets_{"output"};
    std::vector<std::string> full_size_{"output"};
    std::vector<Image> images_{{"scratch", "rgba16f"}};
    bool uses_tally_ = false;
};

/// Gives a pass of a chain.
std::string link(Dice& dice, const std::string& file, std::string_view from, std::string_view to) {
    const std::string k = dice.of({"0.23", "0.5", "0", "1", R"("level")", R"("0.11 + 0.19 * frame")"});
    const std::size_t n = dice.below(4);
    return fmt::format(
        R"({{"fragment": "{}", "inputs": {{"a": "{}", "b": "photo"}}, "uniforms": {{"k": {}, "n": {}}}, "color": "{}"}})",
        file, from, k, n, to);
}

}  // namespace

RandomGraph random_chain(std::uint32_t seed, const Chain& chain) {
    Dice dice(seed);
    RandomGraph graph;
    const std::size_t count = chain.generated + (chain.ends_in_magnifier ? 1 : 0);
    std::vector<std::string> passes;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string file = fmt::format("pass{}.frag", i);
        graph.files[file] = i < chain.generated ? random_shader(dice) : magnifying_shader(dice);
        passes.push_back(link(dice, file, i == 0 ? "photo" : "work", i + 1 == count ? "output" : "work"));
    }
    graph.json = fmt::format(R"({{"version": 1, "textures": {{"photo": {{"filter": "{0}"}}}},
"params": {{"level": {{"type": "float", "default": 0.61}}, "flag": {{"type": "bool", "default": true}}, "count": {{"type": "int", "default": 2}}}},
"attachments": {{"work": {{"format": "{1}", "filter": "{0}"}}, "output": {2}}},
"passes": [
{3}
]}})",
                             chain.filter, chain.format, chain.output, fmt::join(passes, ",\n"));
    return graph;
}

RandomGraph random_graph(std::uint32_t seed, Shaders shaders) {
    Dice dice(seed);
    RandomGraph graph;
    graph.json = GraphWriter(dice, graph.files, shaders, true).write();
    return graph;
}

}  // namespace weft::test
