#include "cli/frame_names.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "cli/report.h"

namespace weft::cli {
namespace {

std::optional<int> frame_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < 0) return std::nullopt;
    return number;
}

/// Returns the length of the "%d", "%4d" or "%04d" that `text` starts with, or 0. "100%done" and "a%20dog" have none.
std::size_t placeholder_length(std::string_view text) {
    if (!text.starts_with('%')) return 0;
    const std::size_t d = text.find_first_not_of("0123456789", 1);
    const bool padded = text.starts_with("%0");
    if (d > (padded ? 4 : 2) || text[d] != 'd') return 0;
    const bool in_word = d + 1 < text.size() && text[d + 1] >= 'a' && text[d + 1] <= 'z';
    return padded || !in_word ? d + 1 : 0;
}

}  // namespace

FrameRange FrameRange::parse(const std::string& text) {
    const std::size_t colon = text.find(':');
    const std::string last = text.substr(colon + 1);
    const auto first = colon == 0 ? 0 : frame_number(text.substr(0, colon));
    const auto end = frame_number(last);
    if (colon == std::string::npos || !first || (!last.empty() && end <= first)) {
        fail(Exit::usage, fmt::format("--frames cannot be '{}'", text),
             "give the first frame and the one after the last, as in --frames 0:120");
    }
    return {*first, end};
}

std::optional<NumberedName> NumberedName::parse(const std::filesystem::path& name) {
    const std::string text = name.filename().string();
    std::optional<NumberedName> found;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t length = placeholder_length(std::string_view(text).substr(at));
        if (length == 0) continue;
        if (found) fail(Exit::usage, fmt::format("'{}' has two places for the frame's number", name.string()));
        found.emplace();
        found->folder_ = name.parent_path();
        found->before_ = text.substr(0, at);
        found->after_ = text.substr(at + length);
        found->digits_ = std::max(frame_number(text.substr(at + 1, length - 2)).value_or(1), 1);
    }
    return found;
}

std::filesystem::path NumberedName::of(int index) const {
    return folder_ / fmt::format("{}{:0{}}{}", before_, index, digits_, after_);
}

std::set<int> NumberedName::existing(const FrameRange& range) const {
    std::set<int> numbers;
    std::error_code error;
    std::filesystem::directory_iterator entry(folder_.empty() ? "." : folder_, error);
    for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.size() <= before_.size() + after_.size()) continue;
        // The rest of the name is left to the file system to compare, as it may ignore case.
        const auto index = frame_number(name.substr(before_.size(), name.size() - before_.size() - after_.size()));
        std::error_code ignored;
        if (index && range.contains(*index) && exists(symlink_status(of(*index), ignored))) numbers.insert(*index);
    }
    return numbers;
}

std::vector<std::filesystem::path> NumberedName::sequence() const {
    const std::set<int> numbers = existing({});
    std::vector<std::filesystem::path> files;
    for (const int number : numbers) {
        if (number != *numbers.begin() && !numbers.contains(number - 1)) {
            require({{{Severity::error, "unreadable-file",
                       fmt::format("'{}' is missing from its sequence", of(number - 1).string())}}});
        }
        files.push_back(of(number));
    }
    return files;
}

}  // namespace weft::cli
