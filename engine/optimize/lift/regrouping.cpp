#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "optimize/lift/obstacles.h"

namespace weft::ir {
namespace {

/// A longer sum or product than this is not taken apart any further, and counts as one that may be regrouped.
constexpr std::size_t longest_chain = 32;

/// A verbatim kernel may have this many nodes, and this many that are not part of a weighted sum.
constexpr std::size_t longest_verbatim_kernel = 2400;
constexpr std::ptrdiff_t most_other_nodes = 600;

/// A Product has the products inside it multiplied out. Signs and powers of two do not round, and are left out.
struct Product {
    Refs factors;
    /// This counts the factors that the driver knows, which are not in `factors`.
    int constants = 0;
    /// These are the constants that are written in the kernel, without their signs.
    std::vector<double> literals;

    std::size_t size() const { return factors.size() + constants; }
};

using Sum = std::vector<Product>;

class RegroupingFinder {
public:
    RegroupingFinder(const Code& code, const std::set<Ref>& weighted_sums)
        : code_(code), weighted_sums_(weighted_sums) {}

    bool may_regroup(Ref ref) const {
        const Node& node = code_[ref];
        const Refs& x = node.operands;
        if (x.empty() || code_[x.back()].type != ScalarType::float32) return false;
        switch (node.op) {
            case Op::multiply:
            case Op::divide:
            case Op::radians:
            case Op::degrees: return is_open(product_of({ref})) && !scales_then_multiplies(node);
            case Op::exp: return is_open(product_of(x, 1));
            case Op::add:
                if (is_constant(x[1]) && weighted_sums_.contains(ref)) return false;
                [[fallthrough]];
            case Op::subtract:
            case Op::fma:
            case Op::dot2:
            case Op::dot3:
            case Op::dot4: return is_open(sum_of({ref})) || has_open_product(node);
            case Op::step: return x[0] == x[1] || is_open(sum_of(x));
            case Op::less:
            case Op::less_equal:
            case Op::equal:
            case Op::not_equal: return x[0] == x[1] || (is_open(sum_of(x)) && !compares_with_constant(code_, node));
            case Op::smoothstep:
                return x[0] == x[1] || is_open(sum_of({x[2], x[0]})) || is_open(sum_of({x[1], x[0]})) ||
                       (code_.value_of(x[0]) == 0 && is_open(product_of({x[2], x[1]})));
            case Op::mod: return is_open(product_of(x));
            case Op::mix:
                return std::ranges::count_if(x, [&](Ref operand) { return is_constant(operand); }) > 1 ||
                       is_open(product_of({x[0], x[2]})) || is_open(product_of({x[1], x[2]})) ||
                       is_open(sum_of({x[2]}, 1)) || shares_factor({product_of({x[0]}), product_of({x[1]})});
            default: return false;
        }
    }

    /// A driver may do anything with `x / 0.0`, and `x * 0.0` makes constants that the kernel does not know of.
    bool scales_by_zero(const Node& node) const {
        const bool scales = node.op == Op::multiply || node.op == Op::divide || node.op == Op::mod;
        return scales && node.type == ScalarType::float32 &&
               std::ranges::any_of(node.operands, [&](Ref operand) { return code_.value_of(operand) == 0; });
    }

private:
    bool is_constant(Ref ref) const { return code_[ref].op == Op::constant; }

    /// Skips the operations that every driver removes.
    Ref stripped(Ref ref) const {
        while (true) {
            const Node& node = code_[ref];
            const Refs& x = node.operands;
            const bool adds = node.op == Op::add || node.op == Op::subtract;
            const bool has_neutral = adds || node.op == Op::multiply;
            const double neutral = adds ? 0 : 1;
            if (node.op == Op::negate || (has_neutral && code_.value_of(x[1]) == neutral)) {
                ref = x[0];
            } else if (has_neutral && code_.value_of(x[0]) == neutral) {
                ref = x[1];
            } else {
                return ref;
            }
        }
    }

    Product product_of(Refs pending, int constants = 0) const {
        Product product{.constants = constants};
        for (std::size_t done = 0; done < pending.size(); ++done) {
            const Ref ref = stripped(pending[done]);
            const Node& node = code_[ref];
            int exponent = 0;
            if (node.op == Op::constant) {
                if (std::abs(std::frexp(node.value, &exponent)) == 0.5) continue;
                ++product.constants;
                product.literals.push_back(std::abs(node.value));
                continue;
            }
            // A driver writes each of these with a product by a constant.
            const bool converts = node.op == Op::radians || node.op == Op::degrees;
            product.constants += converts || node.op == Op::log ? 1 : 0;
            if ((converts || node.op == Op::multiply || node.op == Op::divide) && pending.size() < longest_chain) {
                pending.insert(pending.end(), node.operands.begin(), node.operands.end());
            } else {
                product.factors.push_back(ref);
            }
        }
        return product;
    }

    Sum sum_of(Refs pending, std::size_t constants = 0) const {
        Sum sum(constants);
        for (std::size_t done = 0; done < pending.size(); ++done) {
            const Ref ref = stripped(pending[done]);
            const Node& node = code_[ref];
            const Refs& x = node.operands;
            if ((node.op == Op::add || node.op == Op::subtract) && pending.size() < longest_chain) {
                pending.insert(pending.end(), x.begin(), x.end());
            } else if (is_dot(node.op)) {
                for (std::size_t i = 0; i < x.size() / 2; ++i) sum.push_back(product_of({x[i], x[i + x.size() / 2]}));
            } else if (node.op == Op::fma || node.op == Op::mix) {
                sum.push_back(product_of({x[0], node.op == Op::fma ? x[1] : x[2]}));
                sum.push_back(product_of({node.op == Op::fma ? x[2] : x[1]}));
            } else if (code_.value_of(ref) != 0) {
                sum.push_back(product_of({ref}));
            }
        }
        return sum;
    }

    /// In `1.6 * a * b` the constant is already innermost, so the order of the operands does not matter. The first
    /// product must have had no other use, since pruning or fusing could take one away.
    bool scales_then_multiplies(const Node& node) const {
        if (node.operands.size() != 2) return false;
        const Product scaled = product_of({node.operands[0]});
        const Product other = product_of({node.operands[1]});
        const Node& first = code_[node.operands[0]];
        return first.op == Op::multiply && !first.had_several_uses && scaled.factors.size() == 1 &&
               scaled.constants == 1 && other.factors.size() == 1 && other.constants == 0;
    }

    bool has_open_product(const Node& node) const {
        const Refs& x = node.operands;
        if (node.op == Op::fma) return is_open(product_of({x[0], x[1]}));
        for (std::size_t i = 0; is_dot(node.op) && i < x.size() / 2; ++i) {
            if (is_open(product_of({x[i], x[i + x.size() / 2]}))) return true;
        }
        return false;
    }

    bool is_open(const Product& product) const {
        // A product of exponentials may become the exponential of a sum.
        const auto is_exponential = [&](Ref ref) { return code_[ref].op == Op::exp || code_[ref].op == Op::exp2; };
        return (product.size() > 2 && product.constants > 0) ||
               std::ranges::count_if(product.factors, is_exponential) > 1;
    }

    static bool is_open(const Sum& sum) {
        const bool has_constant = std::ranges::any_of(sum, [](const Product& term) { return term.factors.empty(); });
        return (sum.size() > 2 && has_constant) || shares_factor(sum);
    }

    static bool shares_factor(const Sum& sum) {
        std::set<Ref> factors;
        std::set<double> literals;
        for (const Product& term : sum) {
            if (term.factors.empty()) continue;
            if (std::ranges::any_of(term.factors, [&](Ref ref) { return factors.contains(ref); })) return true;
            if (std::ranges::any_of(term.literals, [&](double value) { return literals.contains(value); })) return true;
            factors.insert(term.factors.begin(), term.factors.end());
            literals.insert(term.literals.begin(), term.literals.end());
        }
        return false;
    }

    const Code& code_;
    const std::set<Ref>& weighted_sums_;
};

/// A driver has one `atan` for constant expressions, and another for values that it only later finds to be constant.
bool is_left_to_compiler(const Code& code, const Node& node) {
    return info(node.op).kind == OpKind::arithmetic &&
           std::ranges::all_of(node.operands, [&](Ref operand) { return code[operand].op == Op::constant; });
}

/// Mesa has one formula for a `mix` that shares its amount with another, and one for a `mix` that does not. The second
/// kind may have been the first before pruning, and may become it by fusing.
bool has_lone_mix(const Code& code, const Refs& nodes) {
    std::map<Ref, int> mixes_by_amount;
    for (const Ref ref : nodes) {
        if (code[ref].op == Op::mix) ++mixes_by_amount[code[ref].operands[2]];
    }
    return std::ranges::any_of(mixes_by_amount, [](const auto& entry) { return entry.second == 1; });
}

/// A driver may merge two branches on one condition, and then regroup the arithmetic that runs from one into the other.
bool repeats_branch(const Code& code, const Refs& nodes) {
    std::map<Ref, std::set<Ref>> conditions_behind;
    for (const Ref ref : nodes) {
        const Node& node = code[ref];
        if (node.type != ScalarType::float32) continue;
        std::set<Ref>& behind = conditions_behind[ref];
        for (const Ref operand : node.operands)
            behind.insert(conditions_behind[operand].begin(), conditions_behind[operand].end());
        if (node.op == Op::select && !behind.insert(node.operands[0]).second) return true;
    }
    return false;
}

}  // namespace

bool compares_with_constant(const Code& code, const Node& node) {
    const bool compares =
        node.op == Op::less || node.op == Op::less_equal || node.op == Op::equal || node.op == Op::not_equal;
    return compares &&
           std::ranges::any_of(node.operands, [&](Ref operand) { return code[operand].op == Op::constant; });
}

bool depends_on_unrolling(const Kernel& kernel) {
    const Code& code = kernel.code;
    const auto is_constant = [&](Ref ref) { return code[ref].op == Op::constant; };
    const auto is_in_doubt = [&](Ref ref) {
        return is_constant(ref) && code[ref].type == ScalarType::float32 && code[ref].provenance == Provenance::unknown;
    };
    const auto is_sum = [&](Ref ref) { return code[ref].op == Op::add || code[ref].op == Op::subtract; };
    const auto has_no_short_cut = [&](const Node& node) {
        const Refs& x = node.operands;
        if (node.op == Op::select) return !(is_constant(x[1]) && is_constant(x[2]));
        if (node.op == Op::add) return code.value_of(x[0]) == 0;
        const bool only_compares = node.op == Op::min || node.op == Op::max || compares_with_constant(code, node);
        return only_compares && std::ranges::none_of(x, is_sum);
    };
    return std::ranges::any_of(live_nodes(kernel), [&](Ref ref) {
        // Mesa's formula for a `mix` depends on which operands it shares with others, and unrolling changes that.
        const Node& node = code[ref];
        return node.op == Op::mix || (std::ranges::any_of(node.operands, is_in_doubt) && !has_no_short_cut(node));
    });
}

std::set<Ref> find_weighted_sums(const Kernel& kernel) {
    const Code& code = kernel.code;
    const IdVector<int, Node> uses = count_uses(kernel);
    std::set<Ref> sums;
    const auto is_literal = [&](Ref ref) { return code.value_of(ref).has_value(); };
    // A driver drops a product by 1, and where it then puts the bare term depends on what made that.
    const auto is_weight = [&](Ref ref) { return is_literal(ref) && std::abs(code[ref].value) != 1; };
    const auto is_sum = [&](Ref ref) { return sums.contains(ref); };
    std::set<Ref> biased;
    for (const Ref ref : live_nodes(kernel)) {
        const Node& node = code[ref];
        if (node.type != ScalarType::float32 || uses[ref] != 1) continue;
        if ((node.op == Op::multiply && std::ranges::count_if(node.operands, is_weight) == 1) ||
            (node.op == Op::add && std::ranges::all_of(node.operands, is_sum)))
            sums.insert(ref);
        if (node.op == Op::add && is_sum(node.operands[0]) && is_literal(node.operands[1])) biased.insert(ref);
    }
    sums.merge(biased);
    return sums;
}

std::string find_regrouping(const Kernel& kernel, const Refs& kept, const std::set<Ref>& weighted_sums) {
    const RegroupingFinder finder(kernel.code, weighted_sums);
    const Refs nodes = live_nodes(kernel.code, kept);
    // The longer a shader is, the more chances a driver has to treat two spellings of it differently.
    const auto is_other = [&](Ref ref) { return !weighted_sums.contains(ref) && kernel.code[ref].op != Op::constant; };
    if (nodes.size() > longest_verbatim_kernel || std::ranges::count_if(nodes, is_other) > most_other_nodes)
        return "it is too long";
    const auto is_bare_varying = [&](Ref ref) { return is_varying(kernel.code[ref].op); };
    for (const Ref ref : nodes) {
        if (finder.scales_by_zero(kernel.code[ref])) return "it multiplies or divides by a constant 0";
        if (may_move_to_vertices(kernel.code[ref].op) &&
            std::ranges::any_of(kernel.code[ref].operands, is_bare_varying)) {
            return "the driver may move some of its arithmetic to the vertex shader";
        }
        if (is_left_to_compiler(kernel.code, kernel.code[ref]))
            return "the driver works out a function of constants in its own way";
        if (finder.may_regroup(ref)) return "the driver may regroup one of its sums or products";
    }
    if (repeats_branch(kernel.code, nodes)) return "the driver may merge two of its branches";
    return has_lone_mix(kernel.code, nodes) ? "the driver's formula for its `mix` depends on the code around it" : "";
}

}  // namespace weft::ir
