#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>
#include <tiny_gltf.h>

#include "base/files.h"

namespace weft::gltf {

/// A Document is a parsed glTF file. It checks the indices and lengths that tinygltf leaves unchecked.
class Document {
public:
    /// Reads the buffers and images that the file names too, but decodes no image.
    Document(std::string bytes, std::filesystem::path path, FileReader& files);

    const tinygltf::Model& model() const { return model_; }
    const std::filesystem::path& path() const { return path_; }

    template <class Item>
    const Item& item(const std::vector<Item>& list, int index, std::string_view kind) const {
        if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
            fail(fmt::format("it names {} {}, but has {}", kind, index, list.size()));
        }
        return list[index];
    }
    std::span<const unsigned char> view_bytes(int view) const;
    /// Returns a range of a buffer. `view` is the buffer view that names it, for the message if it is out of bounds.
    std::span<const unsigned char> buffer_bytes(int buffer, std::size_t offset, std::size_t length, int view) const;

    [[noreturn]] void fail(std::string_view problem, std::string hint = {}) const;
    /// Refuses a file that shows its meshes more often than a limit allows. `counted` is a plural noun.
    [[noreturn]] void fail_limit(std::size_t limit, std::string_view counted) const;

private:
    void check_extensions() const;
    void decompress_views();

    std::filesystem::path path_;
    tinygltf::Model model_;
};

/// tinygltf leaves extensions as JSON. These functions read that, and give a null value for whatever is not there.
const tinygltf::Value& member(const tinygltf::Value& object, std::string_view key);
double number_or(const tinygltf::Value& value, double fallback);
/// Returns the index that an object has under a key, or -1.
int index_in(const tinygltf::Value& object, const std::string& key);

template <class Item>
const tinygltf::Value& extension_of(const Item& item, const char* name) {
    static const tinygltf::Value absent;
    const auto found = item.extensions.find(name);
    return found == item.extensions.end() ? absent : found->second;
}

}  // namespace weft::gltf
