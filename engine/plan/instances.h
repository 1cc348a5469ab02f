#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graph/values/scope.h"

namespace weft {

/// An InstanceData is the elements of one attribute of an instancing buffer.
struct InstanceData {
    /// This is the same in every plan that has this attribute, so that its buffer can outlive plans.
    std::string key;
    std::shared_ptr<const BufferAttribute> attribute;
    std::shared_ptr<const Table> table;
    /// These are the number of instances, and then all the other numbers that the elements depend on. While `attribute`
    /// and these hold still, so do the elements.
    Scalars arguments;
    /// These are components that a host gives in place of the attribute's own source.
    std::shared_ptr<const std::vector<float>> host_components;
};

/// HostElements holds what a host has given for one attribute of one of the root graph's buffers. Its place in a list
/// of these is that of its state in FrameInputs.
struct HostElements {
    const Buffer* buffer = nullptr;
    const BufferAttribute* attribute = nullptr;
    std::shared_ptr<std::vector<float>> components;  ///< These change in place, between frames.
};

/// Returns a number made whole and at least 0, which stays live. Throws a Failure if it is not finite.
Scalar whole_count(Scalar given, const Location& at, const Scope& scope);

/// Does the same for a count of instances, which must also be within the limit.
Scalar instance_count(const Value& written, const Scope& scope, std::optional<int> iteration = {});

/// Returns how many instances a buffer has: as many as a host has given elements for, or else its `count`.
Scalar instance_count(const Buffer& buffer, const Scope& scope, std::span<const HostElements> hosted);

/// Returns the `arguments` of one of a buffer's attributes. Throws a Failure if it has too few elements for the count.
Scalars instance_arguments(const Buffer& buffer, const BufferAttribute& attribute, const Scope& scope,
                           std::span<const HostElements> hosted);

/// Returns the elements' components, one after another: the bits of floats, or of ints for an `int` attribute.
std::vector<std::uint32_t> generate_elements(const InstanceData& data, const Numbers& numbers);

}  // namespace weft
