#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostics.h"

namespace weft {

/// A Json is a JSON value that knows where it stands in its file.
struct Json {
    struct Member;
    using List = std::vector<Json>;
    using Object = std::vector<Member>;

    std::variant<std::monostate, bool, double, std::string, List, Object> data;
    std::uint32_t offset = 0;
    std::uint32_t length = 0;  ///< A number or string has its written length, or 0 if an importer made it.

    template <class T>
    const T* get_if() const {
        return std::get_if<T>(&data);
    }
    /// Returns null unless it is an object with that key.
    const Json* find(std::string_view key) const;
    /// Returns what a message calls its kind, such as "a number" or "a list".
    std::string_view kind_name() const;
};

struct Json::Member {
    std::string key;
    std::uint32_t offset = 0;
    Json value;
};

/// Parses JSON with comments. Reports a repeated key and keeps the first; throws a Failure on bad syntax.
/// It reads the bytes from `begin` up to `end`.
Json parse_json(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics, std::size_t begin = 0,
                std::size_t end = std::string::npos);

/// Returns the text as JSON writes it, in quotes.
std::string json_string(const std::string& text);

/// Returns a string's text, with the place of each byte, through escapes.
MappedText mapped_string(const Json& string, const std::shared_ptr<const SourceFile>& file);

}  // namespace weft
