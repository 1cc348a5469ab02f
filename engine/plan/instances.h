#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graph/scope.h"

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

/// A count made whole and at least 0. Throws a Failure if it is not finite, or is past the limit.
Scalar instance_count(const Value& written, const Scope& scope, std::optional<int> iteration = {});

/// The `arguments` of one of a buffer's attributes. Throws a Failure if it has too few elements for the count.
Scalars instance_arguments(const Buffer& buffer, const BufferAttribute& attribute, const Scope& scope);

/// The elements' components, one after another: the bits of floats, or of ints for an `int` attribute.
std::vector<std::uint32_t> generate_elements(const InstanceData& data, const Numbers& numbers);

}  // namespace weft
