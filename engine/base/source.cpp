#include "base/source.h"

#include <algorithm>
#include <cstring>

namespace weft {

SourceFile::SourceFile(std::filesystem::path path, std::string text)
    : path_(std::move(path)), text_(std::move(text)), line_starts_{0} {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
    // A table may have millions of lines, and strcspn is several times as quick as a look at each byte.
    for (std::size_t i = 0; i < text_.size(); ++i) {
        i += std::strcspn(&text_[i], "\r\n");
        if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) line_starts_.push_back(i + 1);
    }
}

int SourceFile::line_of(std::size_t offset) const {
    return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) - line_starts_.begin());
}

std::size_t SourceFile::line_start(int line) const {
    return line_starts_[std::clamp(line, 1, static_cast<int>(line_starts_.size())) - 1];
}

std::string_view SourceFile::line_text(int line) const {
    const std::size_t start = line_start(line);
    const bool last = line >= static_cast<int>(line_starts_.size());
    std::string_view text = std::string_view(text_).substr(start, last ? text_.size() : line_start(line + 1) - start);
    while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

MappedText::MappedText(const std::shared_ptr<const SourceFile>& file) { append(file->text(), {file, 0}); }

MappedText MappedText::generated(std::string_view text, Location cause) {
    MappedText mapped;
    mapped.append_generated(text, std::move(cause));
    return mapped;
}

void MappedText::append(std::string_view text, Location origin) {
    pieces_.push_back({text_.size(), std::move(origin), false});
    text_ += text;
}

void MappedText::append_generated(std::string_view text, Location cause) {
    pieces_.push_back({text_.size(), std::move(cause), true});
    text_ += text;
}

void MappedText::append(const MappedText& other, std::size_t offset, std::size_t count) {
    const std::string_view part = std::string_view(other.text_).substr(offset, count);
    if (part.empty()) return;
    const auto end = other.piece_at(offset + part.size() - 1) + 1;
    for (auto piece = other.piece_at(offset); piece != end; ++piece) {
        const std::size_t start = std::max(piece->start, offset);
        pieces_.push_back({text_.size() + start - offset, other.origin(start), piece->generated});
    }
    text_ += part;
}

Location MappedText::origin(std::size_t offset) const {
    if (pieces_.empty()) return {};
    const Piece& piece = *piece_at(offset);
    if (piece.generated) return piece.origin;
    return {piece.origin.file, piece.origin.offset + std::min(offset, text_.size()) - piece.start};
}

std::vector<MappedText::Piece>::const_iterator MappedText::piece_at(std::size_t offset) const {
    const auto starts_after = [](std::size_t byte, const Piece& piece) { return byte < piece.start; };
    return std::upper_bound(pieces_.begin(), pieces_.end(), offset, starts_after) - 1;
}

}  // namespace weft
