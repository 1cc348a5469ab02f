#include "assets/image/codecs/exr_layers.h"

#include <algorithm>
#include <map>
#include <vector>

#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <fmt/format.h>

#include "assets/image/codecs/codecs.h"
#include "base/spelling.h"

namespace weft::codec {
namespace {

std::string last_part(const std::string& name) { return ascii_lower(name.substr(name.rfind('.') + 1)); }

/// Colours come first, then a vector's components. Anything else gives its luminance or first channel as grey.
std::array<std::string, 4> assign_channels(const std::vector<std::string>& names) {
    const auto find = [&](std::string_view letter, std::string_view word = {}) {
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return last_part(name) == letter || (!word.empty() && last_part(name) == word);
        });
        return found == names.end() ? "" : *found;
    };
    const std::string alpha = find("a", "alpha");
    std::array colours{find("r", "red"), find("g", "green"), find("b", "blue"), alpha};
    if (!(colours[0] + colours[1] + colours[2]).empty()) return colours;
    if (!find("x").empty() && !find("y").empty()) return {find("x"), find("y"), find("z"), alpha};
    if (!find("u").empty() && !find("v").empty()) return {find("u"), find("v"), find("w"), alpha};
    const std::string grey = find("y").empty() ? names.front() : find("y");
    return {grey, grey, grey, alpha};
}

std::vector<ExrLayer> layers_of(std::span<const Imf::Header> parts) {
    std::vector<ExrLayer> layers;
    for (int part = 0; part < std::ssize(parts); ++part) {
        const Imf::Header& header = parts[part];
        std::map<std::string, std::vector<std::string>> groups;
        for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel) {
            const std::string name = channel.name();
            const std::size_t dot = name.rfind('.');
            groups[dot == std::string::npos ? "" : name.substr(0, dot)].push_back(name);
        }
        for (const auto& [name, channels] : groups) {
            const bool named_by_part = name.empty() && parts.size() > 1 && header.hasName();
            layers.push_back({named_by_part ? header.name() : name, part, assign_channels(channels)});
        }
    }
    return layers;
}

/// A higher rank makes a layer likelier to be the picture.
int picture_rank(const ExrLayer& layer) {
    constexpr std::string_view finished[]{"combined", "beauty", "rgba", "rgb", "c", "color", "main"};
    const std::string red = last_part(layer.channels[0]);
    const bool has_colours = red == "r" || red == "red" || red.empty();
    if (layer.name.empty() && (has_colours || red == "y")) return 4;
    if (!has_colours) return 0;
    // Blender puts its compositor's result beside each view layer's own.
    if (layer.name == "Composite.Combined") return 3;
    return std::ranges::count(finished, last_part(layer.name)) > 0 ? 2 : 1;
}

}  // namespace

ExrLayer choose_layer(std::span<const Imf::Header> parts, std::string_view wanted) {
    std::vector<ExrLayer> layers = layers_of(parts);
    if (layers.empty()) throw Error("it has no channels");
    if (wanted.empty()) return *std::ranges::max_element(layers, {}, picture_rank);

    std::vector<std::string> names;
    for (const ExrLayer& layer : layers) {
        if (!layer.name.empty()) names.push_back(layer.name);
    }
    for (int part = 0; part < std::ssize(parts); ++part) {
        const Imf::ChannelList& channels = parts[part].channels();
        for (auto channel = channels.begin(); channel != channels.end(); ++channel)
            layers.push_back({channel.name(), part, {channel.name(), channel.name(), channel.name(), ""}});
    }
    auto found = std::ranges::find(layers, wanted, &ExrLayer::name);
    if (found == layers.end()) {
        const std::string ending = '.' + ascii_lower(std::string(wanted));
        found = std::ranges::find_if(
            layers, [&](const ExrLayer& layer) { return ('.' + ascii_lower(layer.name)).ends_with(ending); });
    }
    if (found != layers.end()) return *found;
    throw Error(names.empty() ? fmt::format("it has no layer '{}', or any other with a name", wanted)
                              : fmt::format("it has no layer '{}', only {}", wanted, fmt::join(names, ", ")));
}

}  // namespace weft::codec
