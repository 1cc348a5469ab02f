#pragma once

#include "import/draft.h"
#include "import/survey.h"

namespace weft::shadertoy {

/// Drafts the graph of a file with `mainImage`.
void import_lone(Draft& draft, const Survey& survey);

/// Drafts the graph of the JSON that the site exports. False if the file is other JSON.
bool import_export(Draft& draft);

}  // namespace weft::shadertoy
