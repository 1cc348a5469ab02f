#pragma once

#include "import/import.h"
#include "import/shadertoy_project.h"
#include "import/survey.h"

namespace weft::shadertoy {

std::string channel_name(std::size_t index);

/// Returns GLSL for `iChannelResolution`. Only a sampler knows its image's size.
std::string channel_resolutions(const std::function<bool(std::size_t)>& has_channel);

/// Returns a pass's code, after all that the site puts before it. `survey` is of that code and the common code. The
/// common code is kept in a file whose name starts with `stem`.
std::vector<GlslPart> complete_pass(const Project& project, const Pass& pass, const Survey& survey,
                                    const std::shared_ptr<const SourceFile>& file, const std::string& stem);

}  // namespace weft::shadertoy
