#include "graph/evaluate/subresources.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "graph/codes.h"
#include "graph/evaluate/storage.h"

namespace weft {

SubresourceTable::SubresourceTable(Structure& structure, Formulas& formulas, Diagnostics& diagnostics)
    : structure_(structure), graph_(*structure.graph), scope_(structure.scope), diagnostics_(diagnostics) {
    for (const Id<Attachment> id : graph_.attachments.ids()) add_attachment(id, formulas);
    for (const Id<Buffer> id : graph_.buffers.ids()) add_buffer(id);
}

void SubresourceTable::add_attachment(Id<Attachment> id, Formulas& formulas) {
    const Attachment& attachment = graph_.attachments[id];
    const Value& written = attachment.size ? attachment.size : attachment.scale;
    const Scalars given = scope_.evaluate(written);
    const auto side = [&](Scalar number, int base) {
        if (!attachment.size) number = formulas.call(Intrinsic::multiply, {number, {1.0 * base}});
        const double pixels = std::max(scope_.whole_number(number, written.at), 1.0);
        if (pixels <= limits::side) return static_cast<int>(pixels);
        throw Failure(code::limit, written.at,
                      fmt::format("'{}' would have a side of {} pixels, past the limit of {}", attachment.name, pixels,
                                  limits::side));
    };
    const Extent size{side(given.front(), structure_.base_size.width), side(given.back(), structure_.base_size.height)};
    structure_.subresources.add(ImageSubresource{
        .attachment = id, .layout = {attachment.format.value_or(structure_.base_format), size, attachment.samples}});
    levels_.add(std::max(scope_.whole_number(scope_.evaluate(attachment.levels).front(), attachment.levels.at), 1.0));
}

void SubresourceTable::add_buffer(Id<Buffer> id) {
    const Buffer& buffer = graph_.buffers[id];
    std::optional<StoredBuffer> stored;
    if (buffer.stored) stored = {structure_.subresources.add(id), declared_layout(buffer)};
    structure_.buffers.add(std::move(stored));
}

std::optional<Id<Subresource>> SubresourceTable::find(Id<Attachment> attachment, const Value& written_level,
                                                      const Action& action) {
    const Scalar given = scope_.evaluate(written_level, action.iteration).front();
    if (!action.on && !std::isfinite(given.value)) return std::nullopt;
    const double level = scope_.whole_number(given, written_level.at);
    if (level == 0) return base_level(attachment);
    if (level < 0 || level >= std::min<double>(levels_[attachment], limits::passes)) {
        const Attachment& declared = graph_.attachments[attachment];
        if ((action.on || (is_constant(written_level) && is_constant(declared.levels))) && !declared.broken) {
            diagnostics_.report(code::no_such_level, written_level.at,
                                fmt::format("'{}' has no level {}", graph_.attachments[attachment].name, level),
                                fmt::format("its \"levels\" is {}, and they count from 0", levels_[attachment]));
        }
        return std::nullopt;
    }
    const auto [found, is_new] = deeper_levels_.try_emplace({attachment, static_cast<int>(level)});
    if (is_new) {
        ImageSubresource smaller = structure_.image(base_level(attachment));
        smaller.level = static_cast<int>(level);
        const auto halved = [&](int side) { return std::max(side >> std::min(smaller.level, 30), 1); };
        smaller.layout.size = {halved(smaller.layout.size.width), halved(smaller.layout.size.height)};
        found->second = structure_.subresources.add(smaller);
    }
    return found->second;
}

void SubresourceTable::add_read(Action& action, const Input& input) {
    const auto* attachment = std::get_if<Id<Attachment>>(&input.from);
    if (const auto found = attachment ? find(*attachment, input.level, action) : std::nullopt) {
        action.reads.push_back({&input, *found, input.at});
    }
}

}  // namespace weft
