#include "graph/evaluate/ordering.h"

#include <algorithm>
#include <queue>
#include <set>

#include <fmt/core.h>

#include "graph/codes.h"

namespace weft {
namespace {

/// A Dependency says why an action must wait for another.
struct Dependency {
    Id<Action> on;
    Id<Subresource> subresource;
    const Read* read;  ///< This is null if it only draws over the other's result.
};
using Dependencies = IdVector<std::vector<Dependency>, Action>;

std::string subresource_name(const Structure& structure, Id<Subresource> id, bool with_layer = true) {
    const int level = structure.is_buffer(id) ? 0 : structure.image(id).level;
    const std::string& name = structure.declaration_of(id).name;
    std::string of_level = level == 0 ? fmt::format("'{}'", name) : fmt::format("level {} of '{}'", level, name);
    if (!with_layer || structure.is_buffer(id) ||
        !structure.graph->attachments[structure.image(id).attachment].is_layered())
        return of_level;
    return fmt::format("layer {} of {}", structure.image(id).layer, of_level);
}

/// Returns whether a pass writes a layer of the attachment that may be another in another frame, as in a ring of
/// frames.
bool has_moving_layer(const Graph& graph, Id<Attachment> attachment) {
    const auto may_move = [](const Value& layer) {
        return std::ranges::any_of(layer.terms, [](const Term& term) {
            const auto* variable = std::get_if<Variable>(&term);
            return variable && variable->kind != Variable::Kind::iteration;
        });
    };
    bool found = false;
    for_each<Pass>(graph, [&](const Pass& pass) {
        const bool draws_to_it = std::ranges::count(pass.color, attachment, &Ref<Attachment>::id) > 0 ||
                                 (pass.depth_stencil && pass.depth_stencil->id == attachment);
        found = found || (draws_to_it && may_move(pass.layer));
        for (const auto& image : pass.images)
            found = found || (image.value.from == decltype(Input::from)(attachment) && may_move(image.value.layer));
    });
    return found;
}

/// Finds the write that a read sees, by rules 4 and 5 of docs/format.md. `writers` are in listed order.
void resolve(Read& read, Id<Action> reader, std::span<const Id<Action>> writers, const Structure& structure,
             Diagnostics& diagnostics, bool may_blame = true) {
    const Writable& written = structure.declaration_of(read.subresource);
    // Errors are reported only for an input, since a buffer has contents even if nothing writes it. They are left out
    // if an earlier error may have hidden a write, or if the reader is switched off and so its level cannot be known.
    const bool is_sure = may_blame && read.input && !structure.graph->lost_writes && !written.broken &&
                         (structure.action(reader).on || !written.has("levels"));
    const auto later = std::lower_bound(writers.begin(), writers.end(), reader);
    if (writers.empty() && is_sure &&
        !has_moving_layer(*structure.graph, structure.image(read.subresource).attachment)) {
        const Attachment& attachment = structure.graph->attachments[structure.image(read.subresource).attachment];
        diagnostics.report(code::never_written, read.input->at,
                           fmt::format("{} is read, but no pass writes it",
                                       subresource_name(structure, read.subresource, !read.whole)),
                           fmt::format(R"(draw to it with "{}": "{}")",
                                       attachment.holds_depth() ? "depth_stencil" : "color", attachment.name));
    }
    if ((read.input && read.input->previous) || (later == writers.begin() && written.persistent)) {
        read.from_previous_frame = true;
    } else if (later != writers.begin()) {
        read.writer = *(later - 1);
    } else if (!writers.empty() && writers.front() != reader) {
        read.writer = writers.back();
    } else if (!writers.empty() && is_sure) {
        diagnostics.report(code::reads_itself, read.input->at,
                           fmt::format("this is the first pass to write {}, so there is nothing in it to read",
                                       subresource_name(structure, read.subresource)),
                           R"(write it in an earlier pass, or make it "persistent" to read the previous frame)");
    }
}

using Writers = IdVector<std::vector<Id<Action>>, Subresource>;

/// Does the same for an input that sees several layers or levels. Some of them may hold their `clear` value, so it is
/// an error only if none has been written. A pass that draws one part while it reads them all sees the later parts as
/// the frame starts them, since those wait for it.
void resolve_parts(std::span<Read> parts, Id<Action> reader, const Writers& writers, const Structure& structure,
                   Diagnostics& diagnostics) {
    const auto is_own_target = [&](const Read& read) {
        return std::ranges::binary_search(writers[read.subresource], reader);
    };
    const auto is_written = [&](const Read& read) { return !writers[read.subresource].empty(); };
    const auto is_written_earlier = [&](const Read& read) {
        return is_written(read) && writers[read.subresource].front() < reader;
    };
    const auto own = std::ranges::find_if(parts, is_own_target);

    for (Read& read : parts) {
        const bool is_blamed = own == parts.end() ? &read == parts.data() && std::ranges::none_of(parts, is_written)
                                                  : &read == &*own && std::ranges::none_of(parts, is_written_earlier);
        const bool waits = own == parts.end() || is_blamed || is_written_earlier(read);
        resolve(read, reader, waits ? writers[read.subresource] : std::span<const Id<Action>>{}, structure, diagnostics,
                is_blamed);
    }
}

Dependencies find_dependencies(Structure& structure, Diagnostics& diagnostics) {
    Writers writers(structure.subresources.size());
    Dependencies dependencies(structure.actions.size());
    for (const Id<Action> id : structure.actions.ids()) {
        for (const Id<Subresource> subresource : structure.action(id).writes) {
            std::vector<Id<Action>>& earlier = writers[subresource];
            if (!earlier.empty() && earlier.back() == id) continue;
            if (!earlier.empty()) dependencies[id].push_back({earlier.back(), subresource, nullptr});
            earlier.push_back(id);
        }
    }
    for (const Id<Action> id : structure.actions.ids()) {
        Action& action = std::visit([](Action& common) -> Action& { return common; }, structure.actions[id]);
        for (std::span<Read> rest = action.reads; !rest.empty();) {
            Read& first = rest.front();
            const std::size_t count = first.whole ? first.whole->parts().size() : 1;
            first.whole ? resolve_parts(rest.first(count), id, writers, structure, diagnostics)
                        : resolve(first, id, writers[first.subresource], structure, diagnostics);
            rest = rest.subspan(count);
        }
        for (const Read& read : action.reads) {
            if (read.writer) dependencies[id].push_back({*read.writer, read.subresource, &read});
        }
    }
    return dependencies;
}

/// Follows unmet dependencies from a stuck action until they come round, and reports that loop. Returns its actions.
std::vector<Id<Action>> report_cycle(Id<Action> stuck, const Dependencies& dependencies,
                                     const IdVector<bool, Action>& placed, const Structure& structure,
                                     Diagnostics& diagnostics) {
    const auto unmet = [&](Id<Action> id) {
        return *std::ranges::find_if(dependencies[id], [&](const Dependency& need) { return !placed[need.on]; });
    };
    IdVector<bool, Action> visited(structure.actions.size());
    for (; !visited[stuck]; stuck = unmet(stuck).on) visited[stuck] = true;
    std::vector<Id<Action>> loop{stuck};
    while (unmet(loop.back()).on != stuck) loop.push_back(unmet(loop.back()).on);
    std::rotate(loop.begin(), std::min_element(loop.begin(), loop.end()), loop.end());

    constexpr std::size_t most_shown = 8;
    std::string chain = fmt::format("'{}'", structure.action(loop.front()).name);
    for (std::size_t i = 0; i < std::min(loop.size(), most_shown); ++i) {
        const Dependency need = unmet(loop[i]);
        chain += fmt::format("{} {} {} from '{}'", i == 0 ? "" : ", which", need.read ? "reads" : "draws over",
                             subresource_name(structure, need.subresource), structure.action(need.on).name);
    }
    // The first-listed action of a loop waits for a later one, which only a read can do.
    const Read& first = *unmet(loop.front()).read;
    diagnostics.report(code::cycle, first.at,
                       fmt::format("these passes wait for each other in a cycle: {}{}", chain,
                                   loop.size() > most_shown ? ", and so on" : ""),
                       first.input ? R"(to read what the previous frame left, give the input "previous": true)"
                                   : R"(to read what the previous frame left, make the buffer "persistent")");
    return loop;
}

}  // namespace

/// This is a topological sort. Of the actions that are ready it takes the first listed, so the order is the listed one
/// wherever it can be. A cycle is reported and then treated as ready, so that other cycles are found too.
void order_actions(Structure& structure, Diagnostics& diagnostics) {
    const Dependencies dependencies = find_dependencies(structure, diagnostics);
    const std::size_t count = structure.actions.size();
    IdVector<std::vector<Id<Action>>, Action> followers(count);
    IdVector<std::size_t, Action> waiting_for(count);
    std::priority_queue<Id<Action>, std::vector<Id<Action>>, std::greater<>> ready;
    for (const Id<Action> id : structure.actions.ids()) {
        for (const Dependency& need : dependencies[id]) followers[need.on].push_back(id);
        waiting_for[id] = dependencies[id].size();
        if (waiting_for[id] == 0) ready.push(id);
    }

    constexpr int most_cycles = 16;
    IdVector<bool, Action> placed(count);
    Id<Action> first_unplaced{0};
    for (int cycles = 0; structure.order.size() < count && cycles < most_cycles;) {
        if (ready.empty()) {
            while (placed[first_unplaced]) ++first_unplaced.index;
            for (const Id<Action> id : report_cycle(first_unplaced, dependencies, placed, structure, diagnostics)) {
                ready.push(id);
            }
            ++cycles;
        }
        const Id<Action> next = ready.top();
        ready.pop();
        if (placed[next]) continue;
        placed[next] = true;
        structure.order.push_back(next);
        for (const Id<Action> follower : followers[next]) {
            if (--waiting_for[follower] == 0) ready.push(follower);
        }
    }
}

}  // namespace weft
