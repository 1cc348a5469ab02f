#include <fmt/core.h>
#include <weft/import.h>

#include "cli/commands.h"
#include "cli/report.h"

namespace weft::cli {

void ImportCommand::run() const {
    if (folder.empty()) fail(Exit::usage, "-o needs a folder", "for this one, write -o .");
    const std::vector<std::filesystem::path> files = require(import_shader(shader, folder));
    for (const std::filesystem::path& file : files) note(fmt::format("Wrote {}", file.string()));
}

}  // namespace weft::cli
