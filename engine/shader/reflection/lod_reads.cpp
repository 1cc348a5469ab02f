#include "shader/reflection/lod_reads.h"

#include <algorithm>
#include <map>
#include <set>

#include "shader/spirv/module.h"

namespace weft {
namespace {

/// Copies records which ids merely hand on the values of others.
class Copies {
public:
    explicit Copies(const glsl::Module& module) {
        std::map<glsl::Word, std::vector<glsl::Word>> parameters;
        glsl::Word function = 0;
        for (const glsl::Instruction& instruction : module.instructions()) {
            if (instruction.op == spv::OpFunction) function = instruction.result;
            if (instruction.op == spv::OpFunctionParameter) parameters[function].push_back(instruction.result);
        }
        for (const auto& [op, type, result, operands] : module.instructions()) {
            if (op == spv::OpLoad || op == spv::OpConvertSToF) sources_[result].push_back(operands[0]);
            if (op == spv::OpStore) sources_[operands[0]].push_back(operands[1]);
            for (std::size_t i = 1; op == spv::OpFunctionCall && i < operands.size(); ++i)
                sources_[parameters[operands[0]].at(i - 1)].push_back(operands[i]);
        }
    }

    /// Returns the constants, uniforms and results of arithmetic that an id can hold.
    std::vector<glsl::Word> origins(glsl::Word id) const {
        std::vector<glsl::Word> found;
        std::set<glsl::Word> seen{id};
        for (std::vector<glsl::Word> open{id}; !open.empty();) {
            const glsl::Word next = open.back();
            open.pop_back();
            const auto sources = sources_.find(next);
            if (sources == sources_.end()) {
                found.push_back(next);
                continue;
            }
            for (const glsl::Word source : sources->second) {
                if (seen.insert(source).second) open.push_back(source);
            }
        }
        return found;
    }

private:
    std::map<glsl::Word, std::vector<glsl::Word>> sources_;
};

}  // namespace

std::vector<LodRead> find_lod_reads(const Shader& shader) {
    // Each read costs a walk over the copies, so this bounds the work on a huge shader.
    constexpr int most_reads = 256;
    const glsl::Module module(shader.spirv);
    const Copies copies(module);
    const auto is_base = [&](glsl::Word id) {
        return module[id].op == spv::OpConstant && module.numbers(id).at(0) <= 0;
    };
    std::vector<LodRead> reads;
    int count = 0;
    for (const auto& [op, type, result, operands] : module.instructions()) {
        if (op != spv::OpImageSampleExplicitLod && op != spv::OpImageSampleProjExplicitLod) continue;
        if ((operands[2] & spv::ImageOperandsLodMask) == 0) continue;
        if (++count > most_reads) break;
        const auto samplers = copies.origins(operands[0]);
        const auto levels = copies.origins(operands[3]);
        if (std::ranges::all_of(levels, is_base) || (samplers.size() > 1 && levels.size() > 1)) continue;
        const bool is_variable = levels.size() == 1 && module[levels[0]].op == spv::OpVariable;
        for (const glsl::Word sampler : samplers)
            reads.push_back({module.name(sampler), is_variable ? module.name(levels[0]) : ""});
    }
    return reads;
}

}  // namespace weft
