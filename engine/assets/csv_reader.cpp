#include "assets/csv_reader.h"

#include <algorithm>
#include <cstring>
#include <new>

#include <csv.h>

namespace weft {

void CsvReader::FreeParser::operator()(csv_parser* parser) const {
    csv_free(parser);
    delete parser;
}

CsvReader::CsvReader(Location start, char separator)
    : file_(std::move(start.file)), parser_(new csv_parser), separator_(separator), at_(start.offset) {
    csv_init(parser_.get(), CSV_REPALL_NL);
    csv_set_delim(parser_.get(), separator);
    constexpr std::size_t cell_buffer_step = 1 << 16;  // It grows by steps, and an open quote makes one cell of a file.
    csv_set_blk_size(parser_.get(), cell_buffer_step);
}

bool CsvReader::next_row() {
    for (std::size_t start = at_; read_record(); start = at_) {
        if (width_ == 0) continue;
        row_start_ = start;
        return true;
    }
    return false;
}

Location CsvReader::locate(std::size_t column) const {
    CsvReader again({file_, row_start_}, separator_);
    while (again.cell_count() < column && !again.row_ended_ && again.at_ < file_->text().size()) again.parse(1);
    return {file_, again.row_ended_ ? again.at_ - 1 : again.at_};
}

bool CsvReader::read_record() {
    const std::string_view rest = std::string_view(file_->text()).substr(std::min(at_, file_->text().size()));
    if (rest.empty()) return false;
    cells_.clear();
    const std::size_t length = std::strcspn(rest.data(), "\r\n");
    if (split(rest.substr(0, length))) {
        at_ += length + (rest.substr(length).starts_with("\r\n") ? 2 : 1);
    } else {
        parse_record();
    }
    width_ = cells_.size();
    while (width_ > 0 && cells_[width_ - 1].empty()) --width_;
    if (quote_is_open_) width_ = cells_.size() + 1;
    return true;
}

/// Most rows need no copy, which halves the time that a table takes. False for one whose quotes need libcsv.
bool CsvReader::split(std::string_view line) {
    const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t quote = line.substr(start).starts_with('"') ? line.find('"', start + 1) : start;
        std::string_view cell = line.substr(start, line.find(separator_, quote) - start);
        start += cell.size() + 1;
        while (!cell.empty() && is_blank(cell.front())) cell.remove_prefix(1);
        while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
        if (cell.starts_with('"')) {
            if (cell.find('"', 1) != cell.size() - 1) return false;
            cell = cell.substr(1, cell.size() - 2);
        }
        cells_.emplace_back(cell.data(), cell.size());
    }
    return true;
}

/// libcsv tells no places, so it is given a line at a time.
void CsvReader::parse_record() {
    const std::string& text = file_->text();
    cells_.clear();
    unquoted_.clear();
    row_ended_ = false;
    while (!row_ended_ && at_ < text.size()) parse(std::min(std::strcspn(&text[at_], "\r\n") + 1, text.size() - at_));
    if (row_ended_) return;
    csv_set_opts(parser_.get(), CSV_STRICT | CSV_STRICT_FINI);
    quote_is_open_ = csv_fini(parser_.get(), on_cell, on_row_end, this) != 0;
}

void CsvReader::parse(std::size_t bytes) {
    if (csv_parse(parser_.get(), &file_->text()[at_], bytes, on_cell, on_row_end, this) != bytes)
        throw std::bad_alloc();
    at_ += bytes;
}

void CsvReader::on_cell(void* text, std::size_t size, void* reader) {
    auto& self = *static_cast<CsvReader*>(reader);
    self.cells_.emplace_back(self.unquoted_.emplace_back(static_cast<const char*>(text), size));
}

void CsvReader::on_row_end(int /*terminator*/, void* reader) { static_cast<CsvReader*>(reader)->row_ended_ = true; }

}  // namespace weft
