#include "shader/messages/compiler_log.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "shader/source/tokens.h"

namespace weft {
namespace {

using glsl::is_word_character;

constexpr std::size_t npos = std::string_view::npos;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

/// Takes a prefix of the given form, in which `#` is a number. Returns its numbers; or none, and takes nothing.
std::optional<std::vector<int>> take(std::string_view& text, std::string_view form) {
    std::string_view rest = text;
    std::vector<int> numbers;
    for (const char expected : form) {
        if (expected == '#') {
            const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), numbers.emplace_back());
            if (error != std::errc()) return std::nullopt;
            rest.remove_prefix(end - rest.data());
        } else if (rest.starts_with(expected)) {
            rest.remove_prefix(1);
        } else {
            return std::nullopt;
        }
    }
    text = rest;
    return numbers;
}

std::string first_quoted(std::string_view message) {
    const std::size_t open = message.find_first_of("'`\"");
    const std::size_t close = open == npos ? npos : message.find_first_of("'\"", open + 1);
    return close == npos ? "" : std::string(message.substr(open + 1, close - open - 1));
}

std::optional<LogEntry> read_line(std::string_view line) {
    if (take(line, "ERROR: # compilation errors") || line.find("compilation terminated") != npos) return std::nullopt;
    for (const std::string_view form : {"ERROR: #:#:", "#:#(#): error:", "#:#(#): preprocessor error:",
                                        "#(#) : error C#:", "#(#) : fatal error C#:", "ERROR:", "error:"}) {
        const auto numbers = take(line, form);
        if (!numbers) continue;
        LogEntry entry{.token = first_quoted(line), .message = std::string(trimmed(line))};
        if (!numbers->empty()) entry.line = (*numbers)[1];
        if (form.starts_with("#:#(#)")) entry.column = (*numbers)[2];
        return entry;
    }
    return std::nullopt;
}

/// Compilers count columns in different ways, so the word that one quotes is the better guide.
std::size_t offset_in_line(const LogEntry& entry, std::string_view line) {
    const std::string& word = entry.token;
    for (std::size_t at = word.empty() ? npos : line.find(word); at != npos; at = line.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        const bool inside_word =
            (at > 0 && is_word_character(line[at - 1])) || (end < line.size() && is_word_character(line[end]));
        if (!inside_word || !is_word_character(word[0])) return at;
    }
    const std::size_t first = std::min(line.find_first_not_of(" \t"), line.size());
    return std::clamp<std::size_t>(std::max(entry.column, 1) - 1, first, line.size());
}

}  // namespace

std::vector<LogEntry> read_compiler_log(std::string_view log) {
    std::vector<LogEntry> entries;
    for (bool in_error = false; !log.empty();) {
        const std::string_view line = log.substr(0, log.find('\n'));
        log.remove_prefix(std::min(line.size() + 1, log.size()));
        if (auto entry = read_line(line)) {
            entries.push_back(std::move(*entry));
            in_error = true;
        } else if (in_error && (line.starts_with("  ") || line.starts_with("GL_"))) {
            // glslang names the functions and extensions that it means on lines of their own.
            entries.back().message.append(" ").append(trimmed(line));
        } else {
            in_error = false;
        }
    }
    return entries;
}

void report_compiler_log(std::string_view log, const MappedText& glsl, DiagnosticCode code, Diagnostics& diagnostics) {
    const std::vector<LogEntry> entries = read_compiler_log(log);
    if (entries.empty()) {
        const std::string_view reason = trimmed(log);
        diagnostics.report(code, glsl.origin(0), reason.empty() ? "the shader does not compile" : std::string(reason));
    }
    const SourceFile lines({}, glsl.text());
    for (const LogEntry& entry : entries) {
        const int line = std::max(entry.line, 1);
        const std::size_t offset = lines.line_start(line) + offset_in_line(entry, lines.line_text(line));
        diagnostics.report(code, glsl.origin(offset), entry.message);
    }
}

}  // namespace weft
