#include <algorithm>

#include <fmt/core.h>

#include "check/codes.h"
#include "check/common.h"
#include "check/intent.h"

namespace weft::rules {
namespace {

bool never_blends(const Choice<Blend>& blend) { return blend.cases.empty() && !blend.value.mode.enabled(); }

/// Whether a pass sets every pixel of its colour targets, in every case and whatever they held.
bool paints_over(const Pass& pass, const Program& program) {
    const bool one_program =
        pass.shader(Stage::fragment).cases.empty() &&
        std::ranges::all_of(pass.defines, [](const auto& entry) { return entry.value.cases.empty(); });
    const bool whole_triangle = !pass.draws && program.size() == 2 && is_default(*program.front(), pass) &&
                                !pass.has("cull") && !pass.has("polygon") && is_literally(pass.viewport, {0, 0, 1, 1});
    return one_program && whole_triangle && never_blends(pass.blend) && pass.color_mask == all_channels &&
           !pass.depth_stencil && !program.back()->discards;
}

/// All that happens to one surface, in order.
struct History {
    std::vector<Id<Action>> writers;
    /// The writers whose result an input reads.
    std::set<Id<Action>> read;
    bool start_is_read = false;
};

class Flow {
public:
    Flow(const Run& run, Diagnostics& diagnostics)
        : run_(run),
          actions_(run.structure.actions),
          histories_(run.structure.surfaces.size()),
          diagnostics_(diagnostics) {
        for (const Id<Action> id : actions_.ids()) {
            for (const Id<Surface> surface : actions_[id].writes) histories_[surface].writers.push_back(id);
            for (const Read& read : actions_[id].reads) {
                History& history = histories_[read.surface];
                if (read.writer) history.read.insert(*read.writer);
                history.start_is_read = history.start_is_read || !read.writer;
            }
        }
    }

    void check() {
        check_output();
        for (const Id<Surface> surface : histories_.ids()) {
            if (run_.structure.surfaces[surface].buffer) {
                trace_buffer(surface);
                continue;
            }
            check_start(surface);
            trace_results(surface);
        }
        for (const Action& action : actions_) {
            const auto lost = lost_.find(&declaration_of(action));
            if (lost == lost_.end() || seen_.contains(lost->first)) continue;
            report_lost(*lost->first, lost->second);
            lost_.erase(lost);
        }
    }

private:
    struct Loss {
        const Attachment* attachment;
        const Action* overwriter;
    };

    const Attachment& attachment_of(Id<Surface> surface) const {
        return run_.graph.attachments[run_.structure.surfaces[surface].attachment];
    }

    static bool clears(const Action& action, const Attachment& attachment) {
        if (!action.pass) return false;
        const Clear& clear = action.pass->clear;
        if (!attachment.holds_depth()) return static_cast<bool>(clear.color);
        return clear.depth && (clear.stencil || attachment.format != Format::depth24_stencil8);
    }

    /// Whether what an attachment held can never show after an action, or change what it does.
    bool hides(const Action& action, const Attachment& attachment) const {
        if (!run_.switches.always_runs(action)) return false;
        if (action.use) return never_blends(action.use->blend) && attachment.format != Format::depth24_stencil8;
        return clears(action, attachment) || (action.program && paints_over(*action.pass, *action.program));
    }

    void check_output() {
        const std::vector<Id<Action>>& writers = histories_[{0}].writers;
        const bool is_shown = run_.is_root && run_.exported.empty();
        if (!is_shown || std::ranges::any_of(writers, [&](Id<Action> id) { return actions_[id].on; })) return;
        if (writers.empty()) {
            diagnostics_.report(code::output_not_written, run_.graph.place("passes"),
                                "no pass draws to 'output', so the result is its clear colour",
                                "leave \"color\" out of the last pass");
        } else if (!run_.switches.change_by_themselves()) {
            diagnostics_.report(code::output_not_written, declaration_of(actions_[writers.front()]).place("when"),
                                "with these params, every pass that draws to 'output' is switched off",
                                "draw to 'output' in a pass that always runs, and switch effects on over it");
        }
    }

    /// What an attachment starts a frame with is pointless if the first writer hides it.
    void check_start(Id<Surface> surface) {
        const History& history = histories_[surface];
        const Attachment& attachment = attachment_of(surface);
        if (history.writers.empty() || history.start_is_read || !is_literally(attachment.levels, {1})) return;
        const Action& first = actions_[history.writers.front()];
        if (attachment.persistent && hides(first, attachment)) {
            diagnostics_.report(
                code::unused_history, attachment.place("persistent"),
                fmt::format("'{}' is persistent, but the pass at {} replaces it before anything reads it",
                            attachment.name, describe(declaration_of(first).at)),
                R"(read it with "previous": true or blend over it, or else remove "persistent")");
        } else if (attachment.clear && run_.switches.always_runs(first) && clears(first, attachment)) {
            diagnostics_.report(code::pointless_clear, attachment.place("clear"),
                                fmt::format("the \"clear\" of '{}' never shows, as the pass at {} clears it again",
                                            attachment.name, describe(first.pass->place("clear"))),
                                "remove one of the two");
        }
    }

    /// Goes back from the end of the frame, noting whose results can be seen.
    void trace_results(Id<Surface> surface) {
        const History& history = histories_[surface];
        const Id<Attachment> id = run_.structure.surfaces[surface].attachment;
        const Attachment& attachment = run_.graph.attachments[id];
        const bool unsure = !is_literally(attachment.levels, {1});
        const bool carries_over =
            attachment.remembered() && (history.start_is_read || attachment.holds_depth() || !history.read.empty());
        bool visible = id == Graph::output || run_.exported.contains(id) || carries_over;
        const Action* overwriter = nullptr;
        for (std::size_t i = history.writers.size(); i-- > 0;) {
            const Id<Action> writer = history.writers[i];
            const Action& action = actions_[writer];
            visible = visible || history.read.contains(writer);
            if (visible || unsure || (run_.switches.may_loop(action) && !history.read.empty())) {
                seen_.insert(&declaration_of(action));
            } else if (action.on) {
                lost_.try_emplace(&declaration_of(action), Loss{&attachment, overwriter});
            }
            if (hides(action, attachment)) {
                overwriter = visible ? &action : overwriter;
                visible = false;
            } else if (attachment.holds_depth() || (action.pass && action.pass->computes())) {
                visible = true;  // The action tests against it, or may load from it.
            }
        }
    }

    /// A pass that writes a buffer may read it too, so there is no telling which writes are lost.
    void trace_buffer(Id<Surface> surface) {
        for (const Id<Action> writer : histories_[surface].writers) seen_.insert(&declaration_of(actions_[writer]));
    }

    void report_lost(const Declaration& writer, const Loss& loss) {
        const std::string& name = loss.attachment->name;
        const Location at = writer.place(writer.has("images")             ? "images"
                                         : loss.attachment->holds_depth() ? "depth_stencil"
                                                                          : "color");
        if (loss.overwriter) {
            diagnostics_.report(
                code::unused_result, at,
                fmt::format("what this draws to '{}' is replaced by the pass at {} before anything reads it", name,
                            describe(declaration_of(*loss.overwriter).at)),
                fmt::format(R"(give that pass a "blend", or '{}' in its "inputs", or remove this one)", name));
        } else {
            diagnostics_.report(code::unused_result, at, fmt::format("nothing reads what this draws to '{}'", name),
                                fmt::format("name '{}' in the \"inputs\" of a later pass, or remove this one", name));
        }
    }

    const Run& run_;
    const IdVector<Action>& actions_;
    IdVector<History, Surface> histories_;
    std::set<const Declaration*> seen_;
    std::map<const Declaration*, Loss> lost_;
    Diagnostics& diagnostics_;
};

}  // namespace

void check_flow(const Run& run, Diagnostics& diagnostics) { Flow(run, diagnostics).check(); }

}  // namespace weft::rules
