#pragma once

#include "optimize/driver/model.h"
#include "optimize/kernel/code.h"

namespace weft {

/// Tells whether a format's channels are plain bytes, which are read as multiples of 1/255.
bool holds_bytes(Format format);

/// Writes the arithmetic of a driver's linear filter. Texels are taken, weighed along x and then y, and given back.
class Filtering {
public:
    Filtering(ir::Code& code, FilterRule rule) : code_(code), rule_(rule) {}

    ir::Ref take(ir::Ref texel) const;
    /// `fraction` is the second's weight.
    ir::Ref weigh(ir::Ref first, ir::Ref second, double fraction) const;
    ir::Ref give(ir::Ref weighed) const;

private:
    ir::Ref times(ir::Ref value, double factor) const;

    ir::Code& code_;
    FilterRule rule_;
};

}  // namespace weft
