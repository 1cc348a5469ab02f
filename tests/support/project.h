#pragma once

#include <filesystem>

namespace weft::test {

/// The root of the checkout.
std::filesystem::path source_dir();
/// The build folder, which holds the `weft` program.
std::filesystem::path binary_dir();

}  // namespace weft::test
