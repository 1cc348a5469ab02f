#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/core.h>
#include <weft/output.h>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/plan_text.h"
#include "cli/report.h"

namespace weft::cli {
namespace {

/// A pass's name can be any text, so only its letters and digits go into a file's.
std::string file_stem(const PlanSummary::Step& step) {
    constexpr std::size_t longest = 60;
    std::string stem = step_title(step).substr(0, longest);
    std::ranges::replace_if(
        stem, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    const auto both_gaps = [](char a, char b) { return a == '_' && b == '_'; };
    stem.erase(std::unique(stem.begin(), stem.end(), both_gaps), stem.end());
    return stem;
}

/// The files are numbered as the printed steps are: "03-cutoff_across.frag".
std::vector<FileToSave> shader_files(const PlanSummary& plan) {
    const std::size_t digits = std::max<std::size_t>(std::to_string(plan.steps.size()).size(), 2);
    std::vector<FileToSave> files;
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        std::map<std::string, int> counts;
        for (const auto& [stage, glsl] : plan.steps[i].shaders) {
            const int count = ++counts[stage];
            const std::string repeat = count > 1 ? fmt::format("-{}", count) : "";
            files.push_back(
                {.name = fmt::format("{:0{}}-{}{}.{}", i + 1, digits, file_stem(plan.steps[i]), repeat, stage),
                 .bytes = glsl,
                 .may_replace = true});
        }
    }
    return files;
}

std::string optimiser_report(const PlanSummary& plan, bool with_timings) {
    std::string listings;
    std::string timings = "Time in the optimiser\n";
    for (const auto& [name, milliseconds, listing] : plan.optimisations) {
        if (!listing.empty()) listings += fmt::format("After {}\n{}\n", name, listing);
        timings += fmt::format("{:9.2f} ms  {}\n", milliseconds, name);
    }
    return with_timings ? listings + timings + '\n' : listings;
}

}  // namespace

void PlanCommand::run() const {
    const PlanDetails details{.shaders = !glsl_folder.empty(), .list_after = print_after};
    const PlanSummary plan = require(require(Pipeline::load(graph, settings())).plan(frame(0), details));
    if (details.shaders) require(save_files(glsl_folder, shader_files(plan)));
    emit(json ? to_json(plan) : dot ? to_dot(plan) : optimiser_report(plan, timings) + to_text(plan));
}

}  // namespace weft::cli
