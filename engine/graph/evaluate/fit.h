#pragma once

#include "graph/evaluate/structure.h"

/// These rules depend on what textures hold, and so must wait for a Structure.
namespace weft {

/// Returns false if an input surely has another shape, and reports that after `need`: "'sky' is a samplerCube".
bool require_shape(const Entry<Input>& input, ImageShape shape, std::string_view need, const Structure& structure,
                   Diagnostics& diagnostics, std::string_view noun = "sampler");

/// Reports an image uniform that cannot be bound to what has that name and format.
void require_format(const ImageUniform& image, const Entry<Input>& entry, const std::string& name, Format format,
                    Diagnostics& diagnostics);

/// Checks a pass's samplers and images against the shapes and formats of what they are given.
void require_fitting_inputs(const Pass& pass, const Program& program, const Structure& structure,
                            Diagnostics& diagnostics);

/// Throws a Failure if the block's array has a fixed length, and that is not the buffer's count.
void require_length(const StorageBlock& block, const Buffer& buffer, int count, const Location& at);

ImageShape shape_read_by(const Sampler& sampler);

/// Reports an entry of a use's `outputs` whose two attachments differ in their layers, or in holding integers.
void require_alike_layers(const Structure& used, const Use::Output& output, const Structure& caller,
                          Diagnostics& diagnostics);

/// Returns the type of the channels that shaders read from a format, and write to it.
ScalarType scalar_of(Format format);

/// Returns what GLSL puts before the names of that type's vectors, samplers and images: "", "i" or "u".
std::string_view prefix_of(ScalarType scalar);

}  // namespace weft
