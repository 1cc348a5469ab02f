#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/rules.h"
#include "graph/elements.h"

namespace weft::rules {
namespace {

using Names = std::set<std::string_view>;

/// Declared holds all the names that the shaders of one pass declare, in any of their cases.
struct Declared {
    Names uniforms;
    Names samplers;
    Names images;
    Names blocks;
    Names vertex_inputs;
    std::map<std::string_view, int> array_lengths;
    bool complete = true;
};
using Served = std::vector<const Declared*>;

Declared declared_by(const CompiledPass& compiled) {
    Declared declared{.complete = compiled.complete};
    for (const Variant& variant : compiled.variants) {
        for (const auto& shader : variant.program) {
            for (const Uniform& uniform : shader->uniforms) {
                declared.uniforms.insert(uniform.name);
                if (!uniform.qualified_name.empty()) declared.uniforms.insert(uniform.qualified_name);
                for (const std::string* name : {&uniform.name, &uniform.qualified_name}) {
                    if (uniform.type.array_length == 0 || name->empty()) continue;
                    declared.array_lengths[*name] = std::max(declared.array_lengths[*name], uniform.type.array_length);
                }
            }
            for (const Sampler& sampler : shader->samplers) declared.samplers.insert(sampler.name);
            for (const ImageUniform& image : shader->images) declared.images.insert(image.name);
            for (const StorageBlock& block : shader->blocks) {
                declared.blocks.insert(block.name);
                if (!block.instance_name.empty()) declared.blocks.insert(block.instance_name);
            }
        }
        for (const Varying& input : variant.program.front()->inputs) declared.vertex_inputs.insert(input.name);
    }
    return declared;
}

/// A Topic is one of a pass's objects whose keys are names in its shaders, such as `uniforms`.
struct Topic {
    DiagnosticCode code;
    std::string_view key;
    std::string_view noun;
    Names Declared::*names;
};
constexpr Topic uniforms{code::undeclared_uniform, "uniforms", "uniform", &Declared::uniforms};
constexpr Topic samplers{code::undeclared_sampler, "inputs", "sampler", &Declared::samplers};
constexpr Topic images{code::undeclared_image, "images", "image", &Declared::images};
constexpr Topic blocks{code::undeclared_block, "storage", "storage block", &Declared::blocks};
constexpr Topic vertex_inputs{code::undeclared_vertex_input, "attributes", "vertex input", &Declared::vertex_inputs};

class NameChecker {
public:
    explicit NameChecker(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// `owner` is the pass or draw that the entries belong to.
    template <class T>
    void check(const Topic& topic, const Entries<T>& entries, const Bindings& owner, const Served& served) {
        if (served.empty() || !std::ranges::all_of(served, &Declared::complete)) return;
        for (const Entry<T>& entry : entries) {
            if (declares(served, topic, entry.name)) continue;
            const auto element = topic.key == uniforms.key ? parse_element_name(entry.name) : std::nullopt;
            if (const int length = element ? array_length(served, element->array) : 0; length > 0) {
                if (element->index < length) continue;
                misspelt.emplace(&owner, element->array);
                diagnostics_.report(topic.code, entry.at,
                                    fmt::format("'{}' is past the end of '{}', which has {}", entry.name,
                                                element->array, counted(length, "element")),
                                    "elements count from 0");
                continue;
            }
            diagnostics_.report(topic.code, entry.at,
                                fmt::format("no shader here declares the {} '{}'", topic.noun, entry.name),
                                is_worth_searching(diagnostics_) ? hint(topic, entry.name, owner, served) : "");
        }
    }

    void check(const Bindings& bindings, const Bindings& owner, const Served& served) {
        check(uniforms, bindings.uniforms, owner, served);
        check(samplers, bindings.inputs, owner, served);
    }

    Misspelt misspelt;

private:
    /// Returns 0 if no shader declares an array of that name.
    static int array_length(const Served& served, std::string_view name) {
        int longest = 0;
        for (const Declared* pass : served) {
            if (const auto found = pass->array_lengths.find(name); found != pass->array_lengths.end())
                longest = std::max(longest, found->second);
        }
        return longest;
    }

    static bool declares(const Served& served, const Topic& topic, const std::string& name) {
        return std::ranges::any_of(served, [&](const Declared* pass) { return (pass->*topic.names).contains(name); });
    }

    std::string hint(const Topic& topic, const std::string& name, const Bindings& owner, const Served& served) {
        for (const Topic& other : {uniforms, samplers, images, blocks}) {
            if (!declares(served, other, name)) continue;
            misspelt.emplace(&owner, name);
            return fmt::format("'{}' is {} {}: move it to \"{}\"", name, other.noun == "image" ? "an" : "a", other.noun,
                               other.key);
        }
        Names all;
        for (const Declared* pass : served) all.insert((pass->*topic.names).begin(), (pass->*topic.names).end());
        if (all.empty()) return fmt::format("the shaders have no {}s: remove it, or declare it", topic.noun);

        std::vector<std::string> candidates(all.begin(), all.end());
        std::vector<std::string> members;
        for (const std::string& candidate : candidates) {
            if (candidate.starts_with(name + '.') || candidate.starts_with(name + '[')) members.push_back(candidate);
        }
        for (const std::string& member : members) misspelt.emplace(&owner, member);
        if (!members.empty()) return "set its parts one by one: " + quoted_list(members, "and");

        if (const std::string whole = name.substr(0, name.rfind('[')); all.contains(whole)) {
            misspelt.emplace(&owner, whole);
            return fmt::format("set the whole of '{}' with one flat list", whole);
        }
        if (auto meant = closest_spelling(name, candidates)) misspelt.emplace(&owner, std::move(*meant));
        if (candidates.size() == 1) misspelt.emplace(&owner, candidates.front());
        return suggestion(name, candidates);
    }

    Diagnostics& diagnostics_;
};

}  // namespace

bool is_explained(const DrawSite& site, std::string_view key, const std::string& name, const Misspelt& misspelt) {
    if (!is_sound(site.pass, {key}) || misspelt.contains({&site.pass, name})) return true;
    return site.draw && (!is_sound(*site.draw, {key, "materials"}) || misspelt.contains({site.draw, name}));
}

Misspelt check_entry_names(const Graph& graph, std::span<const CompiledPass> passes, Diagnostics& diagnostics) {
    NameChecker checker(diagnostics);
    std::deque<Declared> drawing_passes;
    IdVector<Served, Draw> served(graph.draws.size());
    for (const CompiledPass& compiled : passes) {
        const Pass& pass = *compiled.pass;
        Declared declared = declared_by(compiled);
        checker.check(pass, pass, {&declared});
        checker.check(vertex_inputs, pass.attributes, pass, {&declared});
        checker.check(images, pass.images, pass, {&declared});
        checker.check(blocks, pass.storage, pass, {&declared});
        if (!pass.draws) continue;
        drawing_passes.push_back(std::move(declared));
        for (const Ref<Draw>& draw : *pass.draws) served[draw.id].push_back(&drawing_passes.back());
    }
    // A pass whose `draws` is wrong may have meant to draw any object.
    const bool sure =
        std::ranges::all_of(passes, [](const CompiledPass& compiled) { return is_sound(*compiled.pass, {"draws"}); });
    for (const Id<Draw> id : graph.draws.ids()) {
        const Draw& draw = graph.draws[id];
        if (!sure && !draw.name.empty()) continue;
        checker.check(draw, draw, served[id]);
        for (const auto& material : draw.materials) checker.check(material.value, draw, served[id]);
    }
    return std::move(checker.misspelt);
}

}  // namespace weft::rules
