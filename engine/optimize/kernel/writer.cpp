#include "optimize/kernel/writer.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "optimize/kernel/error_analysis.h"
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

class Writer {
public:
    explicit Writer(const Kernel& kernel)
        : kernel_(kernel),
          code_(kernel.code),
          nesting_(nest(kernel)),
          hidden_(constants_with_short_cuts(kernel)),
          names_(code_.size()) {}

    KernelText run() {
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
        if (has_total_) text_.body.insert(0, "    float weft_total = 0.0;\n");
        for (const std::string& declaration : inputs_) text_.input_declarations += declaration;
        return std::move(text_);
    }

private:
    void line(std::string_view text) { text_.body += fmt::format("{:{}}{}\n", "", 4 * (1 + open_branches_), text); }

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
                if (node.provenance == Provenance::literal) return literal(node.value, node.type);
                [[fallthrough]];
            case Op::parameter:
                text_.placeholders.push_back(
                    {node.type, node.scalar(), node.op == Op::constant && !hidden_.contains(ref)});
                return placeholder_name(text_.placeholders.size() - 1);
            case Op::texcoord:
                inputs_.insert("in vec2 v_texcoord;\n");
                return fmt::format("v_texcoord.{}", components[node.index]);
            case Op::frag_coord: return fmt::format("gl_FragCoord.{}", components[node.index]);
            case Op::input: {
                const Input& input = kernel_.inputs[node.index];
                if (input.varying) inputs_.insert(declaration_of(*input.varying));
                return input.glsl;
            }
            case Op::texture: text_.textures.push_back(node.index); return sampler_name(text_.textures.size() - 1);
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

    void write(Id<Region> region) {
        for (const Ref ref : nesting_.regions[region].statements) {
            if (code_[ref].op == Op::select) {
                write_branch(nesting_.branches.at(ref));
            } else if (code_[ref].op != Op::channel) {
                write_node(ref);
            }
        }
    }

    void write_node(Ref ref) {
        const Node& node = code_[ref];
        const auto continues_run = [&](Ref operand) { return code_[operand].op == node.op; };
        const bool in_run = (node.op == Op::add || node.op == Op::multiply) && node.type == ScalarType::float32 &&
                            std::ranges::any_of(node.operands, continues_run);
        if (!in_run) return define(ref, expression(node));
        // Mesa 22 regroups a long sum or product, which rounds it otherwise, unless a reused variable cuts it up.
        has_total_ = true;
        line(fmt::format("weft_total = {};", expression(node)));
        define(ref, "weft_total");
    }

    void write_branch(const Branch& branch) {
        const int cost = nesting_.regions[branch.yes].cost + nesting_.regions[branch.no].cost;
        if (cost < least_cost_to_skip || open_branches_ == most_open_branches) {
            write(branch.yes);
            write(branch.no);
            for (const Ref select : branch.selects) define(select, expression(code_[select]));
            return;
        }
        for (const Ref select : branch.selects) define(select, "");
        line(fmt::format("if ({}) {{", name(code_[branch.selects[0]].operands[0])));
        write_side(branch, branch.yes, 1);
        line("} else {");
        write_side(branch, branch.no, 2);
        line("}");
    }

    /// `operand` is the one that the branch's selects take on that side.
    void write_side(const Branch& branch, Id<Region> side, std::size_t operand) {
        ++open_branches_;
        write(side);
        for (const Ref select : branch.selects) {
            const std::string value = name(code_[select].operands[operand]);
            line(fmt::format("{} = {};", name(select), value));
        }
        --open_branches_;
    }

    const Kernel& kernel_;
    const Code& code_;
    Nesting nesting_;
    std::set<Ref> hidden_;
    IdVector<std::string, Node> names_;
    std::set<std::string> inputs_;
    int temporaries_ = 0;
    int open_branches_ = 0;
    bool has_total_ = false;
    KernelText text_;
};

}  // namespace

KernelText write_glsl(const Kernel& kernel) { return Writer(kernel).run(); }

std::string placeholder_name(std::size_t index) { return fmt::format("weft_k{}", index); }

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
