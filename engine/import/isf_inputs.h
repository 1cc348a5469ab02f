#pragma once

#include "import/binder.h"
#include "import/isf_header.h"

namespace weft::isf {

/// Declares the header's inputs and imported images as params and textures, and tells the binder of them.
void declare_inputs(const Header& header, Draft& draft, Binder& binder);

/// Returns a WIDTH or HEIGHT as a value of the graph. `inputs` is what the header's inputs are called there.
Json translate_size(const Expression& expression, const Sources& inputs, const Draft& draft);

}  // namespace weft::isf
