#pragma once

#include "graph/read/choice.h"
#include "graph/read/record.h"
#include "graph/read/values.h"

/// The one description of the graph format, a topic to a *_table.cpp file.
namespace weft::form {

Form<Param> param();
Form<Texture> texture();
Form<Attachment> attachment();
Form<Model> mesh();
Form<Buffer> buffer();
Form<Camera> camera();
Form<Draw> draw();
Form<std::vector<Item>> passes();
const Form<Graph>& graph();

Form<Format> format();
Form<Filter> filter();
Form<Wrap> wrap();
Form<Compare> compare();
Form<Input> input();
Form<Input> image_input();
Field<Bindings> uniforms_key();
Field<Bindings> inputs_key();

Form<Blend> blend();
Form<Depth> depth();
Form<Stencil> stencil();
Form<Clear> clear();
Form<ColorMask> color_mask();

}  // namespace weft::form
