#pragma once

#include <optional>
#include <span>

#include "graph/read/json.h"

namespace weft {

/// Reads another program's JSON, as loosely as it is written in practice: keys in any letter case, null for a value
/// that is left out, and numbers, booleans and strings in place of each other. What cannot be meant is a Failure.
class Fields {
public:
    Fields(std::shared_ptr<const SourceFile> file, DiagnosticCode code) : file_(std::move(file)), code_(code) {}

    Location at(const Json& json) const { return {file_, json.offset}; }
    [[noreturn]] void fail(const Json& json, std::string message, std::string hint = {}) const;

    /// Returns null if it is left out.
    const Json* find(const Json& object, std::string_view key) const;
    const Json& require(const Json& object, std::string_view key) const;

    std::string text(const Json& json) const;
    double number(const Json& json) const;

    /// Each of these is empty or false if the key is left out.
    std::string text(const Json& object, std::string_view key) const;
    bool flag(const Json& object, std::string_view key) const;
    std::span<const Json> list(const Json& object, std::string_view key) const;
    /// Returns a list of numbers, or one alone.
    std::vector<double> numbers(const Json& object, std::string_view key) const;

private:
    [[noreturn]] void fail_kind(const Json& json, std::string_view wanted) const;

    std::shared_ptr<const SourceFile> file_;
    DiagnosticCode code_;
};

}  // namespace weft
