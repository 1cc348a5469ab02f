#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/source.h"

namespace weft {

/// Steps through an OBJ, MTL or .cube file: a keyword and its words to a line, which a backslash at its end continues.
class Statements {
public:
    explicit Statements(std::shared_ptr<const SourceFile> file) : file_(std::move(file)), text_(file_->text()) {}

    /// Moves to the next statement, and returns false at the end of the file.
    bool next();
    std::string_view keyword() const { return keyword_; }
    /// Takes the statement's next word, which is empty at the statement's end or at a comment.
    std::string_view word();
    /// Returns the rest of the line, for names, which may hold spaces and '#'. Only a lone '#' starts a comment.
    std::string_view rest() const;
    /// Returns the location of a view that `keyword`, `word` or `rest` returned.
    Location locate(std::string_view part) const {
        return {file_, static_cast<std::size_t>(part.data() - text_.data())};
    }

private:
    std::size_t line_end() const;
    bool is_continuation(std::size_t at) const;

    std::shared_ptr<const SourceFile> file_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::string_view keyword_;
};

/// Parses a finite number. Some exporters write their locale's decimal comma.
std::optional<float> to_number(std::string_view word);

}  // namespace weft
