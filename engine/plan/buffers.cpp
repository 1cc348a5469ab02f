#include "plan/buffers.h"

#include <algorithm>

#include <fmt/core.h>

#include "plan/codes.h"

namespace weft {
namespace {

constexpr int bytes_in_word = 4;
constexpr std::int64_t most_buffer_bytes = std::int64_t{2} << 30;

void declare_buffer(Run& run, Id<Buffer> id, const StoredBuffer& stored) {
    const Buffer& buffer = run.graph().buffers[id];
    const BlockLayout layout = stored.layout.value_or(BlockLayout{});
    const std::int64_t bytes = layout.start + std::int64_t{stored_count(run, id)} * layout.stride;
    if (bytes >= most_buffer_bytes) {
        throw Failure(
            code::limit, buffer.place("count"),
            fmt::format("'{}' needs {} MiB, past the limit of 2 GiB for one buffer", buffer.name, bytes >> 20));
    }

    Version::Declared declared{.stride = layout.stride};
    auto member = layout.element.begin();
    for (const BufferAttribute& attribute : buffer.attributes) {
        const int offset = layout.start + (member++)->offset;
        const Id<InstanceData> data = run.elements_of(buffer, attribute);
        const InstanceData& elements = run.plan.instance_data[data];
        if (!attribute.has_source && !elements.host_components) continue;
        declared.columns.push_back({data, offset});
        declared.arguments.insert(declared.arguments.end(), elements.arguments.begin(), elements.arguments.end());
    }

    // What was kept under another layout would mean nothing.
    std::string key = fmt::format("{}{} {} {}", run.key, buffer.name, layout.start, layout.stride);
    for (const BlockMember& each : layout.element) key += ' ' + each.type;
    const ImageLayout words{Format::r32f, {static_cast<int>(bytes / bytes_in_word), 1}, 1, ImageShape::buffer};
    run.surfaces.declare(stored.surface, run.plan.versions.add({run.prefix + buffer.name, words, std::move(declared)}),
                         std::move(key));
}

}  // namespace

void declare_buffers(Run& run) {
    for (const Id<Buffer> id : run.structure.buffers.ids()) {
        if (const auto& stored = run.structure.buffers[id]) declare_buffer(run, id, *stored);
    }
}

int stored_count(const Run& run, Id<Buffer> buffer) {
    return static_cast<int>(run.formulas().fix(instance_count(run.graph().buffers[buffer], run.scope(), run.hosted)));
}

StoredAttribute stored_attribute(Run& run, const Action& action, Id<Buffer> buffer, const BufferAttribute& attribute) {
    const BlockLayout& layout = run.structure.buffers[buffer].value().layout.value();
    const auto member = std::ranges::find(layout.element, attribute.name, &BlockMember::name);
    return {run.version_of(buffer, action), attribute.type, layout.start + member->offset, layout.stride};
}

std::vector<std::uint32_t> declared_words(const Plan& plan, Id<Version> version, const Numbers& numbers) {
    const auto& declared = std::get<Version::Declared>(plan.versions[version].origin);
    std::vector<std::uint32_t> words(plan.versions[version].layout.size.width);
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
