#include "assets/table/csv_reader.h"

// This follows RFC 4180, and forgives what people type by hand: blanks around a cell are dropped, and a quote that
// neither starts nor ends its cell is part of the text. It is not left to libcsv, which copies every cell and tells no
// places. Here nearly every cell is a view of the file.
namespace weft {

bool CsvReader::next_row() {
    while (at_ < text_.size()) {
        const std::size_t start = at_;
        cells_.clear();
        unescaped_.clear();
        while (read_cell()) continue;
        width_ = cells_.size();
        while (width_ > 0 && cells_[width_ - 1].empty()) --width_;
        if (quote_is_open_) width_ = cells_.size() + 1;
        if (width_ == 0) continue;
        row_start_ = start;
        return true;
    }
    return false;
}

Location CsvReader::locate(std::size_t column) const {
    CsvReader again({file_, row_start_}, separator_);
    while (again.cell_count() < column) {
        if (!again.read_cell()) return {file_, again.at_ - 1};
    }
    return again.position();
}

bool CsvReader::read_cell() {
    const std::size_t start = past_blanks(at_);
    std::size_t end = start;
    if (start < text_.size() && text_[start] == '"') {
        const std::size_t closing = find_closing_quote(start);
        quote_is_open_ = closing == std::string_view::npos;
        if (!quote_is_open_) cells_.push_back(unescape(text_.substr(start + 1, closing - start - 1)));
        end = quote_is_open_ ? text_.size() : past_blanks(closing + 1);
    } else {
        while (!ends_cell(end)) ++end;
        std::size_t length = end - start;
        while (length > 0 && is_blank(text_[start + length - 1])) --length;
        cells_.emplace_back(text_.data() + start, length);
    }
    at_ = end + 1;
    return end < text_.size() && text_[end] == separator_;
}

std::size_t CsvReader::find_closing_quote(std::size_t opening) const {
    std::size_t quote = text_.find('"', opening + 1);
    while (quote != std::string_view::npos && !ends_cell(past_blanks(quote + 1))) {
        const bool is_doubled = text_[quote + 1] == '"';
        quote = text_.find('"', quote + (is_doubled ? 2 : 1));
    }
    return quote;
}

std::string_view CsvReader::unescape(std::string_view quoted) {
    if (quoted.find('"') == std::string_view::npos) return quoted;
    std::string& text = unescaped_.emplace_back();
    for (std::size_t i = 0; i < quoted.size(); ++i) {
        text += quoted[i];
        if (quoted.substr(i).starts_with("\"\"")) ++i;
    }
    return text;
}

std::size_t CsvReader::past_blanks(std::size_t at) const {
    while (at < text_.size() && is_blank(text_[at])) ++at;
    return at;
}

bool CsvReader::ends_cell(std::size_t at) const {
    return at >= text_.size() || text_[at] == separator_ || text_[at] == '\n' || text_[at] == '\r';
}

}  // namespace weft
