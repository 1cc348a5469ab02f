#include <algorithm>

#include <fmt/core.h>

#include "base/codes.h"
#include "base/limits.h"
#include "shader/limits/limits.h"
#include "shader/loops/dependences.h"
#include "shader/messages/places.h"

namespace weft {
namespace glsl::control {
namespace {

/// Returns the values that the driver's compiler cannot work out. A branch on any other is gone before it can nest.
IdSet find_run_time_values(const Module& module, const ControlFlow& flow) {
    const Dependences dependences(module, flow);
    IdSet stored_under_control(module.id_bound());
    for (const auto& function : flow.functions) {
        for (const Construct& outer : function.second.code) {
            for (const Sequence& arm : outer.arms) {
                for_each_construct(arm, [&](const Construct& inner) {
                    const Instruction& instruction = *inner.instruction;
                    if (instruction.op == spv::OpReturnValue) stored_under_control[function.first] = true;
                    if (instruction.op != spv::OpStore) return;
                    // glslang passes each argument in a variable of its own, which only that call reads.
                    const Word variable = module.variable_of(instruction.operands[0]);
                    if (module.name(variable) != "param") stored_under_control[variable] = true;
                });
            }
        }
    }
    return dependences.affected_by([&](Word id) {
        return stored_under_control[id] || (module[id].op == spv::OpVariable && !is_own_variable(module, id));
    });
}

bool ends_in_jump(const Sequence& arm) { return !arm.empty() && arm.back().kind == Construct::Kind::jump; }

/// The code after a `break` stays where it is, as the loop has a mask of its own.
bool skips_the_rest(const Sequence& arm) {
    return ends_in_jump(arm) && (arm.back().jump == Jump::leave_function || arm.back().jump == Jump::next_round);
}

class DepthMeasurer {
public:
    DepthMeasurer(const Module& module, const ControlFlow& flow) : run_time_(find_run_time_values(module, flow)) {
        for (const Word function : flow.callees_first) depths_[function] = depth_of(flow.functions.at(function).code);
    }

    int depth_of(Word function) const { return depths_.at(function); }

private:
    int depth_of(const Sequence& sequence) const {
        int deepest = 0;
        int level = 0;
        for (const Construct& construct : sequence) {
            if (const Word callee = callee_of(construct)) deepest = std::max(deepest, level + depths_.at(callee));
            if (construct.arms.empty()) continue;
            const bool is_loop = construct.kind == Construct::Kind::loop;
            const bool branches = !is_loop && run_time_[construct.condition()];
            int inner = level + (branches ? 1 : 0);
            for (const Sequence& arm : construct.arms) {
                deepest = std::max(deepest, inner + depth_of(arm));
                if (branches && construct.kind == Construct::Kind::cases && ends_in_jump(arm)) ++inner;
            }
            if (branches && std::ranges::any_of(construct.arms, skips_the_rest)) ++level;
        }
        return deepest;
    }

    IdSet run_time_;
    std::map<Word, int> depths_;
};

}  // namespace
}  // namespace glsl::control

void require_shallow_branches(const Shader& shader) {
    const glsl::Module module(shader.spirv);
    const auto is_branch = [](const glsl::Instruction& one) { return one.op == spv::OpLabel; };
    if (std::ranges::count_if(module.instructions(), is_branch) <= limits::llvmpipe_branch_depth) return;

    const glsl::control::ControlFlow flow(module);
    const glsl::control::DepthMeasurer measurer(module, flow);
    for (const glsl::Word function : flow.callees_first) {
        const int depth = measurer.depth_of(function);
        if (depth <= limits::llvmpipe_branch_depth) continue;
        throw Failure(code::limit, glsl::place_in_function(shader, module, function),
                      fmt::format("branches nest {} deep in '{}', past llvmpipe's limit of {}", depth,
                                  glsl::function_name(module, function), limits::llvmpipe_branch_depth),
                      "each 'else if', 'case', '?:' and early 'return' or 'continue' of a chain is a level: "
                      "look the values up in an array, or split the chain by ranges");
    }
}

}  // namespace weft
