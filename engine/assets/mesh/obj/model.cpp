#include "assets/mesh/obj/model.h"

#include <algorithm>
#include <charconv>
#include <map>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "assets/codes.h"
#include "assets/mesh/polygon.h"
#include "assets/text/statements.h"

// This is not left to tinyobjloader, which takes a bad number for 0, breaks faces of over 255 corners, cuts a
// material's name at a space, drops lines at a group, and gives no place for a bad index.
namespace weft::obj {
namespace {

/// Reads from `least` to all of `values`, and returns how many there were.
std::size_t read_numbers(Statements& line, std::span<float> values, std::size_t least) {
    for (std::size_t count = 0; count < values.size(); ++count) {
        const std::string_view word = line.word();
        if (word.empty() && count >= least) return count;
        const std::optional<float> value = to_number(word);
        if (!value) {
            throw Failure(code::bad_mesh, line.locate(word),
                          word.empty() ? fmt::format("'{}' needs {} numbers, but has {}", line.keyword(), least, count)
                                       : fmt::format("'{:.40}' is not a number", word));
        }
        values[count] = *value;
    }
    return values.size();
}

void read_position(Statements& line, Model& model) {
    std::array<float, 7> values{0, 0, 0, 1, 1, 1, 1};
    const bool has_color = read_numbers(line, values, 3) >= 6;
    model.positions.emplace_back(values[0], values[1], values[2]);
    if (!has_color) return;
    model.colors.resize(model.positions.size(), glm::vec4(1));
    model.colors.back() = {values[3], values[4], values[5], values[6]};
}

/// Exporters write "nan" or "-1.#IND" for the normal or texture coordinates of a face with no area.
bool has_nan(const Statements& line) {
    const std::string_view text = line.rest();
    return text.substr(0, text.find(" #")).find_first_of("nN") != std::string_view::npos;
}

/// A normal that must be computed later is returned as zero.
glm::vec3 read_normal(Statements& line) {
    if (has_nan(line)) return {};
    std::array<float, 3> values{};
    read_numbers(line, values, 3);
    return direction_or({values[0], values[1], values[2]}, {});
}

/// Scanners write colours from 0 to 255.
void scale_byte_colors(std::vector<glm::vec4>& colors) {
    const auto is_whole = [](const glm::vec4& color) { return color == glm::floor(color); };
    const auto is_bright = [](const glm::vec4& color) { return std::max({color.r, color.g, color.b}) > 1; };
    if (!std::ranges::all_of(colors, is_whole) || !std::ranges::any_of(colors, is_bright)) return;
    for (glm::vec4& color : colors) color /= glm::vec4(255, 255, 255, color.a > 1 ? 255 : 1);
}

void read_vertices(Statements line, Model& model) {
    while (line.next()) {
        if (line.keyword() == "v") {
            read_position(line, model);
        } else if (line.keyword() == "vn") {
            model.normals.push_back(read_normal(line));
        } else if (line.keyword() == "vt") {
            std::array<float, 2> values{};
            if (!has_nan(line)) read_numbers(line, values, 1);
            model.texcoords.emplace_back(values[0], values[1]);
        }
    }
    scale_byte_colors(model.colors);
    if (!model.colors.empty()) model.colors.resize(model.positions.size(), glm::vec4(1));
}

/// Reads faces, lines and points, once all the vertices that they may name are known.
class ElementReader {
public:
    ElementReader(Statements line, Model& model) : line_(std::move(line)), model_(model) {}

    void read() {
        while (line_.next()) {
            const std::string_view keyword = line_.keyword();
            if (keyword == "v") ++positions_so_far_;
            if (keyword == "vt") ++texcoords_so_far_;
            if (keyword == "vn") ++normals_so_far_;
            if (keyword == "f") read_face();
            if (keyword == "l") read_line();
            if (keyword == "p") read_points();
            if (keyword == "s") read_smoothing_group();
            if (keyword == "usemtl") material_ = name();
            if (keyword == "mtllib") model_.libraries.push_back(name());
        }
    }

private:
    Name name() const { return {std::string(line_.rest()), line_.locate(line_.rest())}; }

    std::vector<Corner>& batch(Primitive primitive) {
        const auto [entry, is_new] = batches_.try_emplace({material_.text, primitive}, model_.batches.size());
        if (is_new) model_.batches.push_back({material_, primitive});
        return model_.batches[entry->second].corners;
    }

    /// Indices count from 1, or back from the latest.
    std::uint32_t index(std::string_view text, std::size_t so_far, std::size_t total, std::string_view kind) const {
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size()) {
            throw Failure(code::bad_mesh, line_.locate(text),
                          fmt::format("'{:.40}' is not the index of a {}", text, kind));
        }
        const std::int64_t found = number < 0 ? static_cast<std::int64_t>(so_far) + number : number - 1;
        if (found < 0 || found >= static_cast<std::int64_t>(total)) {
            throw Failure(code::bad_mesh, line_.locate(text),
                          fmt::format("there is no {} {}: the file has {}{}", kind, number, number < 0 ? so_far : total,
                                      number < 0 ? " so far" : ""),
                          number == 0 ? "OBJ counts from 1" : "");
        }
        return static_cast<std::uint32_t>(found);
    }

    /// Parses "position", "position/texcoord", "position//normal" or "position/texcoord/normal".
    Corner corner(std::string_view word) const {
        const auto take_field = [&word] {
            const std::string_view field = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(field.size() + 1, word.size()));
            return field;
        };
        Corner corner{index(take_field(), positions_so_far_, model_.positions.size(), "vertex")};
        // Some exporters write these two indices even when they leave out the lists.
        if (const std::string_view field = take_field(); !field.empty() && !model_.texcoords.empty()) {
            corner.texcoord = index(field, texcoords_so_far_, model_.texcoords.size(), "texture coordinate");
        }
        if (!word.empty() && !model_.normals.empty()) {
            const std::uint32_t normal = index(word, normals_so_far_, model_.normals.size(), "normal");
            if (model_.normals[normal] != glm::vec3(0)) corner.normal = normal;
        }
        return corner;
    }

    void read_corners(std::size_t least) {
        corners_.clear();
        for (auto word = line_.word(); !word.empty(); word = line_.word()) corners_.push_back(corner(word));
        if (corners_.size() >= least) return;
        throw Failure(
            code::bad_mesh, line_.locate(line_.keyword()),
            fmt::format("'{}' needs at least {} vertices, but has {}", line_.keyword(), least, corners_.size()));
    }

    void read_face() {
        read_corners(3);
        // A face in no smoothing group is a group of its own.
        const std::int64_t smoothing = smoothing_group_ != 0 ? smoothing_group_ : -++flat_faces_;
        outline_.clear();
        for (Corner& corner : corners_) {
            if (corner.normal == Corner::none) corner.smoothing = smoothing;
            outline_.push_back(model_.positions[corner.position]);
        }
        std::vector<Corner>& triangles = batch(Primitive::triangles);
        for (const Triangle& triangle : triangulate(outline_)) {
            for (const std::uint32_t i : triangle) triangles.push_back(corners_[i]);
        }
    }

    void read_line() {
        read_corners(2);
        std::vector<Corner>& lines = batch(Primitive::lines);
        for (std::size_t i = 1; i < corners_.size(); ++i) lines.insert(lines.end(), {corners_[i - 1], corners_[i]});
    }

    void read_points() {
        read_corners(1);
        std::vector<Corner>& points = batch(Primitive::points);
        points.insert(points.end(), corners_.begin(), corners_.end());
    }

    void read_smoothing_group() {
        const std::string_view word = line_.word();
        smoothing_group_ = word == "on" ? 1 : 0;
        std::from_chars(word.data(), word.data() + word.size(), smoothing_group_);
    }

    Statements line_;
    Model& model_;
    std::size_t positions_so_far_ = 0;
    std::size_t texcoords_so_far_ = 0;
    std::size_t normals_so_far_ = 0;
    Name material_;
    std::uint32_t smoothing_group_ = 0;
    std::int64_t flat_faces_ = 0;
    std::map<std::pair<std::string, Primitive>, std::size_t> batches_;
    std::vector<Corner> corners_;
    std::vector<glm::vec3> outline_;
};

/// A file of vertices alone is a point cloud.
Batch every_vertex(const Model& model) {
    Batch cloud{.primitive = Primitive::points};
    const bool has_normals = model.normals.size() == model.positions.size();
    for (std::uint32_t i = 0; i < model.positions.size(); ++i) {
        cloud.corners.push_back({.position = i, .normal = has_normals ? i : Corner::none});
    }
    return cloud;
}

}  // namespace

Model parse_model(const std::shared_ptr<const SourceFile>& file) {
    Model model;
    read_vertices(Statements(file), model);
    ElementReader(Statements(file), model).read();
    if (model.batches.empty() && !model.positions.empty()) model.batches.push_back(every_vertex(model));
    return model;
}

}  // namespace weft::obj
