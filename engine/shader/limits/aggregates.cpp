#include <algorithm>
#include <unordered_map>

#include "shader/limits/limits.h"
#include "shader/source/macros.h"

namespace weft::glsl {
namespace {

constexpr std::size_t most_members = 4096;

template <class Value>
using ByName = std::unordered_map<std::string_view, Value>;

/// Works out the sizes of arrays where they are plain integer expressions, and takes the rest as small.
class Measurer {
public:
    explicit Measurer(TokenSpan tokens) : tokens_(tokens) {}

    void add(const Declaration& declaration) {
        const Token& name = tokens_[declaration.token];
        Size size = structs_.contains(declaration.type) ? structs_[declaration.type] : Size{0, 1};
        size.elements *= array_elements(declaration.token);
        enforce_limit(
            size.elements, most_elements, "elements in a variable", name,
            declaration.owner.empty()
                ? ""
                : "the array that ends a storage block has no limit if its length is left out: 'float data[];'");
        if (!declaration.owner.empty()) {
            Size& whole = structs_[declaration.owner];
            whole.elements += size.elements;
            enforce_limit(whole.members += 1 + size.members, most_members, "members in a struct or block", name);
        } else if (declaration.is_constant && declaration.token >= read_up_to_) {
            read_constant(declaration);
        }
    }

private:
    struct Size {
        std::size_t members = 0;
        std::size_t elements = 0;
    };

    /// Returns the product of the sizes on both sides of a name: `float[2] name[3]`.
    std::size_t array_elements(std::size_t name) const {
        std::size_t elements = 1;
        const auto multiply = [&](std::size_t open, std::size_t close) {
            const std::size_t length = std::max(value_of(open + 1, close).value_or(1), 1);
            elements = std::min(elements * length, most_elements + 1);
        };
        for (std::size_t open = name + 1; token_at(tokens_, open) == "[";) {
            const std::size_t close = closing_bracket(tokens_, open);
            multiply(open, close);
            open = close + 1;
        }
        for (std::size_t close = name - 1; token_at(tokens_, close) == "]";) {
            std::size_t open = close;
            while (open > 0 && tokens_[open] != "[" && (open == close || tokens_[open] != "]")) --open;
            if (tokens_[open] != "[") break;
            multiply(open, close);
            close = open - 1;
        }
        return elements;
    }

    std::optional<int> value_of(std::size_t begin, std::size_t end) const {
        return evaluate_integer(tokens_.subspan(begin, end - begin), integers_);
    }

    /// Notes an integer's value, or how many tokens an array or struct comes to, as its size may be left unsaid.
    void read_constant(const Declaration& declaration) {
        const std::size_t start = declaration.token + 1;
        std::size_t size = 0;
        int depth = 0;
        std::size_t& i = read_up_to_;
        for (i = start; i < tokens_.size() && tokens_[i] != ";" && (depth > 0 || tokens_[i] != ","); ++i) {
            if (tokens_[i] == "(" || tokens_[i] == "{") ++depth;
            if ((tokens_[i] == ")" || tokens_[i] == "}") && --depth < 0) break;
            const auto whole = constants_.find(tokens_[i].text);
            const bool copied = whole != constants_.end() && is_one_of(token_at(tokens_, i + 1).text, ", ) }");
            size += copied ? whole->second : 1;
            enforce_limit(size, most_tokens, "tokens in a constant", tokens_[declaration.token]);
        }
        const bool is_array = token_at(tokens_, start) == "[" || token_at(tokens_, start - 2) == "]";
        if (is_array || structs_.contains(declaration.type)) {
            constants_[declaration.name] = size;
        } else if (is_one_of(declaration.type, "int uint") && i > start) {
            integers_.erase(declaration.name);
            if (const auto value = value_of(start + 1, i)) integers_[declaration.name] = *value;
        }
    }

    TokenSpan tokens_;
    ByName<Size> structs_;
    ByName<std::size_t> constants_;
    ByName<int> integers_;
    std::size_t read_up_to_ = 0;
};

}  // namespace

void check_aggregates(TokenSpan tokens, const std::vector<Declaration>& declarations) {
    Measurer measurer(tokens);
    for (const Declaration& declaration : declarations) {
        if (declaration.kind == DeclarationKind::variable) measurer.add(declaration);
    }
}

}  // namespace weft::glsl
