#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/codes.h"
#include "shader/reflection/variables.h"
#include "shader/spirv/spirv_types.h"

namespace weft::glsl {
namespace {

/// SPIR-V gives an image's format as an index into this list, whose order its specification fixes.
constexpr std::array image_formats{"",          "rgba32f",      "rgba16f",
                                   "r32f",      "rgba8",        "rgba8_snorm",
                                   "rg32f",     "rg16f",        "r11f_g11f_b10f",
                                   "r16f",      "rgba16",       "rgb10_a2",
                                   "rg16",      "rg8",          "r16",
                                   "r8",        "rgba16_snorm", "rg16_snorm",
                                   "rg8_snorm", "r16_snorm",    "r8_snorm",
                                   "rgba32i",   "rgba16i",      "rgba8i",
                                   "r32i",      "rg32i",        "rg16i",
                                   "rg8i",      "r16i",         "r8i",
                                   "rgba32ui",  "rgba16ui",     "rgba8ui",
                                   "r32ui",     "rgb10_a2ui",   "rg32ui",
                                   "rg16ui",    "rg8ui",        "r16ui",
                                   "r8ui"};

bool is_array(const Instruction& type) { return type.op == spv::OpTypeArray || type.op == spv::OpTypeRuntimeArray; }

class BlockReader {
public:
    BlockReader(const Module& module, Location at) : module_(module), at_(std::move(at)) {}

    std::vector<BlockMember> members(const Instruction& structure) const {
        std::vector<BlockMember> all;
        for (Word i = 0; i < structure.operands.size(); ++i) {
            all.push_back({module_.name(structure.result, i), spelling(module_[structure.operands[i]], structure, i),
                           bytes(module_.decoration(spv::DecorationOffset, structure.result, i).value_or(0))});
        }
        return all;
    }

    /// Returns the type of a member, or of its elements.
    std::string spelling(const Instruction& type, const Instruction& owner, Word member) const {
        if (is_array(type)) {
            const std::string length = type.op == spv::OpTypeArray ? std::to_string(array_length(module_, type)) : "";
            return fmt::format("{}[{}]", spelling(module_[type.operands[0]], owner, member), length);
        }
        const auto plain = plain_type(module_, type);
        if (!plain) return module_.name(type.result);
        const bool by_rows = plain->columns > 1 && module_.decoration(spv::DecorationRowMajor, owner.result, member);
        return (by_rows ? "row_major " : "") + to_string(*plain);
    }

    int stride_of(const Instruction& array) const {
        return bytes(module_.decoration(spv::DecorationArrayStride, array.result).value_or(0));
    }

    /// Returns a size in bytes that is enough for the type under any layout.
    int size_of(const Instruction& type) const {
        if (type.op == spv::OpTypeArray) return bytes(std::uint64_t{array_length(module_, type)} * stride_of(type));
        if (type.op == spv::OpTypeStruct) {
            return bytes(std::uint64_t{0} + members(type).back().offset + size_of(module_[type.operands.back()]));
        }
        const GlslType plain = plain_type(module_, type).value_or(GlslType{ScalarType::float64, 4});
        const int scalars = plain.columns > 1 ? 4 * std::max(plain.columns, plain.rows) : plain.rows;
        return scalars * (plain.scalar == ScalarType::float64 ? 8 : 4);
    }

private:
    int bytes(std::uint64_t count) const {
        if (count <= 1 << 30) return static_cast<int>(count);
        throw Failure(code::limit, at_, "the members of this block are past the limit of 1 GiB");
    }

    const Module& module_;
    Location at_;
};

}  // namespace

ImageUniform describe_image(const Module& module, const Variable& variable, const Instruction& type) {
    const Word format = type.operands[6];
    return {.type_name = opaque_type_name(module, type, "image"),
            .format = format < image_formats.size() ? image_formats.at(format) : "an extension's format",
            .writes = !module.decoration(spv::DecorationNonWritable, variable.id),
            .kind = opaque_kind(type),
            .scalar = opaque_scalar(module, type)};
}

StorageBlock describe_block(const Module& module, const Variable& variable) {
    const BlockReader reader(module, variable.at);
    const Instruction& type = *variable.leaves.front().type;
    StorageBlock block{.instance_name = variable.name, .length = 1, .writes = false};
    for (Word i = 0; i < type.operands.size(); ++i) {
        block.writes |= !module.decoration(spv::DecorationNonWritable, type.result, i);
    }

    std::vector<BlockMember> members = reader.members(type);
    const Instruction& last = module[type.operands.back()];
    if (!is_array(last)) {
        block.layout = {.element = std::move(members), .stride = reader.size_of(type)};
        return block;
    }
    const int start = members.back().offset;
    block.array_name = members.back().name;
    members.pop_back();
    const Instruction& element = module[last.operands[0]];
    block.layout = {members,
                    element.op == spv::OpTypeStruct
                        ? reader.members(element)
                        : std::vector<BlockMember>{{"", reader.spelling(element, type, members.size())}},
                    start, reader.stride_of(last)};
    block.length = last.op == spv::OpTypeArray ? std::optional<int>(array_length(module, last)) : std::nullopt;
    return block;
}

}  // namespace weft::glsl
