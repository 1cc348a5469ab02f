#include "graph/read/hints.h"

#include <algorithm>
#include <filesystem>

#include "graph/read/list_hints.h"
#include "graph/read/synonyms.h"
#include "graph/read/syntax.h"

namespace weft::syntax {
namespace {

/// Returns JSON as a hint quotes it. Lists, objects and long strings are left to the imagination.
std::string quoted_json(const Json& json, const Reading& reading) {
    if (const auto* truth = json.get_if<bool>()) return *truth ? "true" : "false";
    if (json.get_if<Json::List>()) return "[...]";
    if (json.get_if<Json::Object>()) return "{ ... }";
    return json.length > 0 && json.length < 80 ? std::string(reading.file->text().substr(json.offset, json.length))
                                               : "...";
}

/// Does as `fits` does, but holds a word to the schema's words.
bool suits(const Schema& schema, const Json& json) {
    const auto* word = json.get_if<std::string>();
    if (word && schema.kind == Schema::Kind::word) return std::ranges::count(schema.words, *word) > 0;
    return fits(schema, json);
}

/// Returns the record that a schema is, or is one form of.
const Schema* record_in(const Schema& schema) {
    if (schema.kind == Schema::Kind::record) return &schema;
    if (schema.kind != Schema::Kind::any_of) return nullptr;
    for (const Schema::Ptr& part : schema.parts) {
        if (const Schema* record = record_in(*part)) return record;
    }
    return nullptr;
}

std::string inputs_hint(const Json& json) {
    const auto* list = json.get_if<Json::List>();
    const auto* name = (list && !list->empty() ? list->front() : json).get_if<std::string>();
    return fmt::format(R"(give the name of each sampler, and what it reads: "inputs": {{ "source": {} }})",
                       json_string(name ? *name : "scene"));
}

std::string depth_hint(std::string_view key, const Json& json) {
    const auto* name = json.get_if<std::string>();
    return fmt::format(R"("{0}" holds the test's settings. For the test itself, write "depth_stencil": {1}, )"
                       R"(with "attachments": {{ {1}: {{ "format": "{2}" }} }})",
                       key, json_string(name ? *name : "z"), key == "depth" ? "depth24" : "depth24_stencil8");
}

std::string param_hint(const Json& json, const std::string& written) {
    const auto* list = json.get_if<Json::List>();
    const std::string type = json.get_if<bool>()          ? "bool"
                             : json.get_if<std::string>() ? "color"
                             : list ? fmt::format("vec{}", std::clamp<std::size_t>(list->size(), 2, 4))
                                    : "float";
    const auto* text = json.get_if<std::string>();
    const auto color = text ? as_list(*text) : written;
    if (!color) return R"(write it as { "type": "float", "default": 1 })";
    return fmt::format(R"(write it as {{ "type": "{}", "default": {} }})", type, *color);
}

/// Finds a "shader" or a "program" that holds the shaders of several stages.
bool lists_stages(const Json::Member& member) {
    const bool has_several = member.value.get_if<Json::List>() || member.value.get_if<Json::Object>();
    return has_several && !member.value.find("source") && is_listed(plain_word(member.key), "shader shaders program");
}

std::string words_of(const Schema& schema) {
    if (!schema.words.empty()) return "expected " + quoted_list(schema.words);
    return schema.kind == Schema::Kind::any_of ? words_of(*schema.parts.front()) : "";
}

}  // namespace

std::optional<std::string> meant_key(const Json::Member& member, std::span<const std::string> absent) {
    if (lists_stages(member)) return std::nullopt;
    // What "shader" stands for shows in the name of its file.
    const auto* file = member.value.get_if<std::string>();
    if (file && meant_word(member.key, std::vector<std::string>{"fragment"}) && !member.key.starts_with("frag")) {
        const std::string extension = std::filesystem::path(*file).extension().string();
        const bool is_graph = extension == ".json" || (extension.empty() && file->starts_with("std/"));
        const std::vector<std::string> stages{"vertex", "geometry", "compute", "tess_control", "tess_evaluation"};
        auto key = is_graph ? "use" : extension.size() > 2 ? meant_word(extension.substr(1), stages) : std::nullopt;
        if (key && std::ranges::count(absent, *key) > 0) return key;
        if (is_graph && std::ranges::count(absent, "fragment") > 0) return std::nullopt;
    }
    return meant_word(member.key, absent);
}

std::string unknown_key_hint(const Json::Member& member, std::span<const std::string> absent) {
    const auto meant = meant_key(member, absent);
    if (lists_stages(member)) return R"(give each stage a key of the pass: "vertex": "my.vert", "fragment": "my.frag")";
    if (meant == "size" && member.value.get_if<double>()) return R"(give both sides in 'size': [width, height])";
    return meant ? fmt::format("did you mean '{}'?", *meant) : suggestion(member.key, absent);
}

std::string wrong_type_hint(const Schema& schema, std::string_view key, const Json& json, const Reading& reading) {
    const std::string written = quoted_json(json, reading);
    if (key == "inputs") return inputs_hint(json);
    if (json.get_if<std::string>() && (fits(schema, {0.0}) || fits(schema, {true})))
        return "write it without quotes: it cannot be an expression";
    if (json.find("r") || json.find("x")) return "write a colour or a vector as a list, such as [1, 0.5, 0]";
    if (schema.kind == Schema::Kind::map) return R"(write an object with a key for each name: { "name": ... })";
    if (schema.kind == Schema::Kind::list && fits(*schema.parts.front(), json))
        return fmt::format("put it in a list: [{}]", written);
    if (std::string words = words_of(schema); !words.empty()) return words;

    const Schema* record = record_in(schema);
    if (!record || json.get_if<std::monostate>()) return "";
    if (record->name == "param") return param_hint(json, written);
    const auto first = record->keys.begin();
    if ((key == "depth" || key == "stencil") && !suits(*first->schema, json)) return depth_hint(key, json);
    if (json.get_if<bool>() || !suits(*first->schema, json) || first->name == "name" || first->name == "version")
        return "";
    const auto* text = json.get_if<std::string>();
    return fmt::format(R"(write it as {{ "{}": {} }})", first->name,
                       text && key == "clear" ? as_list(*text).value_or(written) : written);
}

std::string undeclared_hint(std::string_view kind, const std::string& name, std::span<const std::string> known) {
    const bool is_read = kind == "texture or attachment";
    const std::string quoted = json_string(name);
    const std::filesystem::path file(name);
    if ((is_read || kind == "mesh") && file.has_extension()) {
        return fmt::format(R"(declare the file in "{0}": {{ {1}: {2} }}, and write {1} here)",
                           is_read ? "textures" : "meshes", json_string(file.stem().string()),
                           is_read ? quoted : R"({ "file": )" + quoted + " }");
    }
    if (closest_spelling(name, known)) return "";
    std::string fix;
    if (const auto color = as_list(name); color && kind == "attachment")
        return R"("color" names the attachment to draw to. To fill that, write "clear": { "color": )" + *color + " }";
    if (kind == "attachment" &&
        is_listed(plain_word(name), "screen backbuffer display window canvas swapchain default"))
        return "the graph's result is called 'output'";
    if (kind == "attachment") fix = fmt::format(R"("attachments": {{ {}: {{}} }})", quoted);
    if (kind == "mesh") {
        const std::vector<std::string> shapes{"box", "sphere", "quad", "torus", "disc"};
        fix =
            fmt::format(R"("meshes": {{ {}: {{ "shape": "{}" }} }})", quoted, meant_word(name, shapes).value_or("box"));
    }
    if (kind == "camera") fix = fmt::format(R"("cameras": {{ {}: {{ "position": [0, 0, 3] }} }})", quoted);
    if (is_read) {
        fix = fmt::format(R"("attachments": {{ {0}: {{}} }} if a pass draws it, or in "textures": {{ {0}: "FILE" }})",
                          quoted);
    }
    if (fix.empty()) return "";
    return fmt::format("declare it in {}{}", fix, known.empty() ? "" : "; or else use " + quoted_list(known));
}

}  // namespace weft::syntax
