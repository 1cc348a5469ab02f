#pragma once

#include "graph/read/choice.h"
#include "graph/read/record.h"
#include "graph/read/values.h"

/// This is the one description of the graph format, a topic to a *_table.cpp file.
namespace weft::syntax {

Syntax<Param> param();
Syntax<Texture> texture();
Syntax<Attachment> attachment();
Syntax<Model> mesh();
Syntax<Buffer> buffer();
Syntax<Camera> camera();
Syntax<Draw> draw();
Syntax<std::vector<Item>> passes();
const Syntax<Graph>& graph();

Syntax<Format> format();
Syntax<Filter> filter();
Syntax<Wraps> wrap();
Syntax<Compare> compare();
Syntax<Input> input();
Syntax<Input> image_input();
Field<Bindings> uniforms_key();
Field<Bindings> inputs_key();

Syntax<Blend> blend();
Syntax<Depth> depth();
Syntax<Stencil> stencil();
Syntax<Clear> clear();
Syntax<ColorMask> color_mask();
/// These read a pass's keys, which may also be lists with an entry for each colour target.
Syntax<Blend> blends();
Syntax<Pass> color_masks();

}  // namespace weft::syntax
