#include "graph/values/value.h"

#include <algorithm>

namespace weft {

bool is_constant(const Value& value) {
    return std::ranges::none_of(value.terms, [](const Term& term) { return std::holds_alternative<Variable>(term); });
}

void evaluate(std::span<const Term> terms, double index, std::vector<double>& stack) {
    stack.resize(terms.size());
    double* top = stack.data();
    for (const Term& term : terms) {
        if (const auto* function = std::get_if<const Function*>(&term)) {
            top -= (*function)->arguments;
            (*function)->apply(top, top);
        } else {
            *top = std::holds_alternative<double>(term) ? std::get<double>(term) : index;
        }
        ++top;
    }
    stack.resize(top - stack.data());
}

bool names_iteration(const Value& value) {
    return std::ranges::any_of(value.terms, [](const Term& term) {
        const auto* variable = std::get_if<Variable>(&term);
        return variable && variable->kind == Variable::Kind::iteration;
    });
}

}  // namespace weft
