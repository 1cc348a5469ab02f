#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "base/source.h"

namespace weft {

/// A LogEntry is an error in a compiler's log.
struct LogEntry {
    int line = 0;       ///< Lines count from 1. This is 0 if the log gives none.
    int column = 0;     ///< Columns count in the same way.
    std::string token;  ///< This is the first word that it quotes, if any.
    std::string message;
};

/// Returns the errors in a log of glslang's or AMD's form (`ERROR: 0:12: …`), Mesa's (`0:12(5): error: …`) or NVIDIA's
/// (`0(12) : error C1008: …`).
std::vector<LogEntry> read_compiler_log(std::string_view log);

/// Reports the log of a failed compilation of `glsl` at the author's own lines. It always reports an error: a log of
/// an unknown form is quoted whole.
void report_compiler_log(std::string_view log, const MappedText& glsl, DiagnosticCode code, Diagnostics& diagnostics);

}  // namespace weft
