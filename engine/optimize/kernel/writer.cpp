#include "optimize/kernel/writer.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "optimize/kernel/nesting.h"

namespace weft::ir {
namespace {

/// Less work than this is done on both sides of a select, rather than branched around.
constexpr int least_cost_to_skip = 24;
/// A row of `if`s would nest one in another. Each level costs time, and llvmpipe ignores those past the 80th.
constexpr int most_open_branches = 12;
constexpr std::string_view components = "xyzw";

std::string declaration_of(const Varying& varying) {
    GlslType element = varying.type;
    element.array_length = 0;
    return fmt::format(
        "{}{}in {} {}{};\n", varying.location ? fmt::format("layout(location = {}) ", *varying.location) : "",
        varying.interpolation == Interpolation::flat ? "flat " : "", to_string(element), varying.driver_name,
        varying.type.array_length > 0 ? fmt::format("[{}]", varying.type.array_length) : "");
}

std::string_view reinterpretation(ScalarType from, ScalarType to) {
    if (from == ScalarType::float32) return to == ScalarType::int32 ? "floatBitsToInt($0)" : "floatBitsToUint($0)";
    return from == ScalarType::int32 ? "intBitsToFloat($0)" : "uintBitsToFloat($0)";
}

/// A driver that sees a constant there takes short cuts, such as `x * 0 = 0` and `pow(x, 2) = x * x`, that it did not
/// take for the author's uniform. Those give other results for a NaN, an infinity or a negative base.
bool invites_short_cut(const Code& code, const Node& user, std::size_t operand) {
    const Node& constant = code[user.operands[operand]];
    const auto is_constant = [&](Ref ref) { return code[ref].op == Op::constant; };
    const auto is_finite = [&](Ref ref) { return code[ref].range.is_finite(); };
    if (user.op < Op::select && std::ranges::all_of(user.operands, is_constant)) return true;
    if (user.op == Op::pow) return operand == 1 && !code[user.operands[0]].range.within(0, infinity);
    // llvmpipe takes a division by a literal 0 to be undefined, though it gives an infinity for a uniform.
    if (user.op == Op::divide || user.op == Op::mod) return operand == 1 && constant.value == 0;
    const bool multiplies =
        user.op == Op::multiply || user.op == Op::mix || (user.op >= Op::dot2 && user.op <= Op::dot4);
    const bool cancels = constant.value == 0 || (user.op == Op::mix && constant.value == 1);
    return multiplies && cancels && !std::ranges::all_of(user.operands, is_finite);
}

std::set<Ref> constants_to_hide(const Kernel& kernel) {
    std::set<Ref> hidden;
    for (const Ref ref : live_nodes(kernel)) {
        const Node& user = kernel.code[ref];
        for (std::size_t i = 0; i < user.operands.size(); ++i) {
            if (kernel.code[user.operands[i]].held && invites_short_cut(kernel.code, user, i))
                hidden.insert(user.operands[i]);
        }
    }
    return hidden;
}

class Writer {
public:
    explicit Writer(const Kernel& kernel)
        : kernel_(kernel),
          code_(kernel.code),
          nesting_(nest(kernel)),
          hidden_(constants_to_hide(kernel)),
          names_(code_.size()) {}

    Draft run() {
        line("float weft_total;");
        write(nesting_.before_discard);
        const Ref discarded = kernel_.results.discarded;
        if (code_.value_of(discarded) != 0) line(fmt::format("if ({}) discard;", name(discarded)));
        write(nesting_.after_discard);
        for (std::size_t location = 0; location < kernel_.results.colors.size(); ++location) {
            for (std::size_t i = 0; i < components.size(); ++i) {
                const Ref channel = kernel_.results.colors[location][i];
                if (code_[channel].op == Op::undefined) continue;
                line(fmt::format("{}.{} = {};", output_name(location), components[i], name(channel)));
            }
        }
        for (const std::string& declaration : inputs_) draft_.inputs += declaration;
        return std::move(draft_);
    }

private:
    void line(std::string_view text) {
        draft_.body += text;
        draft_.body += '\n';
    }

    /// Names are given in the order of writing, so they say nothing of how the kernel came about.
    const std::string& name(Ref ref) {
        if (names_[ref].empty()) names_[ref] = new_name(ref);
        return names_[ref];
    }

    std::string new_name(Ref ref) {
        const Node& node = code_[ref];
        switch (node.op) {
            case Op::undefined: return literal(0, node.type);
            case Op::constant:
                if (!node.held) return literal(node.value, node.type);
                [[fallthrough]];
            case Op::parameter:
                draft_.blanks.push_back({node.type, node.scalar(), node.op == Op::constant && !hidden_.contains(ref)});
                return blank_name(draft_.blanks.size() - 1);
            case Op::texcoord:
                inputs_.insert("in vec2 v_texcoord;\n");
                return fmt::format("v_texcoord.{}", components[node.index]);
            case Op::frag_coord: return fmt::format("gl_FragCoord.{}", components[node.index]);
            case Op::input: {
                const Input& input = kernel_.inputs[node.index];
                if (input.varying) inputs_.insert(declaration_of(*input.varying));
                return input.glsl;
            }
            case Op::texture: return sampler_name(node.index);
            case Op::channel: return fmt::format("{}.{}", name(node.operands[0]), components[node.index]);
            default: return fmt::format("weft_t{}", temporaries_++);
        }
    }

    std::string expression(const Node& node) {
        std::string text;
        if (node.op == Op::lookup) {
            const std::string index = name(node.operands[0]);
            for (std::size_t i = 1; i + 1 < node.operands.size(); ++i) {
                text += fmt::format("int({}) == {} ? {} : ", index, i - 1, name(node.operands[i]));
            }
            return text + name(node.operands.back());
        }
        const std::string_view pattern =
            node.op == Op::reinterpret ? reinterpretation(code_[node.operands[0]].type, node.type) : info(node.op).glsl;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '$') {
                text += pattern[i];
            } else {
                const char which = pattern[++i];
                text += which == 'T' ? type_name(node.type) : name(node.operands[which - '0']);
            }
        }
        return text;
    }

    void define(Ref ref, const std::string& value) {
        const std::string type = is_read(code_[ref].op) ? "vec4" : type_name(code_[ref].type);
        line(fmt::format("{} {}{};", type, name(ref), value.empty() ? "" : " = " + value));
    }

    void assign(const Refs& variables, std::size_t operand) {
        for (const Ref ref : variables) {
            const std::string value = name(code_[ref].operands[operand]);
            line(fmt::format("{} = {};", name(ref), value));
        }
    }

    void write(Id<Scope> scope) {
        for (const Ref ref : nesting_.scopes[scope].statements) {
            switch (code_[ref].op) {
                case Op::channel: break;
                case Op::select: write_branch(nesting_.branches.at(ref)); break;
                case Op::loop: write_loop(code_[ref]); break;
                default: write_node(ref);
            }
        }
    }

    void write_node(Ref ref) {
        const Node& node = code_[ref];
        const auto continues_run = [&](Ref operand) { return code_[operand].op == node.op; };
        const bool in_run = (node.op == Op::add || node.op == Op::multiply) && node.type == ScalarType::float32 &&
                            std::ranges::any_of(node.operands, continues_run);
        if (!in_run) return define(ref, expression(node));
        // Mesa regroups a long sum or product, which rounds it otherwise, unless a reused variable cuts it up.
        line(fmt::format("weft_total = {};", expression(node)));
        define(ref, "weft_total");
    }

    void write_branch(const Branch& branch) {
        const int cost = nesting_.scopes[branch.yes].cost + nesting_.scopes[branch.no].cost;
        if (cost < least_cost_to_skip || open_branches_ == most_open_branches) {
            write(branch.yes);
            write(branch.no);
            for (const Ref select : branch.selects) define(select, expression(code_[select]));
            return;
        }
        for (const Ref select : branch.selects) define(select, "");
        line(fmt::format("if ({}) {{", name(code_[branch.selects[0]].operands[0])));
        ++open_branches_;
        write(branch.yes);
        assign(branch.selects, 1);
        line("} else {");
        write(branch.no);
        assign(branch.selects, 2);
        --open_branches_;
        line("}");
    }

    void write_loop(const Node& node) {
        const Loop& loop = nesting_.loops.at(node.index);
        for (const Ref result : loop.results) define(result, "");
        // The next round's values are kept apart from this one's, as one may be made from another.
        for (const Ref ref : loop.carried) {
            const std::string first = name(code_[ref].operands[0]);
            line(fmt::format("{} {}_next = {};", type_name(code_[ref].type), name(ref), first));
        }
        line("while (true) {");
        for (const Ref ref : loop.carried) define(ref, name(ref) + "_next");
        for (std::size_t exit = 0; exit < loop.exits.size(); ++exit) {
            write(loop.stretches[exit]);
            line(fmt::format("if ({}) {{", name(node.operands[exit])));
            write(loop.exits[exit]);
            assign(loop.results, exit + 1);
            line("break;\n}");
        }
        write(loop.stretches.back());
        for (const Ref ref : loop.carried) line(fmt::format("{}_next = {};", name(ref), name(code_.next(ref))));
        line("}");
    }

    const Kernel& kernel_;
    const Code& code_;
    Nesting nesting_;
    std::set<Ref> hidden_;
    IdVector<std::string, Node> names_;
    std::set<std::string> inputs_;
    int temporaries_ = 0;
    int open_branches_ = 0;
    Draft draft_;
};

}  // namespace

Draft write_glsl(const Kernel& kernel) { return Writer(kernel).run(); }

std::string blank_name(std::size_t index) { return fmt::format("weft_k{}", index); }

std::string sampler_name(std::size_t index) { return fmt::format("weft_image{}", index); }

std::string output_name(std::size_t location) { return fmt::format("weft_result{}", location); }

std::string type_name(ScalarType type) { return to_string(GlslType{type}); }

std::string literal(double value, ScalarType type) {
    if (type == ScalarType::boolean) return value != 0 ? "true" : "false";
    if (type == ScalarType::uint32) return fmt::format("{}u", static_cast<std::uint32_t>(value));
    if (type == ScalarType::int32 && value == -0x1p31) return "int(0x80000000u)";
    const std::string text = type == ScalarType::int32 ? fmt::format("{}", static_cast<std::int32_t>(value))
                                                       : fmt::format("{:#}", static_cast<float>(value));
    return text.starts_with('-') ? "(" + text + ")" : text;
}

}  // namespace weft::ir
