#pragma once

#include "import/import.h"
#include "import/isf_header.h"

namespace weft::isf {

/// Returns a stage as its author wrote it, after all that an ISF host declares for it. `header_at` is where the header
/// starts, in the fragment shader's file.
std::vector<GlslPart> complete_stage(Stage stage, const MappedText& written, const Header& header,
                                     const Location& header_at);

}  // namespace weft::isf
