#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "graph/program.h"

/// An entry of `uniforms` may set one element of an array, as in "to_shadow[1]". The other elements keep whatever
/// value the whole array has.
namespace weft {

struct ElementName {
    std::string_view array;
    int index = 0;
};

/// Splits "to_shadow[1]" in two. Returns nothing for a name that does not end in an index.
std::optional<ElementName> parse_element_name(std::string_view name);

/// Returns the entries that set single elements of a uniform, by index. As with whole uniforms, the entry nearest to
/// the part wins, so a draw that sets the whole array hides the elements that its pass sets.
std::map<int, const Entry<UniformValue>*> find_elements(const DrawSite& site, const Uniform& uniform);

}  // namespace weft
