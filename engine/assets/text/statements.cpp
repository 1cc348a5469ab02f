#include "assets/text/statements.h"

#include <cmath>
#include <limits>

#include "assets/text/numbers.h"

namespace weft {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }
bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

bool Statements::next() {
    if (!keyword_.empty()) {
        for (at_ = line_end(); is_continuation(at_ - 1) && at_ < text_.size(); at_ = line_end()) {
            at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
        }
    }
    for (; at_ < text_.size(); at_ = line_end() + 1) {
        keyword_ = word();
        if (!keyword_.empty()) return true;
    }
    return false;
}

std::string_view Statements::word() {
    for (; at_ < text_.size() && (is_blank(text_[at_]) || is_continuation(at_)); ++at_) {
        if (text_[at_] == '\\') at_ += text_.substr(at_ + 1).starts_with("\r\n") ? 2 : 1;
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_blank(text_[at_]) && !ends_line(text_[at_]) && text_[at_] != '#' &&
           !is_continuation(at_))
        ++at_;
    return text_.substr(start, at_ - start);
}

std::string_view Statements::rest() const {
    const std::string_view line = text_.substr(at_, line_end() - at_);
    return trimmed(line.substr(0, line.find(" # ")));
}

std::size_t Statements::line_end() const {
    std::size_t end = at_;
    while (end < text_.size() && !ends_line(text_[end])) ++end;
    return end;
}

bool Statements::is_continuation(std::size_t at) const {
    return text_[at] == '\\' && at + 1 < text_.size() && ends_line(text_[at + 1]);
}

std::optional<float> to_number(std::string_view word) {
    std::optional<double> value = plain_number(word);
    if (!value) value = plain_number(word, ',');
    if (!value || std::abs(*value) > std::numeric_limits<float>::max()) return std::nullopt;
    return static_cast<float>(*value);
}

}  // namespace weft
