#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/limits.h"
#include "check/rules.h"
#include "graph/codes.h"
#include "graph/evaluate/fit.h"
#include "graph/evaluate/storage.h"

namespace weft::rules {
namespace {

using Members = std::vector<BlockMember>;
/// A Difference says how a block differs from its buffer, if it does.
using Difference = std::optional<std::string>;

bool is_whole_number(const BlockMember& member) { return member.type == "int" || member.type == "uint"; }

bool same_type(const BlockMember& a, const BlockMember& b) {
    return a.type == b.type || (is_whole_number(a) && is_whole_number(b));
}

std::string title_of(const BlockMember& member) { return member.name.empty() ? "an element" : "'" + member.name + "'"; }

/// Members are paired by name, or else by place. The block may have more, to name its padding.
Difference compare_members(const Members& wanted, const Members& given) {
    for (const BlockMember& member : wanted) {
        auto found = std::ranges::find(given, member.name, &BlockMember::name);
        if (found == given.end()) found = std::ranges::find(given, member.offset, &BlockMember::offset);
        const std::string start = fmt::format("{} is {} at byte {}", title_of(member), member.type, member.offset);
        if (found == given.end()) return start + ", where the block has nothing";
        if (same_type(member, *found) && found->offset == member.offset) continue;
        return fmt::format("{}, but in the block {} is {} at byte {}", start,
                           found->name == member.name ? "it" : title_of(*found), found->type, found->offset);
    }
    return std::nullopt;
}

/// Returns whether a block is a plain array that runs through attributes of one type.
bool is_flat_view(const BlockLayout& wanted, const BlockLayout& given) {
    const BlockMember& only = given.element.front();
    return only.name.empty() && wanted.stride == given.stride * std::ssize(wanted.element) &&
           std::ranges::all_of(wanted.element, [&](const BlockMember& member) { return same_type(member, only); });
}

Difference compare_layouts(const BlockLayout& wanted, const StorageBlock& block) {
    const BlockLayout& given = block.layout;
    if (wanted.header.empty() && !given.header.empty()) {
        return fmt::format("the elements come first, but in the block {} does", title_of(given.header.front()));
    }
    if (Difference difference = compare_members(wanted.header, given.header)) return difference;
    if (!is_flat_view(wanted, given)) {
        if (Difference difference = compare_members(wanted.element, given.element)) return difference;
        const bool one_element = block.length == 1 && given.element.size() == wanted.element.size();
        if (wanted.stride != given.stride && !one_element) {
            return fmt::format("elements are {} bytes apart, but in the block {}", wanted.stride, given.stride);
        }
    }
    if (wanted.start == given.start) return std::nullopt;
    return fmt::format("the elements start at byte {}, but in the block at byte {}", wanted.start, given.start);
}

/// Returns GLSL for a block that fits a buffer's attributes.
std::string fitting_block(const BlockLayout& layout, const std::string& name, bool readonly) {
    std::string members;
    for (const BlockMember& member : layout.element) members += fmt::format("{} {}; ", member.type, member.name);
    const bool plain = layout.element.size() == 1;
    return fmt::format("{}layout(std430) {}buffer {} {{ {}{} elements[]; }};",
                       plain ? "" : "struct Element { " + members + "}; ", readonly ? "readonly " : "", name,
                       layout.header.empty() ? "" : "uint count; ", plain ? layout.element.front().type : "Element");
}

/// A buffer with no attributes has no layout of its own, so its blocks are compared with the first that holds it.
using FirstBlocks = std::map<const Buffer*, const StorageBlock*>;

void check_layout(const StorageBlock& block, const Buffer& buffer, const Location& at, FirstBlocks& first_blocks,
                  Diagnostics& diagnostics) {
    const auto report = [&](const std::string& other, const std::string& difference, std::string hint) {
        diagnostics.report(code::block_layout, at,
                           fmt::format("the block '{}' at {} does not match {}: {}", block.name, describe(block.at),
                                       other, difference),
                           std::move(hint));
    };
    const std::string its_buffer = fmt::format("the buffer '{}'", buffer.name);
    const Members& header = block.layout.header;
    const bool has_count = !header.empty() && is_whole_number(header.front());
    if (buffer.of_mesh && block.writes) {
        report(its_buffer, "a mesh can only be read", "declare the block 'readonly'");
    } else if (buffer.counted && !has_count) {
        report(its_buffer, "that is counted, but the block has no count",
               "declare 'uint count;' first, and the array after it");
    } else if (const auto declared = declared_layout(buffer)) {
        const Difference difference = compare_layouts(*declared, block);
        if (!difference) return;
        report(its_buffer, *difference,
               has_count && !buffer.counted
                   ? R"(if that counts the instances to draw, give the buffer "counted": true)"
                   : fmt::format("declare '{}'", fitting_block(*declared, block.name, buffer.of_mesh)));
    } else {
        const StorageBlock& first = *first_blocks.try_emplace(&buffer, &block).first->second;
        const Difference difference = compare_layouts(first.layout, block);
        if (!difference) return;
        report(fmt::format("the one at {}, which also holds '{}'", describe(first.at), buffer.name), *difference,
               "declare both in the same way");
    }
}

/// Checks a count that is a plain number. One that is an expression is left to lowering.
void check_length(const StorageBlock& block, const Buffer& buffer, const Location& at, Diagnostics& diagnostics) {
    const auto count = buffer.has("count") && block.used ? literal(buffer.count) : std::nullopt;
    if (!count || !(count->front() >= 0 && count->front() <= limits::instances)) return;
    report_failure(diagnostics, [&] { require_length(block, buffer, static_cast<int>(count->front()), at); });
}

}  // namespace

void check_block_layouts(const Graph& graph, std::span<const CompiledPass> passes, Diagnostics& diagnostics) {
    FirstBlocks first_blocks;
    for (const CompiledPass& compiled : passes) {
        for (const Variant& variant : compiled.variants) {
            for (const auto& shader : variant.program) {
                for (const StorageBlock& block : shader->blocks) {
                    const auto* entry = find_source(*compiled.pass, block);
                    if (!entry || graph.buffers[entry->value.id].broken) continue;
                    const std::size_t errors = diagnostics.error_count();
                    check_layout(block, graph.buffers[entry->value.id], entry->at, first_blocks, diagnostics);
                    if (diagnostics.error_count() == errors)
                        check_length(block, graph.buffers[entry->value.id], entry->value.at, diagnostics);
                }
            }
        }
    }
}

}  // namespace weft::rules
