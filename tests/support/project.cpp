#include "support/project.h"

namespace weft::test {

std::filesystem::path source_dir() { return WEFT_SOURCE_DIR; }
std::filesystem::path binary_dir() { return WEFT_BINARY_DIR; }

}  // namespace weft::test
