#include "graph/read/json.h"

#include <bit>
#include <unordered_set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "graph/codes.h"

namespace weft {
namespace {

/// Builds the tree from the parser's events. The parser tells no positions, so a cursor follows it token by token.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    TreeBuilder(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics, std::size_t begin,
                std::size_t end)
        : file_(file),
          text_(std::string_view(file->text()).substr(0, end)),
          diagnostics_(diagnostics),
          begin_(begin),
          cursor_(begin) {}

    Json take() { return std::move(root_); }

    bool null() override { return add(next_token()); }
    bool boolean(bool value) override { return add_leaf(value); }
    bool number_integer(number_integer_t value) override { return add_leaf(static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add_leaf(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t&) override { return add_leaf(value); }
    bool string(string_t& value) override { return add_leaf(value); }
    bool binary(binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(Json::List{}); }
    bool start_object(std::size_t) override { return open(Json::Object{}); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override {
        std::get<Json::Object>(open_.back().data).push_back({key, next_token().offset});
        return true;
    }

    bool end_object() override {
        drop_repeated_keys(std::get<Json::Object>(open_.back().data));
        return close();
    }

    bool parse_error(std::size_t position, const std::string&, const nlohmann::json::exception& error) override {
        position += begin_;
        const std::size_t previous_end = cursor_;
        skip_to_token();
        const std::string_view gap = text_.substr(previous_end, cursor_ - previous_end);
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash != std::string_view::npos ? dash + 3 : cause.find(']') + 2);
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t at = cause.starts_with("invalid string") ? position - 1 : std::min(cursor_, position - 1);
        throw Failure(code::json_syntax, {file_, at}, fmt::format("invalid JSON: {}", cause), syntax_hint(cause, gap));
    }

private:
    std::string syntax_hint(std::string_view cause, std::string_view gap) const {
        const char next = cursor_ < text_.size() ? text_[cursor_] : '\0';
        const bool separated = gap.find_first_of(",:") != std::string_view::npos;
        if (cursor_ >= text_.size()) return open_.empty() ? "the file is empty" : "a '}' or ']' is missing";
        if (cause.find("after backslash") != std::string_view::npos) return "write a backslash as \\\\, or use /";
        if (cause.find("UTF-8") != std::string_view::npos) return "save the file as UTF-8";
        if (cause.starts_with("invalid string")) return "end the string on its line, and write a tab as \\t";
        if (next == '}' || next == ']') return gap.find(',') != std::string_view::npos ? "remove the last comma" : "";
        if (cause.starts_with("invalid literal")) return "keys, names and expressions need straight double quotes";
        if (cause.ends_with("expected ':'") || open_.empty() || separated) return "";
        return "a comma may be missing before this";
    }

    void skip_to_token() {
        const auto skip_past = [this](std::size_t found, std::size_t length) {
            cursor_ = found == std::string_view::npos ? text_.size() : found + length;
        };
        while (true) {
            skip_past(text_.find_first_not_of(" \t\r\n,:", cursor_), 0);
            const std::string_view rest = text_.substr(cursor_);
            if (rest.starts_with("//")) {
                skip_past(text_.find_first_of("\r\n", cursor_), 1);
            } else if (rest.starts_with("/*")) {
                skip_past(text_.find("*/", cursor_ + 2), 2);
            } else {
                return;
            }
        }
    }

    /// Steps over the token that the parser has just accepted, and returns a null with its place.
    Json next_token() {
        skip_to_token();
        const std::size_t start = cursor_++;
        if (text_[start] == '"') {
            while (text_[cursor_] != '"') cursor_ += text_[cursor_] == '\\' ? 2 : 1;
            ++cursor_;
        } else if (std::string_view("[]{}").find(text_[start]) == std::string_view::npos) {
            cursor_ = std::min(text_.find_first_of(" \t\r\n,:[]{}/\"", cursor_), text_.size());
        }
        return {{}, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(cursor_ - start)};
    }

    template <class T>
    bool add_leaf(const T& value) {
        Json leaf = next_token();
        leaf.data.emplace<T>(value);
        return add(std::move(leaf));
    }

    bool add(Json value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (auto* list = std::get_if<Json::List>(&open_.back().data)) {
            list->push_back(std::move(value));
        } else {
            std::get<Json::Object>(open_.back().data).back().value = std::move(value);
        }
        return true;
    }

    template <class Container>
    bool open(Container empty) {
        open_.push_back(next_token());
        open_.back().data = std::move(empty);
        if (open_.size() > limits::nesting) {
            throw Failure(code::limit, {file_, open_.back().offset},
                          fmt::format("JSON is nested deeper than the limit of {}", limits::nesting));
        }
        return true;
    }

    bool close() {
        next_token();
        Json finished = std::move(open_.back());
        open_.pop_back();
        return add(std::move(finished));
    }

    void drop_repeated_keys(Json::Object& members) {
        std::unordered_set<std::string> seen;
        std::erase_if(members, [&](const Json::Member& member) {
            if (seen.insert(member.key).second) return false;
            diagnostics_.report(code::repeated_key, {file_, member.offset},
                                fmt::format("the key '{}' is repeated", member.key), "keep one of the two");
            return true;
        });
    }

    std::shared_ptr<const SourceFile> file_;
    std::string_view text_;
    Diagnostics& diagnostics_;
    std::size_t begin_;
    std::size_t cursor_;
    std::vector<Json> open_;
    Json root_;
};

}  // namespace

const Json* Json::find(std::string_view key) const {
    if (const auto* members = get_if<Object>()) {
        for (const Member& member : *members) {
            if (member.key == key) return &member.value;
        }
    }
    return nullptr;
}

std::string_view Json::kind_name() const {
    constexpr std::string_view names[] = {"null", "a boolean", "a number", "a string", "a list", "an object"};
    return names[data.index()];
}

Json parse_json(const std::shared_ptr<const SourceFile>& file, Diagnostics& diagnostics, std::size_t begin,
                std::size_t end) {
    TreeBuilder builder(file, diagnostics, begin, end);
    nlohmann::json::sax_parse(std::string_view(file->text()).substr(begin, end - begin), &builder,
                              nlohmann::json::input_format_t::json, /*strict=*/true,
                              /*ignore_comments=*/true);
    return builder.take();
}

std::string json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

MappedText mapped_string(const Json& string, const std::shared_ptr<const SourceFile>& file) {
    std::string_view rest = std::get<std::string>(string.data);
    std::size_t offset = string.offset + 1;
    MappedText mapped;
    if (string.length == 0) {
        mapped.append_generated(rest, {file, string.offset});
        return mapped;
    }
    mapped.append("", {file, offset});
    while (!rest.empty()) {
        const std::string_view written = std::string_view(file->text()).substr(offset);
        std::size_t length = std::min(written.substr(0, rest.size()).find('\\'), rest.size());
        std::size_t written_length = length;
        if (length == 0) {
            // An escape gives one character; one of four bytes is written as a pair of \u escapes.
            length = std::max(std::countl_one(static_cast<unsigned char>(rest.front())), 1);
            written_length = written[1] != 'u' ? 2 : length == 4 ? 12 : 6;
        }
        mapped.append(rest.substr(0, length), {file, offset});
        rest.remove_prefix(length);
        offset += written_length;
    }
    return mapped;
}

}  // namespace weft
