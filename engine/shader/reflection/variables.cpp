#include "shader/reflection/variables.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/codes.h"
#include "shader/spirv/spirv_types.h"

namespace weft::glsl {
namespace {

/// Each is several times what any driver has room for.
constexpr std::size_t most_leaves = 65'536;
constexpr std::size_t most_components = 1 << 22;

bool is_interface(Word storage) {
    return storage != spv::StorageClassFunction && storage != spv::StorageClassPrivate &&
           storage != spv::StorageClassWorkgroup;
}

bool has_array_of_vertices(Stage stage, spv::StorageClass storage) {
    if (storage == spv::StorageClassOutput) return stage == Stage::tess_control;
    return storage == spv::StorageClassInput && stage != Stage::vertex && stage != Stage::fragment;
}

class Flattener {
public:
    Flattener(const Module& module, TokenSpan tokens, const std::vector<Declaration>& declarations)
        : module_(module), tokens_(tokens) {
        for (const Declaration& declaration : declarations) {
            if (declaration.kind == DeclarationKind::function) continue;
            if (!declaration.global && declaration.owner.empty()) continue;
            declared_.try_emplace({declaration.owner, declaration.name}, &declaration);
        }
    }

    /// Returns the variable, with its place among the tokens.
    std::pair<std::size_t, Variable> flatten(const Instruction& instruction, Stage stage, Uses uses) {
        Variable variable{instruction.result, static_cast<spv::StorageClass>(instruction.operands[0]),
                          module_.name(instruction.result)};
        Leaf root{.type = &module_.pointee(instruction), .uses = std::move(uses)};
        if (instruction.operands.size() > 1) root.initialiser = instruction.operands[1];
        decorate(root, variable.id, Module::whole);

        const Word inner = element_type(module_, *root.type).result;
        variable.is_storage_block = module_.decoration(spv::DecorationBufferBlock, inner).has_value();
        if (variable.is_storage_block || module_.decoration(spv::DecorationBlock, inner)) {
            variable.block = module_.name(inner);
            root.patch |= module_.decoration(spv::DecorationPatch, inner, 0).has_value();
        }
        if (root.type->op == spv::OpTypeArray && !root.patch && has_array_of_vertices(stage, variable.storage)) {
            root.type = &module_[inner];
            root.uses = root.uses.part(any_index);
        }
        root.declaration = find("", variable.block.empty() ? variable.name : variable.block);
        root.at = variable.at = place(root.declaration);
        next_location_ = root.location;
        if (variable.is_storage_block) {
            variable.leaves = {root};
        } else {
            add(root, variable);
        }
        return {root.declaration ? root.declaration->token : 0, std::move(variable)};
    }

private:
    void add(Leaf leaf, Variable& variable) {
        const Instruction& type = *leaf.type;
        const auto plain = plain_type(module_, type);
        if (type.op == spv::OpTypeStruct) {
            for (Word i = 0; i < type.operands.size(); ++i) add(member(leaf, i, variable), variable);
        } else if (type.op == spv::OpTypeArray && !plain) {
            for (Word i = 0; i < array_length(module_, type); ++i) {
                add(part(leaf, i, type.operands[0], fmt::format("[{}]", i)), variable);
            }
        } else {
            const GlslType size = plain.value_or(GlslType{});
            const std::size_t slots = static_cast<std::size_t>(size.columns) * std::max(size.array_length, 1);
            count(slots * size.rows, variable);
            leaf.location = next_location_;
            if (next_location_) *next_location_ += slots;
            variable.leaves.push_back(std::move(leaf));
        }
    }

    Leaf part(const Leaf& whole, Word index, Word type, const std::string& suffix) const {
        const Instruction& constant = module_[whole.initialiser];
        return {.path = whole.path + suffix,
                .type = &module_[type],
                .declaration = whole.declaration,
                .uses = whole.uses.part(index),
                .initialiser = constant.op == spv::OpConstantComposite ? constant.operands[index] : 0,
                .interpolation = whole.interpolation,
                .patch = whole.patch,
                .at = whole.at};
    }

    Leaf member(const Leaf& whole, Word index, const Variable& variable) {
        const Word type = whole.type->result;
        const std::string name = module_.name(type, index);
        const std::string owner = module_.name(type);
        Leaf leaf = part(whole, index, whole.type->operands[index], "." + name);
        leaf.declaration = find(owner, name);
        if (leaf.declaration && owner == variable.block) leaf.at = place(leaf.declaration);
        decorate(leaf, type, index);
        if (leaf.location) next_location_ = leaf.location;
        return leaf;
    }

    void decorate(Leaf& leaf, Word id, Word member) const {
        leaf.built_in = module_.decoration(spv::DecorationBuiltIn, id, member);
        leaf.location = module_.decoration(spv::DecorationLocation, id, member);
        if (module_.decoration(spv::DecorationFlat, id, member)) leaf.interpolation = Interpolation::flat;
        if (module_.decoration(spv::DecorationNoPerspective, id, member))
            leaf.interpolation = Interpolation::noperspective;
        leaf.patch |= module_.decoration(spv::DecorationPatch, id, member).has_value();
    }

    void count(std::size_t components, const Variable& variable) {
        components_ += components;
        if (++leaves_ <= most_leaves && components_ <= most_components) return;
        throw Failure(
            code::limit, variable.at,
            fmt::format("the shader's uniforms, inputs and outputs pass the limit of {} members or {} numbers",
                        most_leaves, most_components));
    }

    const Declaration* find(std::string_view owner, std::string_view name) const {
        const auto found = declared_.find({owner, name});
        return found == declared_.end() ? nullptr : found->second;
    }

    Location place(const Declaration* declaration) const {
        return token_at(tokens_, declaration ? declaration->token : 0).at();
    }

    const Module& module_;
    TokenSpan tokens_;
    std::map<std::pair<std::string_view, std::string_view>, const Declaration*> declared_;
    std::optional<Word> next_location_;
    std::size_t leaves_ = 0;
    std::size_t components_ = 0;
};

}  // namespace

std::vector<Variable> find_variables(Stage stage, const Module& module, const Usage& usage, TokenSpan tokens,
                                     const std::vector<Declaration>& declarations) {
    Flattener flattener(module, tokens, declarations);
    std::multimap<std::size_t, Variable> by_place;
    for (const Instruction& instruction : module.instructions()) {
        if (instruction.op != spv::OpVariable || !is_interface(instruction.operands[0])) continue;
        by_place.insert(flattener.flatten(instruction, stage, usage.of(instruction.result)));
    }
    std::vector<Variable> variables;
    variables.reserve(by_place.size());
    for (auto& [place, variable] : by_place) variables.push_back(std::move(variable));
    return variables;
}

}  // namespace weft::glsl
