#include "plan/buffers.h"

#include <algorithm>

#include <fmt/core.h>

#include "plan/codes.h"

namespace weft {
namespace {

constexpr int bytes_in_word = 4;
constexpr std::int64_t most_buffer_bytes = std::int64_t{2} << 30;

void declare_buffer(GraphLowering& lowering, Id<Buffer> id, const StoredBuffer& stored) {
    const Buffer& buffer = lowering.graph().buffers[id];
    const BlockLayout layout = stored.layout.value_or(BlockLayout{});
    const std::int64_t bytes = layout.start + std::int64_t{stored_count(lowering, id)} * layout.stride;
    if (bytes >= most_buffer_bytes) {
        throw Failure(
            code::limit, buffer.place("count"),
            fmt::format("'{}' needs {} MiB, past the limit of 2 GiB for one buffer", buffer.name, bytes >> 20));
    }

    Version::Declared declared{.stride = layout.stride};
    auto member = layout.element.begin();
    for (const BufferAttribute& attribute : buffer.attributes) {
        const int offset = layout.start + (member++)->offset;
        const Id<InstanceData> data = lowering.elements_of(buffer, attribute);
        const InstanceData& elements = lowering.plan.instance_data[data];
        if (!attribute.has_source && !elements.host_components) continue;
        declared.columns.push_back({data, offset});
        declared.arguments.insert(declared.arguments.end(), elements.arguments.begin(), elements.arguments.end());
    }

    // What was kept under another layout would mean nothing.
    std::string key = fmt::format("{}{} {} {}", lowering.key, buffer.name, layout.start, layout.stride);
    for (const BlockMember& each : layout.element) key += ' ' + each.type;
    const BufferLayout length{static_cast<std::uint64_t>(bytes)};
    lowering.subresources.declare(
        stored.subresource,
        lowering.plan.versions.add({lowering.prefix + buffer.name, length, std::move(declared), &buffer}),
        std::move(key));
}

}  // namespace

void declare_buffers(GraphLowering& lowering) {
    for (const Id<Buffer> id : lowering.structure.buffers.ids()) {
        if (const auto& stored = lowering.structure.buffers[id]) declare_buffer(lowering, id, *stored);
    }
}

int stored_count(const GraphLowering& lowering, Id<Buffer> buffer) {
    return static_cast<int>(
        lowering.formulas().fix(instance_count(lowering.graph().buffers[buffer], lowering.scope(), lowering.hosted)));
}

StoredAttribute stored_attribute(GraphLowering& lowering, const PassAction& action, Id<Buffer> buffer,
                                 const BufferAttribute& attribute) {
    const BlockLayout& layout = lowering.structure.buffers[buffer].value().layout.value();
    const auto member = std::ranges::find(layout.element, attribute.name, &BlockMember::name);
    return {lowering.version_of(buffer, action), attribute.type, layout.start + member->offset, layout.stride};
}

std::vector<std::uint32_t> declared_words(const Plan& plan, Id<Version> version, const Numbers& numbers) {
    const auto& declared = std::get<Version::Declared>(plan.versions[version].origin);
    std::vector<std::uint32_t> words(plan.versions[version].layout.bytes() / bytes_in_word);
    for (const auto& [data, offset] : declared.columns) {
        const std::vector<std::uint32_t> column = generate_elements(plan.instance_data[data], numbers);
        const std::size_t components = component_count(plan.instance_data[data].attribute->type);
        for (std::size_t i = 0; i < column.size() / components; ++i) {
            std::copy_n(&column[i * components], components, &words[(offset + i * declared.stride) / bytes_in_word]);
        }
    }
    return words;
}

}  // namespace weft
