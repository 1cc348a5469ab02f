#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// A SourceFile is a text file, kept so that messages can quote it.
class SourceFile {
public:
    /// Drops a UTF-8 byte-order mark. Line ends stay as they are.
    SourceFile(std::filesystem::path path, std::string text);

    const std::filesystem::path& path() const { return path_; }
    const std::string& text() const { return text_; }

    /// Returns the line, from 1, that holds a byte.
    int line_of(std::size_t offset) const;
    /// Returns the offset of a line's first byte. Lines past the last start where it does.
    std::size_t line_start(int line) const;
    /// Returns a line without its ending.
    std::string_view line_text(int line) const;

private:
    std::filesystem::path path_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_;
};

/// A Location is a byte of a source file, or nowhere.
struct Location {
    std::shared_ptr<const SourceFile> file;
    std::size_t offset = 0;

    explicit operator bool() const { return file != nullptr; }
    int line() const { return file ? file->line_of(offset) : 0; }
};

/// Shaders are assembled from includes, JSON strings and generated code, yet an error must point at what the author
/// wrote. A MappedText is text that remembers, for each of its bytes, the file and offset that it came from.
class MappedText {
public:
    MappedText() = default;
    /// Maps the whole of a file.
    explicit MappedText(const std::shared_ptr<const SourceFile>& file);
    /// Returns text that stands in no file, all of which is blamed on `cause`.
    static MappedText generated(std::string_view text, Location cause);

    /// Appends text that stands in a file, byte for byte, from `origin` on.
    void append(std::string_view text, Location origin);
    /// Appends `count` bytes of other text from `offset`, with their origins.
    void append(const MappedText& other, std::size_t offset = 0, std::size_t count = std::string::npos);
    /// Appends text that stands in no file. All of it is blamed on `cause`.
    void append_generated(std::string_view text, Location cause);

    const std::string& text() const { return text_; }
    Location origin(std::size_t offset) const;

private:
    struct Piece {
        std::size_t start;
        Location origin;
        bool generated;
    };
    std::vector<Piece>::const_iterator piece_at(std::size_t offset) const;

    std::string text_;
    std::vector<Piece> pieces_;
};

}  // namespace weft
