#include "shader/spirv/spirv_types.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

namespace weft::glsl {
namespace {

std::optional<ScalarType> scalar_type(const Instruction& type) {
    if (type.op == spv::OpTypeBool) return ScalarType::boolean;
    if (type.op == spv::OpTypeInt && type.operands[0] == 32) {
        return type.operands[1] != 0 ? ScalarType::int32 : ScalarType::uint32;
    }
    if (type.op == spv::OpTypeFloat && type.operands[0] >= 32) {
        return type.operands[0] == 32 ? ScalarType::float32 : ScalarType::float64;
    }
    return std::nullopt;
}

}  // namespace

std::optional<GlslType> plain_type(const Module& module, const Instruction& type) {
    GlslType plain;
    if (type.op == spv::OpTypeArray) plain.array_length = static_cast<int>(array_length(module, type));
    const Instruction* inner = &element_type(module, type);
    const auto unwrap = [&](spv::Op op, int& count) {
        if (inner->op != op) return;
        count = static_cast<int>(inner->operands[1]);
        inner = &module[inner->operands[0]];
    };
    unwrap(spv::OpTypeMatrix, plain.columns);
    unwrap(spv::OpTypeVector, plain.rows);
    const auto scalar = scalar_type(*inner);
    if (!scalar) return std::nullopt;
    plain.scalar = *scalar;
    return plain;
}

const Instruction& element_type(const Module& module, const Instruction& type) {
    return type.op == spv::OpTypeArray ? module[type.operands[0]] : type;
}

Word array_length(const Module& module, const Instruction& array) {
    return module.integer(array.operands[1]).value_or(1);
}

std::string opaque_type_name(const Module& module, const Instruction& type, std::string_view noun) {
    const auto image = type.operands;
    const auto scalar = scalar_type(module[image[0]]);
    const char* prefix = scalar == ScalarType::int32 ? "i" : scalar == ScalarType::uint32 ? "u" : "";
    constexpr std::array dimensions{"1D", "2D", "3D", "Cube", "2DRect", "Buffer"};
    return fmt::format("{}{}{}{}{}{}", prefix, noun, dimensions.at(image[1]), image[4] != 0 ? "MS" : "",
                       image[3] != 0 ? "Array" : "", image[2] == 1 ? "Shadow" : "");
}

SamplerKind opaque_kind(const Instruction& type) {
    using enum SamplerKind;
    const bool is_array = type.operands[3] != 0;
    if (type.operands[4] != 0) return is_array ? unsupported : multisampled;
    switch (type.operands[1]) {
        case spv::Dim2D: return is_array ? array : texture_2d;
        case spv::DimCube: return is_array ? cube_array : cube;
        case spv::Dim3D: return texture_3d;
        default: return unsupported;
    }
}

ScalarType opaque_scalar(const Module& module, const Instruction& type) {
    return scalar_type(module[type.operands[0]]).value_or(ScalarType::float32);
}

Sampler describe_sampler(const Module& module, const Instruction& type) {
    const Instruction& image = module[type.operands[0]];
    return {.kind = opaque_kind(image),
            .type_name = opaque_type_name(module, image, "sampler"),
            .scalar = opaque_scalar(module, image),
            .shadow = image.operands[2] == 1};
}

}  // namespace weft::glsl
