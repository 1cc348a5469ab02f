#pragma once

#include "optimize/optimize.h"
#include "support/graphs.h"

namespace weft::test {

/// A fragment shader with `v_texcoord`, `color`, `u_resolution` and the sampler `source`.
std::string shader(std::string_view body, std::string_view declarations = "");

/// Those files, with noise.frag, whose pixels are unrelated bytes, and gauss.frag, which blurs along `axis` by `sigma`.
Files with_effects(Files files = {});

/// A graph of 61 by 37 pixels, with the attachments a, b and c of that format. It starts by drawing noise to a.
std::string after_noise(std::string_view passes, std::string_view format = "rgba8");
/// Such a graph, whose only other pass is test.frag, with a as its `source`.
std::string one_reader(std::string_view uniforms = "", std::string_view input = R"("a")");

/// The graph's optimised plan, with the files of `with_effects`.
Plan optimised(std::string_view json, const Files& files = {}, OptimizerOptions options = {});

/// The same, with no step tiled.
Plan drawn(std::string_view json, const Files& files = {});

/// What `step_names` gives, joined by spaces and without ".frag".
std::string steps_of(const Plan& plan);
/// Every decision, a line each, as "fuse declined: reason".
std::string decisions_of(const Plan& plan);
bool decided(const Plan& plan, std::string_view words);

const DrawCall& last_call(const Plan& plan);
const std::string& glsl_of(const ProgramCall& call);
std::size_t occurrences(std::string_view text, std::string_view part);
/// How many different fragment and compute shaders the driver would be given.
std::size_t program_count(const Plan& plan);

/// Whether the last pass gives the driver the very text that it would with no optimiser. Where GLSL leaves a result
/// undefined, llvmpipe's pixels differ from one run to the next, so this is all that can be compared.
bool keeps_its_text(std::string_view json, const Files& files);

/// Renders that frame optimised and not, and gives the share of pixels that differ by more than `tolerance`.
double share_changed(std::string_view json, const Files& files = {}, double tolerance = 0, int frame = 0,
                     const Settings& settings = {});

}  // namespace weft::test
