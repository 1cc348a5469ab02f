#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/files.h"

namespace weft {

/// A ColumnName is a column that a graph asks for, and where it asks.
struct ColumnName {
    std::string text;
    Location at;
};

/// A Table holds the numbers read from a CSV file.
struct Table {
    std::size_t rows = 0;
    std::vector<std::vector<double>> columns;  ///< These are in the order asked for.
};

/// Reads the wanted columns of a CSV file with a header. Throws a Failure at a bad cell or a missing column's name.
Table read_table(const std::filesystem::path& path, std::span<const ColumnName> wanted, FileReader& files);

}  // namespace weft
