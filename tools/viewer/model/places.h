#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

/// Where the viewer finds and puts files.
namespace weft::viewer {

struct Example {
    std::filesystem::path graph;
    std::string description;
};

/// The examples that belong with a `weft` program, installed or in a build folder, in order of name.
std::vector<Example> find_examples(const std::filesystem::path& program);

enum class FileKind { texture, preset, graph };

/// What to make of a dropped file, by its contents. Whatever is not text is tried as a texture, and text that is no
/// preset as a graph or shader, so that each gets the error that fits.
FileKind kind_of_file(const std::filesystem::path& file);

/// The first of STEM-1.png, STEM-2.png and so on that is not in a folder.
std::filesystem::path next_screenshot(const std::filesystem::path& folder, const std::string& stem);

/// A graph's presets in one folder, each in a file named GRAPH.NAME.preset.json. So no name can replace another kind
/// of file.
class PresetShelf {
public:
    PresetShelf(std::filesystem::path folder, const std::string& graph_stem);

    /// In order.
    std::vector<std::string> names() const;
    std::filesystem::path file(std::string name) const;

private:
    std::filesystem::path folder_;
    std::string prefix_;
};

}  // namespace weft::viewer
