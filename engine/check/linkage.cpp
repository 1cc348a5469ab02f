#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/spelling.h"
#include "check/codes.h"
#include "check/rules.h"

namespace weft::rules {
namespace {

/// A Boundary is where two neighbouring stages meet.
struct Boundary {
    const Shader& producer;
    const Shader& consumer;
    std::string producer_name;
    /// From GLSL 4.40 on, only the fragment shader's interpolation counts.
    bool interpolation_must_match;
};

/// Returns a stage's name for a message, such as "the default vertex shader".
std::string stage_title(const Shader& shader, const Pass& pass) {
    return fmt::format("the {}{}", is_default(shader, pass) ? "default " : "", describe(shader.stage));
}

/// OpenGL pairs varyings by location where both have one, and otherwise by name.
const Varying* find_output(const Shader& producer, const Varying& input) {
    auto found = std::ranges::find(producer.outputs, input.location, &Varying::location);
    if (!input.location || found == producer.outputs.end()) {
        found = std::ranges::find(producer.outputs, input.driver_name, &Varying::driver_name);
    }
    return found == producer.outputs.end() ? nullptr : &*found;
}

void report_missing(const Boundary& boundary, const Varying& input, Diagnostics& diagnostics) {
    std::vector<std::string> all;
    std::vector<std::string> alike;
    for (const Varying& output : boundary.producer.outputs) {
        all.push_back(output.name);
        if (output.type == input.type) alike.push_back(output.name);
    }
    std::string hint =
        fmt::format("write it in the {}, as an 'out' of the same name", describe(boundary.producer.stage));
    if (const auto near = closest_spelling(input.name, all)) {
        hint = fmt::format("did you mean '{}'?", *near);
    } else if (!all.empty()) {
        hint = fmt::format("use {}, or {}", quoted_list(alike.empty() ? all : alike), hint);
    }
    diagnostics.report(code::missing_varying, input.at,
                       fmt::format("the {} reads '{}', but {} has no such output", describe(boundary.consumer.stage),
                                   input.name, boundary.producer_name),
                       hint);
}

void check_pair(const Boundary& boundary, const Varying& output, const Varying& input, Diagnostics& diagnostics) {
    const auto differ = [&](const std::string& here, const std::string& there) {
        if (here == there) return false;
        diagnostics.report(
            code::varying_mismatch, input.at,
            fmt::format("'{}' is {} here, but {} in {}", input.name, here, there, boundary.producer_name),
            "declare it the same way in both stages");
        return true;
    };
    const auto place = [](const Varying& varying) {
        return varying.location ? fmt::format("at location {}", *varying.location) : "at no location";
    };
    const auto rate = [](const Varying& varying) { return varying.patch ? "per patch" : "per vertex"; };
    const auto interpolation = [](const Varying& varying) {
        if (varying.interpolation == Interpolation::smooth) return "smooth";
        return varying.interpolation == Interpolation::flat ? "flat" : "noperspective";
    };
    if (differ(to_string(input.type), to_string(output.type)) || differ(rate(input), rate(output))) return;
    if (input.used && differ(place(input), place(output))) return;
    if (boundary.interpolation_must_match) differ(interpolation(input), interpolation(output));
}

/// Returns each block's or struct's members, in order.
std::map<std::string, std::vector<std::string>> members_of(const std::vector<Varying>& varyings) {
    std::map<std::string, std::vector<std::string>> members;
    for (const Varying& varying : varyings) {
        const std::size_t dot = varying.driver_name.find('.');
        if (dot != std::string::npos)
            members[varying.driver_name.substr(0, dot)].push_back(varying.driver_name.substr(dot + 1));
    }
    return members;
}

/// Reports the blocks and structs whose members differ, and returns their names.
std::set<std::string> check_members(const Boundary& boundary, Diagnostics& diagnostics) {
    const auto given = members_of(boundary.producer.outputs);
    std::set<std::string> differing;
    for (const auto& [name, members] : members_of(boundary.consumer.inputs)) {
        const auto other = given.find(name);
        if (other == given.end() || other->second == members) continue;
        const auto first =
            std::ranges::find(boundary.consumer.inputs, name + '.' + members.front(), &Varying::driver_name);
        diagnostics.report(code::varying_mismatch, first->at,
                           fmt::format("'{}' has {} here, but {} in {}", name, quoted_list(members, "and"),
                                       quoted_list(other->second, "and"), boundary.producer_name),
                           "give it the same members, in the same order, in both stages");
        differing.insert(name);
    }
    return differing;
}

/// A uniform of one name is one variable for the whole program.
void check_shared_uniforms(const Pass& pass, const Program& program, Diagnostics& diagnostics) {
    struct Seen {
        const Shader* shader;
        std::string type;
        std::vector<double> initialiser;
    };
    std::map<std::string_view, Seen> seen;
    const auto meet = [&](const ShaderVariable& variable, Seen here) {
        const auto [known, is_new] = seen.try_emplace(variable.driver_name, here);
        if (is_new) return;
        Seen& first = known->second;
        const auto report = [&](const std::string& problem) {
            diagnostics.report(
                code::uniform_conflict, variable.at,
                fmt::format("the uniform '{}' {} in {}", variable.name, problem, stage_title(*first.shader, pass)),
                "all stages share one uniform of a name: declare it the same way, or rename one");
        };
        if (first.type != here.type) {
            report(fmt::format("is {} here, but {}", here.type, first.type));
        } else if (first.initialiser.empty()) {
            first.initialiser = std::move(here.initialiser);
        } else if (!here.initialiser.empty() && here.initialiser != first.initialiser) {
            report("has another initialiser");
        }
    };
    for (const auto& shader : program) {
        for (const Uniform& uniform : shader->uniforms) {
            meet(uniform, {shader.get(), to_string(uniform.type) + (uniform.block.empty() ? "" : " in a block"),
                           uniform.initialiser});
        }
        for (const Sampler& sampler : shader->samplers) meet(sampler, {shader.get(), sampler.type_name});
        for (const ImageUniform& image : shader->images)
            meet(image, {shader.get(),
                         fmt::format("{}{} {}", image.writes ? "" : "readonly ", image.format, image.type_name)});
    }
}

struct BlockContents {
    Location at;
    std::vector<std::string> members;
};

std::map<std::string, BlockContents> blocks_of(const Shader& shader) {
    std::map<std::string, BlockContents> blocks;
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.block.empty()) continue;
        // The members' types are compared in `check_shared_uniforms`.
        blocks.try_emplace(uniform.block, BlockContents{uniform.at})
            .first->second.members.push_back(uniform.driver_name);
    }
    for (const StorageBlock& block : shader.blocks) {
        BlockContents& contents = blocks[block.driver_name] = {block.at};
        for (const auto* members : {&block.layout.header, &block.layout.element}) {
            for (const BlockMember& member : *members)
                contents.members.push_back(member.name.empty() ? member.type : member.type + ' ' + member.name);
        }
        if (!block.array_name.empty()) contents.members.push_back(block.array_name + "[]");
    }
    return blocks;
}

/// A uniform block or storage block of one name is also one variable for the whole program.
void check_shared_blocks(const Program& program, Diagnostics& diagnostics) {
    if (program.size() < 2) return;
    std::map<std::string, std::pair<Stage, BlockContents>> seen;
    for (const auto& shader : program) {
        for (const auto& [name, here] : blocks_of(*shader)) {
            const auto& [stage, there] = seen.try_emplace(name, shader->stage, here).first->second;
            if (here.members == there.members) continue;
            diagnostics.report(
                code::uniform_conflict, here.at,
                fmt::format("the block '{}' has {} here, but {} in the {}", name, quoted_list(here.members, "and"),
                            quoted_list(there.members, "and"), describe(stage)),
                "all stages share one block of a name: declare it the same way, or rename one");
        }
    }
}

}  // namespace

void check_linkage(const Pass& pass, const Program& program, Diagnostics& diagnostics) {
    const bool before_440 = std::ranges::any_of(program, [](const auto& shader) { return shader->version < 440; });
    for (std::size_t i = 1; i < program.size(); ++i) {
        const Shader& producer = *program[i - 1];
        const Boundary boundary{producer, *program[i], stage_title(producer, pass), before_440};
        const std::set<std::string> differing = check_members(boundary, diagnostics);
        for (const Varying& input : boundary.consumer.inputs) {
            if (differing.contains(input.driver_name.substr(0, input.driver_name.find('.')))) continue;
            if (const Varying* output = find_output(producer, input)) {
                check_pair(boundary, *output, input, diagnostics);
            } else if (input.used) {
                report_missing(boundary, input, diagnostics);
            }
        }
    }
    check_shared_uniforms(pass, program, diagnostics);
    check_shared_blocks(program, diagnostics);
}

}  // namespace weft::rules
