#include "cli/plan_text.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <weft/printable.h>

namespace weft::cli {
namespace {

using Version = PlanSummary::Version;

std::string title_of(const Version& version) {
    return printable(version.name) + (version.origin == Version::Origin::previous_frame ? " (previous frame)" : "");
}

std::string layout_of(const Version& version) {
    if (version.shape == Version::Shape::buffer) return fmt::format("buffer of {} bytes", version.bytes);
    return fmt::format("{}x{}{} {}{}{}", version.size.width, version.size.height,
                       version.shape == Version::Shape::image ? "" : fmt::format("x{}", version.layers), version.format,
                       version.levels > 1 ? fmt::format(" in {} levels", version.levels) : "",
                       version.samples > 1 ? fmt::format(" x{}", version.samples) : "");
}

std::string titles_of(const std::vector<std::size_t>& indices, const PlanSummary& plan) {
    std::string text;
    for (const std::size_t index : indices) text += (text.empty() ? "" : ", ") + title_of(plan.versions[index]);
    return text;
}

std::string section(std::string_view heading, const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += fmt::format("  {}\n", printable(line));
    return lines.empty() ? "" : fmt::format("{}\n{}\n", heading, text);
}

std::vector<std::string> step_lines(const PlanSummary& plan) {
    std::vector<std::string> lines;
    int number = 0;
    for (const PlanSummary::Step& step : plan.steps) {
        lines.push_back(fmt::format("{:>2}. {}", ++number, step_title(step)));
        lines.push_back(fmt::format("      {}{}-> {}", titles_of(step.reads, plan), step.reads.empty() ? "" : " ",
                                    titles_of(step.writes, plan)));
        if (!step.barriers.empty()) lines.push_back(fmt::format("      barrier: {}", fmt::join(step.barriers, ", ")));
    }
    return lines;
}

/// A group's iterations give the same decision again and again.
std::vector<std::string> decision_lines(const PlanSummary& plan, bool applied) {
    std::vector<std::string> lines;
    std::set<std::string> seen;
    for (const PlanSummary::Decision& decision : plan.decisions) {
        std::string line = fmt::format("{}: {}{}{}", decision.optimisation, fmt::join(decision.passes, ", "),
                                       decision.passes.empty() || decision.reason.empty() ? "" : ": ", decision.reason);
        if (decision.applied == applied && seen.insert(line).second) lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<std::string> slot_lines(const PlanSummary& plan) {
    std::map<std::size_t, std::pair<std::string, std::set<std::string>>> slots;
    for (const Version& version : plan.versions) {
        if (!version.slot) continue;
        slots[*version.slot].first = layout_of(version);
        slots[*version.slot].second.insert(version.name);
    }
    std::vector<std::string> lines;
    lines.reserve(slots.size());
    for (const auto& [slot, contents] : slots) {
        lines.push_back(fmt::format("{}: {}{}", contents.first, fmt::join(contents.second, ", "),
                                    contents.second.size() > 1 ? " (aliased)" : ""));
    }
    return lines;
}

/// Graphviz reads escapes and HTML entities even in a quoted label.
std::string dot_label(std::string_view text) {
    std::string label = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') label += '\\';
        label += c == '\n' ? "\\n" : c == '&' ? "&amp;" : std::string(1, c);
    }
    return label + '"';
}

}  // namespace

std::string step_title(const PlanSummary::Step& step) {
    if (!step.passes.empty()) return printable(fmt::to_string(fmt::join(step.passes, " + ")));
    if (step.kind == PlanSummary::Step::Kind::compute) return "(draw command)";
    if (step.kind == PlanSummary::Step::Kind::gather) return "(gather)";
    return step.kind == PlanSummary::Step::Kind::resolve ? "(resolve)" : "(clear)";
}

std::string memory_text(std::uint64_t bytes) {
    const double kibibytes = static_cast<double>(bytes) / 1024;
    return kibibytes < 1024 ? fmt::format("{:.1f} KiB", kibibytes) : fmt::format("{:.1f} MiB", kibibytes / 1024);
}

std::string to_text(const PlanSummary& plan) {
    return section("Steps", step_lines(plan)) + section("Culled", plan.culled) +
           section("Optimised", decision_lines(plan, true)) + section("Not optimised", decision_lines(plan, false)) +
           section("Textures for attachments", slot_lines(plan)) +
           fmt::format("Memory: {}\n", memory_text(plan.attachment_bytes));
}

std::string to_dot(const PlanSummary& plan) {
    std::string dot = "digraph plan {\n  rankdir=LR\n  node [fontname=\"sans-serif\"]\n";
    std::set<std::size_t> shown{plan.result};
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        const PlanSummary::Step& step = plan.steps[i];
        dot += fmt::format("  step{} [shape=box, style=\"rounded,filled\", fillcolor=lightblue, label={}]\n", i,
                           dot_label(step_title(step)));
        for (const std::size_t read : step.reads) dot += fmt::format("  image{} -> step{}\n", read, i);
        for (const std::size_t written : step.writes) dot += fmt::format("  step{} -> image{}\n", i, written);
        shown.insert(step.reads.begin(), step.reads.end());
        shown.insert(step.writes.begin(), step.writes.end());
    }
    for (const std::size_t i : shown) {
        dot += fmt::format("  image{} [shape=note, penwidth={}, label={}]\n", i, i == plan.result ? 2 : 1,
                           dot_label(title_of(plan.versions[i]) + '\n' + layout_of(plan.versions[i])));
    }
    for (std::size_t i = 0; i < plan.culled.size(); ++i) {
        dot += fmt::format("  culled{} [shape=box, style=dashed, label={}]\n", i,
                           dot_label(printable(plan.culled[i]) + "\n(culled)"));
    }
    return dot + "}\n";
}

}  // namespace weft::cli
