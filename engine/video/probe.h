#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "platform/process.h"

/// These ask ffprobe about a file, and read its answers.
namespace weft::video {

using Json = nlohmann::json;

/// Returns what ffprobe prints when it is given `options` and the file. It throws a Failure if ffprobe fails.
std::string probe_text(const std::filesystem::path& file, const Arguments& options);
Json probe(const std::filesystem::path& file, Arguments options);

/// Reads "1.5", "30000/1001" or "16:9". It returns nothing if the key is missing, which "0/0" also means.
std::optional<double> quantity(const Json& object, const char* key);

/// Returns a tag of a stream, a chapter or a file, or else an empty string. `name` is in lower case.
std::string tag_of(const Json& object, std::string_view name);

bool is_among(std::string_view name, std::initializer_list<std::string_view> names);

}  // namespace weft::video
