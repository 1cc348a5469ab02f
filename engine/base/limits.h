#pragma once

#include <cstddef>
#include <cstdint>

/// The limits of docs/format.md. Each is enforced before the work or memory that it guards is spent.
namespace weft::limits {

inline constexpr std::size_t source_bytes = std::size_t{64} << 20;
inline constexpr std::size_t data_bytes = (std::size_t{4} << 30) - 1;  ///< Of a table or mesh file.
inline constexpr int nesting = 64;
inline constexpr int passes = 100'000;
inline constexpr int side = 16'384;
inline constexpr int instances = 50'000'000;

}  // namespace weft::limits
