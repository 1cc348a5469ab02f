#include <algorithm>

#include "base/reversed.h"
#include "optimize/lift/interpreter.h"

namespace weft::ir {
namespace {

std::size_t shared_length(const State& a, const State& b) {
    return std::ranges::mismatch(a.path, b.path).in1 - a.path.begin();
}

void join_into(Code& code, State& a, const State& b) {
    const std::size_t shared = shared_length(a, b);
    const auto only_a = std::span<const Ref>(a.path).subspan(shared);
    const auto only_b = std::span<const Ref>(b.path).subspan(shared);
    // Most ways part at one branch, whose condition then tells them apart.
    const bool parted = !only_a.empty() && !only_b.empty() && code.negation(only_a[0]) == only_b[0];
    const Ref is_a = parted ? only_a[0] : conjunction(code, only_a);
    const Ref is_either =
        parted ? code.select(is_a, conjunction(code, only_a.subspan(1)), conjunction(code, only_b.subspan(1)))
               : code.either(is_a, conjunction(code, only_b));

    for (std::size_t slot = 0; slot < a.memory.size(); ++slot) {
        if (a.memory[slot] != b.memory[slot]) a.memory[slot] = code.select(is_a, a.memory[slot], b.memory[slot]);
    }
    a.path.resize(shared);
    if (code.value_of(is_either) != 1) a.path.push_back(is_either);
}

}  // namespace

Ref conjunction(Code& code, std::span<const Ref> conditions) {
    Ref all = code.boolean(true);
    for (const Ref condition : reversed(conditions)) {
        all = code.both(condition, all);
    }
    return all;
}

State join(Code& code, std::vector<State> states) {
    // Those that parted last are joined first, so the selects nest as the branches did.
    while (states.size() > 1) {
        std::size_t closest = 0;
        for (std::size_t i = 1; i + 1 < states.size(); ++i) {
            if (shared_length(states[i], states[i + 1]) >= shared_length(states[closest], states[closest + 1])) {
                closest = i;
            }
        }
        join_into(code, states[closest], states[closest + 1]);
        states.erase(states.begin() + static_cast<std::ptrdiff_t>(closest) + 1);
    }
    return std::move(states.front());
}

}  // namespace weft::ir
