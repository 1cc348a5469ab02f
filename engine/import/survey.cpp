#include "import/survey.h"

#include <algorithm>

#include "shader/source/declarations.h"
#include "shader/source/preprocess.h"

namespace weft {

Opening read_opening(std::string_view text) {
    Opening opening;
    while (true) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        std::size_t length = 0;
        if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size() - 2) + 2;
            opening.comments.push_back(text.substr(0, length));
        } else if (text.starts_with("//") || text.starts_with('#')) {
            length = std::min(text.find_first_of("\r\n"), text.size());
        } else {
            opening.is_json = text.starts_with('{') || text.starts_with('[');
            return opening;
        }
        text.remove_prefix(length);
    }
}

Survey survey_glsl(const MappedText& text, const std::filesystem::path& folder) {
    Survey survey;
    glsl::TokenStore store;
    FileReader files;
    Diagnostics ignored;
    try {
        const glsl::Unit unit = glsl::preprocess({Stage::fragment, text, folder}, store, files, ignored);
        for (const glsl::Token& token : unit.tokens) {
            if (token.is_identifier()) survey.words.try_emplace(std::string(token.text), token.at());
        }
        for (const glsl::Declaration& declaration : glsl::find_declarations(unit.tokens)) {
            if (declaration.global) survey.globals.emplace(declaration.name);
        }
        survey.has_version = unit.version.number != glsl::GlslVersion{}.number;
    } catch (const Failure&) {
        return {};
    }
    return survey;
}

bool is_glsl_name(std::string_view name) {
    return !name.empty() && (name[0] < '0' || name[0] > '9') && std::ranges::all_of(name, glsl::is_word_character);
}

}  // namespace weft
