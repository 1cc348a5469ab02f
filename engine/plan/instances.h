#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graph/declarations.h"
#include "graph/formulas.h"

namespace weft {

/// The elements of one attribute of an instancing buffer.
struct InstanceData {
    /// The same in every plan that has this attribute, so that its buffer can outlive plans.
    std::string key;
    std::shared_ptr<const BufferAttribute> attribute;
    std::shared_ptr<const Table> table;
    /// The number of instances, then all the other numbers that the elements depend on. While `attribute` and these
    /// hold still, so do the elements.
    Scalars arguments;
};

/// The elements' components, one after another: the bits of floats, or of ints for an `int` attribute.
std::vector<std::uint32_t> generate_elements(const InstanceData& data, const Numbers& numbers);

}  // namespace weft
