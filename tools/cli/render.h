#pragma once

#include "cli/commands.h"

/// The two kinds of work that `weft render` does.
namespace weft::cli {

/// One frame or many, to an image, numbered images or a video.
void render_frames(const RenderCommand& command, Settings settings);

/// One frame for each photo in the folder that `settings.inputs[input]` names.
void render_batch(const RenderCommand& command, Settings settings, std::size_t input);

}  // namespace weft::cli
