#include "shader/source/declarations.h"

#include <unordered_set>

namespace weft::glsl {
namespace {

class Finder {
public:
    explicit Finder(TokenSpan tokens) : tokens_(tokens) {}

    std::vector<Declaration> run() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            if (tokens_[i].is_identifier()) {
                word(i);
            } else {
                symbol(i);
            }
        }
        return std::move(found_);
    }

private:
    /// A LexicalScope is the inside of a bracket.
    struct LexicalScope {
        std::string_view owner;
        std::string_view type;   ///< This is the type that is being declared.
        bool name_next = false;  ///< A type, or a declaration's comma, has just gone by.
        bool in_list = false;    ///< A variable has been declared, so a comma brings another.
        bool is_constant = false;
    };

    void word(std::size_t i) {
        LexicalScope& scope = scopes_.back();
        const std::string_view text = tokens_[i].text;
        const Token& before = token_at(tokens_, i - 1);
        const Token& after = token_at(tokens_, i + 1);
        scope.is_constant |= text == "const";
        if (after == "{" && !is_one_of(text, "struct else do")) {
            declare(before == "struct" ? DeclarationKind::structure : DeclarationKind::block, i);
            if (before == "struct") structs_.insert(text);
        } else if (scope.name_next && !after.is_identifier() && !(before == "," && after == "[" && is_type(text))) {
            declare(after == "(" ? DeclarationKind::function : DeclarationKind::variable, i);
            scope.name_next = false;
            scope.in_list = after != "(";
        } else if ((after.is_identifier() || after == "[") && is_type(text) &&
                   (!scope.in_list || is_one_of(before.text, ", in out inout const"))) {
            scope = {scope.owner, text, true, false, scope.is_constant};
        } else {
            scope.name_next = false;
        }
    }

    void symbol(std::size_t i) {
        const Token& token = tokens_[i];
        LexicalScope& scope = scopes_.back();
        if (token == "{") {
            const bool named =
                !found_.empty() && found_.back().token == i - 1 && found_.back().kind != DeclarationKind::variable;
            const bool has_members = named || token_at(tokens_, i - 1) == "struct";
            const std::string_view owner = has_members ? tokens_[i - 1].text : "";
            if (has_members) scope = {scope.owner, owner, true};
            if (token_at(tokens_, i - 1) == ")") scope = {scope.owner};
            scopes_.push_back({owner});
        } else if (token == "(" || token == "[") {
            scope.name_next &= token == "[";
            scopes_.emplace_back();
        } else if (token == ")" || token == "]" || token == "}") {
            if (scopes_.size() > 1) scopes_.pop_back();
        } else if (token == ";") {
            scope = {scope.owner};
        } else {
            scope.name_next = token == "," && scope.in_list;
        }
    }

    bool is_type(std::string_view text) const { return is_built_in_type(text) || structs_.contains(text); }

    void declare(DeclarationKind kind, std::size_t i) {
        const LexicalScope& scope = scopes_.back();
        found_.push_back({kind, tokens_[i].text, i, scope.type, scope.owner, scopes_.size() == 1, scope.is_constant});
    }

    TokenSpan tokens_;
    std::vector<LexicalScope> scopes_{1};
    std::unordered_set<std::string_view> structs_;
    std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> find_declarations(TokenSpan tokens) { return Finder(tokens).run(); }

bool is_built_in_type(std::string_view word) {
    if (is_one_of(word, "void bool int uint float double atomic_uint")) return true;
    if (word.starts_with("gl_")) return word.ends_with("Parameters") || word.ends_with("Products");
    const std::size_t digit = word.find_first_of("1234CB");
    if (digit == std::string_view::npos) return false;
    const std::string_view stem = word.substr(0, digit);
    const std::string_view shape = word.substr(digit);
    if (is_one_of(stem, "vec ivec uvec bvec dvec")) return is_one_of(shape, "2 3 4");
    if (is_one_of(stem, "mat dmat")) return is_one_of(shape, "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4");
    return is_one_of(stem, "sampler isampler usampler image iimage uimage") &&
           is_one_of(shape,
                     "1D 2D 3D Cube 2DRect Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray 1DShadow 2DShadow "
                     "CubeShadow 2DRectShadow 1DArrayShadow 2DArrayShadow CubeArrayShadow");
}

}  // namespace weft::glsl
