#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/table/table.h"

namespace weft {

/// A TableLayout says how a CSV file is laid out.
struct TableLayout {
    char separator = ',';
    std::vector<std::string> header;  ///< This is empty if the file has no rows.
    Location first_row;               ///< This is just after the header.
};

/// Finds the separator, and the header below any title, from the first rows and the names that it should hold.
TableLayout find_layout(const std::shared_ptr<const SourceFile>& file, std::span<const ColumnName> wanted);

/// Returns a column's name without what people vary: letter case, and a space, '_' or '-' between words.
std::string column_key(std::string_view name);

}  // namespace weft
