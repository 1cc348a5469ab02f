#pragma once

#include <set>

#include "graph/format.h"
#include "optimize/driver.h"
#include "optimize/kernel/kernel.h"

/// What writing a colour to an attachment and reading it back does to it.
namespace weft {

/// What reading any image of that format can give.
ir::ChannelRanges ranges_of(Format format);
/// What reading it can give once only numbers in those ranges have been written to it.
ir::ChannelRanges stored_ranges(const ir::ChannelRanges& written, Format format, const DriverTraits& driver);

/// Whether a shader can round as that format does.
bool can_imitate(Format format, const DriverTraits& driver);

/// Does in a kernel what storing would have done.
class Storage {
public:
    Storage(ir::Code& code, const DriverTraits& driver) : code_(code), driver_(driver) {}

    ir::Code& code() const { return code_; }
    const DriverTraits& driver() const { return driver_; }

    /// `gain` bounds how much an error in the result is magnified later. Where it allows, small floats below 2^-14 keep
    /// more bits than they would have had.
    ir::Color store(const ir::Color& color, Format format, double gain);
    ir::Ref store(ir::Ref value, Format format, std::size_t channel, double gain);
    /// Says that a value has been read from that format, so storing it there again changes nothing.
    void note_exact(ir::Ref value, Format format, std::size_t channel);

private:
    ir::Ref times(ir::Ref value, double factor);
    ir::Ref plus(ir::Ref value, double term);
    ir::Ref to_unorm(ir::Ref value, int bits);
    ir::Ref to_nvidia_byte(ir::Ref clamped);
    ir::Ref to_nvidia_word(ir::Ref clamped);
    ir::Ref to_small_float(ir::Ref value, int bits, double gain);

    ir::Code& code_;
    const DriverTraits& driver_;
    std::set<std::tuple<ir::Ref, Encoding, int>> exact_;
};

}  // namespace weft
