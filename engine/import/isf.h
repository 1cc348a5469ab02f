#pragma once

#include "import/draft.h"
#include "import/survey.h"

namespace weft {

/// Returns the comment that holds an ISF shader's JSON, well formed or not.
std::optional<std::string_view> find_isf_header(const Opening& opening);

/// Drafts the graph of an ISF shader. `comment` is its header, as a view of the draft's file.
void import_isf(Draft& draft, std::string_view comment);

}  // namespace weft
