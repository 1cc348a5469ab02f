#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include "optimize/lift/literals.h"

namespace weft::ir {
namespace {

/// A Twin is one constant, as each of the two compilers has it.
struct Twin {
    double wide = 0;
    float narrow = 0;
};

template <class Number>
Number combine(char operation, Number a, Number b) {
    switch (operation) {
        case '+': return a + b;
        case '-': return a - b;
        case '*': return a * b;
        default: return a / b;
    }
}

class ConstantArithmetic {
public:
    explicit ConstantArithmetic(glsl::TokenSpan tokens) : tokens_(tokens) {}

    std::set<float> run() {
        bool in_declaration = false;
        while (at_ < tokens_.size()) {
            const std::size_t start = at_;
            in_declaration = tokens_[at_] == "const" || (in_declaration && tokens_[at_] != ";" && tokens_[at_] != "{");
            const std::optional<Twin> value = chain(false, 0);
            if (value && in_declaration && start > 1 && tokens_[start - 1] == "=")
                named_[tokens_[start - 2].text] = *value;
            at_ = std::max(at_, start + 1);
        }
        return std::move(disputed_);
    }

private:
    /// Reads a sum or a product for as long as it is constant.
    std::optional<Twin> chain(bool is_product, int depth) {
        const auto part = [&] { return is_product ? operand(depth) : chain(true, depth); };
        std::optional<Twin> value = part();
        while (value && at_ < tokens_.size() && glsl::is_one_of(tokens_[at_].text, is_product ? "* /" : "+ -")) {
            const char operation = tokens_[at_++].text[0];
            const std::optional<Twin> next = part();
            if (!next || (operation == '/' && next->narrow == 0)) return std::nullopt;
            value = {combine(operation, value->wide, next->wide), combine(operation, value->narrow, next->narrow)};
            const auto rounded = static_cast<float>(value->wide);
            if (std::isfinite(rounded) && rounded != value->narrow) disputed_.insert(std::abs(rounded));
        }
        return value;
    }

    std::optional<Twin> operand(int depth) {
        constexpr int deepest = 64;
        if (at_ == tokens_.size() || depth > deepest) return std::nullopt;
        const glsl::Token& token = tokens_[at_];
        if (token.kind == glsl::TokenKind::number) {
            const double value = value_of(tokens_[at_++]);
            return Twin{value, static_cast<float>(value)};
        }
        if (const auto found = named_.find(token.text); found != named_.end()) {
            ++at_;
            return found->second;
        }
        if (token != "-" && token != "(") return std::nullopt;
        ++at_;
        const std::optional<Twin> inner = token == "-" ? operand(depth + 1) : chain(false, depth + 1);
        if (inner && token == "-") return Twin{-inner->wide, -inner->narrow};
        if (!inner || glsl::token_at(tokens_, at_) != ")") return std::nullopt;
        ++at_;
        return inner;
    }

    glsl::TokenSpan tokens_;
    std::size_t at_ = 0;
    /// This has an entry for each `const` variable whose value is known.
    std::map<std::string_view, Twin> named_;
    std::set<float> disputed_;
};

}  // namespace

std::set<float> disputed_constants(glsl::TokenSpan tokens) { return ConstantArithmetic(tokens).run(); }

double value_of(const glsl::Token& number) {
    double value = 0;
    std::from_chars(number.text.data(), number.text.data() + number.text.size(), value);
    return value;
}

}  // namespace weft::ir
