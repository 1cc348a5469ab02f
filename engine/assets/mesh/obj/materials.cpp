#include "assets/mesh/obj/materials.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/image/image_file.h"
#include "assets/mesh/material_map.h"
#include "assets/mesh/obj/maps.h"
#include "assets/text/numbers.h"
#include "assets/text/statements.h"
#include "base/spelling.h"

namespace weft::obj {
namespace {

namespace fs = std::filesystem;

/// This holds the statements of one `newmtl` that Weft uses.
struct MtlDefinition {
    Location at;
    std::array<float, 3> diffuse{1, 1, 1};
    std::array<float, 3> emissive{0, 0, 0};
    std::optional<float> opacity;  ///< This is `d`, which wins over `Tr`.
    float transparency = 0;
    float shininess = -1;  ///< Negative if it is not given.
    float roughness = -1;  ///< Negative if it is not given.
    float metallic = -1;   ///< Negative if it is not given.
    MapStatement diffuse_map, emissive_map, opacity_map, roughness_map, metallic_map, normal_map, bump_map;
};

/// Missing numbers repeat the last, as "Kd 0.5" is a grey. The forms that Weft does not use change nothing.
bool read_factors(Statements& line, std::string_view keyword, std::span<float> values) {
    std::optional<float> last;
    for (float& value : values) {
        const std::string_view word = line.word();
        if (word == "spectral" || word == "xyz" || word == "-halo") return false;
        if (!word.empty() || !last) last = to_number(word);
        if (!last) throw Failure(code::bad_mesh, line.locate(word), fmt::format("'{}' needs a number here", keyword));
        value = *last;
    }
    return true;
}

void read_statement(Statements& line, const std::string& keyword, MtlDefinition& material) {
    if (keyword == "kd") read_factors(line, "Kd", material.diffuse);
    if (keyword == "ke") read_factors(line, "Ke", material.emissive);
    if (float value = 0; keyword == "d" && read_factors(line, "d", {&value, 1})) material.opacity = value;
    if (keyword == "tr") read_factors(line, "Tr", {&material.transparency, 1});
    if (keyword == "ns") read_factors(line, "Ns", {&material.shininess, 1});
    if (keyword == "pr") read_factors(line, "Pr", {&material.roughness, 1});
    if (keyword == "pm") read_factors(line, "Pm", {&material.metallic, 1});
    if (keyword == "map_kd") read_map_statement(line, material.diffuse_map);
    if (keyword == "map_ke") read_map_statement(line, material.emissive_map);
    if (keyword == "map_d") read_map_statement(line, material.opacity_map);
    if (keyword == "map_pr") read_map_statement(line, material.roughness_map);
    if (keyword == "map_pm") read_map_statement(line, material.metallic_map);
    if (keyword == "norm") read_map_statement(line, material.normal_map);
    if (keyword == "bump" || keyword == "map_bump") read_map_statement(line, material.bump_map);
}

/// `bump` is meant for heights, but Blender and others write normal maps there.
bool has_colour(const Image& image) {
    const auto [red, green, blue, alpha] = image.pixel(image.size.width / 2, image.size.height / 2);
    return std::abs(blue - red) + std::abs(blue - green) > 0.1F;
}

/// A map is multiplied by its colour, which exporters leave black when they mean the map alone.
void let_map_show(std::span<float, 3> color, const std::shared_ptr<const Image>& map) {
    if (map && std::ranges::max(color) == 0) std::ranges::fill(color, 1);
}

/// `mtllib` lists files between spaces. Exporters put spaces in a name too, bare or after a backslash.
std::vector<std::string> file_names(std::string list) {
    for (std::size_t at = 0; (at = list.find("\\ ", at)) != std::string::npos;) list.erase(at, 1);
    std::erase(list, '"');
    std::vector<std::string> names;
    for (std::string_view rest = list; !rest.empty() && !rest.starts_with('#');) {
        const std::size_t extension = ascii_lower(rest).find(".mtl ");
        names.emplace_back(rest.substr(0, extension == std::string::npos ? extension : extension + 4));
        rest = trimmed(rest.substr(names.back().size()));
    }
    return names;
}

class Library {
public:
    Library(FileReader& files, Diagnostics& warnings) : files_(files), warnings_(warnings) {}

    /// The files of one `mtllib` are places to look, so it is enough that one of them is there.
    void add_files(const Name& list, const fs::path& folder) {
        const std::vector<std::string> names = file_names(list.text);
        std::vector<Diagnostic> problems;
        for (const std::string& name : names) {
            std::shared_ptr<const SourceFile> file;
            try {
                file = files_.text(find_referenced_file(name, folder));
            } catch (const Failure& failure) {
                problems.push_back(failure.diagnostic());
            }
            if (file) add_definitions(file);
        }
        if (problems.empty() || problems.size() < names.size()) return;
        warnings_.report(code::missing_material, list.at, "the materials are left out: " + problems[0].message,
                         problems[0].hint);
        file_is_missing_ = true;
    }

    Material material(const Name& name) {
        Material material{name.text};
        if (const auto found = definitions_.find(name.text); found != definitions_.end()) {
            fill(material, found->second);
        } else if (!name.text.empty() && !file_is_missing_ && name.text != "(null)" && name.text != "None") {
            std::vector<std::string> names;
            for (const auto& entry : definitions_) names.push_back(entry.first);
            warnings_.report(code::missing_material, name.at,
                             fmt::format("no MTL file defines the material '{}'", name.text),
                             suggestion(name.text, names));
        }
        return material;
    }

private:
    void add_definitions(const std::shared_ptr<const SourceFile>& file) {
        MtlDefinition* current = nullptr;
        for (Statements line(file); line.next();) {
            const std::string keyword = ascii_lower(line.keyword());
            if (keyword == "newmtl") {
                current = &(definitions_[std::string(line.rest())] = {line.locate(line.rest())});
            } else if (current) {
                read_statement(line, keyword, *current);
            }
        }
    }

    void fill(Material& material, const MtlDefinition& source) {
        const float alpha = source.opacity.value_or(1 - source.transparency);
        material.base_color = {source.diffuse[0], source.diffuse[1], source.diffuse[2], alpha};
        material.emissive = source.emissive;
        material.metallic = std::max(source.metallic, 0.0F);
        // A Phong exponent n matches a microfacet width of sqrt(2 / (n + 2)), and that width is roughness squared.
        if (source.shininess >= 0) material.roughness = std::pow(2 / (source.shininess + 2), 0.25F);
        if (source.roughness >= 0) material.roughness = source.roughness;

        if (alpha < 1) material.alpha_mode = AlphaMode::blended;
        fill_maps(material, source);
    }

    void fill_maps(Material& material, const MtlDefinition& source) {
        const auto load = [&](const MapStatement& statement) {
            return statement.with(image(statement.file, source.at));
        };
        TextureMap& color = material.map(MaterialMap::base_color) = load(source.diffuse_map);
        material.map(MaterialMap::emissive) = load(source.emissive_map);
        let_map_show(std::span(material.base_color).first<3>(), color.image);
        let_map_show(material.emissive, material.map(MaterialMap::emissive).image);

        const bool has_normals = image(source.normal_map.file, source.at) != nullptr;
        const MapStatement& bumps = has_normals ? source.normal_map : source.bump_map;
        if (TextureMap map = load(bumps); map.image && (has_normals || has_colour(*map.image))) {
            material.map(MaterialMap::normal) = std::move(map);
            material.normal_scale = bumps.bump_multiplier;
        }

        // MTL has a file for each of these, where glTF's material has a channel.
        const auto pack = [&](const MapStatement& statement, TextureMap& into, int channel) {
            const TextureMap from = load(statement);
            if (from.image) packer_.pack(from, statement.channel, into, channel);
            return from.image != nullptr;
        };
        TextureMap& surface = material.map(MaterialMap::metallic_roughness);
        if (pack(source.opacity_map, color, 3)) material.alpha_mode = AlphaMode::blended;
        if (pack(source.roughness_map, surface, 1) && source.roughness <= 0) material.roughness = 1;
        if (pack(source.metallic_map, surface, 2) && source.metallic <= 0) material.metallic = 1;
    }

    std::shared_ptr<const Image> image(const std::string& name, const Location& at) {
        if (name.empty()) return nullptr;
        const fs::path path = find_referenced_file(name, at.file->path().parent_path());
        const auto [entry, is_new] = maps_.try_emplace(path);
        if (is_new) entry->second = load_map([&] { return decode_image(files_.bytes(path), path); }, at, warnings_);
        return entry->second;
    }

    FileReader& files_;
    Diagnostics& warnings_;
    std::map<std::string, MtlDefinition> definitions_;
    std::map<fs::path, std::shared_ptr<const Image>> maps_;
    ChannelPacker packer_;
    bool file_is_missing_ = false;  ///< Its warning then stands for all of its materials.
};

}  // namespace

std::vector<Material> read_materials(const Model& model, const fs::path& folder, FileReader& files,
                                     Diagnostics& warnings) {
    Library library(files, warnings);
    for (const Name& list : model.libraries) library.add_files(list, folder);
    std::vector<Material> materials;
    materials.reserve(model.batches.size());
    for (const Batch& batch : model.batches) materials.push_back(library.material(batch.material));
    return materials;
}

}  // namespace weft::obj
