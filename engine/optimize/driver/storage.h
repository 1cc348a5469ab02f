#pragma once

#include <set>

#include "optimize/driver/model.h"
#include "optimize/kernel/kernel.h"

/// These functions model what happens to a colour that is written to an attachment and read back.
namespace weft {

/// Gives what reading any image of that format can give.
ir::ChannelRanges ranges_of(Format format);
/// Gives what reading it can give once only numbers in those ranges have been written to it.
ir::ChannelRanges stored_ranges(const ir::ChannelRanges& written, Format format, const DriverModel& driver);

/// Gives what it holds once it has been cleared to a colour that holds still.
Rgba cleared_color(const std::array<Scalar, 4>& color, Format format, const DriverModel& driver);
/// Gives what reading it can give once it has been cleared to that colour.
ir::ChannelRanges cleared_ranges(const std::array<Scalar, 4>& color, Format format, const DriverModel& driver);

/// Gives the distance between a format's values: absolute for integers, and relative to the value for floats.
double step_of(Format format);

struct StoreTarget {
    Format format;
    StoreRule rule;
    /// If this is false, floats below 2^-14 may keep more bits than they would have had, which saves work.
    bool exact_subnormals = true;
};

/// Gives what one channel holds once that value has been stored in it.
std::optional<double> stored_value(double value, const StoreTarget& target, std::size_t channel);

/// Does in a kernel what storing would have done. The driver cannot regroup arithmetic across the result.
class Storage {
public:
    explicit Storage(ir::Code& code) : code_(code) {}

    ir::Code& code() const { return code_; }

    ir::Color store(const ir::Color& color, const StoreTarget& target);
    /// Says that a value has been read from that format, so storing it there again changes nothing.
    void note_exact(ir::Ref value, Format format, std::size_t channel);

private:
    ir::Ref store(ir::Ref value, const StoreTarget& target, std::size_t channel);
    double least_nonzero(ir::Ref value) const;
    ir::Ref times(ir::Ref value, double factor);
    ir::Ref plus(ir::Ref value, double term);
    ir::Ref to_unorm(ir::Ref value, int bits, StoreRule rule);
    ir::Ref to_byte_with_guard_bits(ir::Ref clamped);
    ir::Ref to_word_with_guard_bits(ir::Ref clamped);
    ir::Ref to_small_float(ir::Ref value, int bits, const StoreTarget& target);

    ir::Code& code_;
    std::set<std::tuple<ir::Ref, Encoding, int>> exact_;
};

/// Gives what a compute shader must store, to leave in an image what drawing that colour would.
ir::Color for_image_store(Storage& storage, ir::Color color, Format format, const DriverModel& driver);

struct BlendInputs {
    ir::Color source;
    ir::Color destination;
    ir::Color constant;
};

/// Does in a kernel what the blend unit would. The result has yet to be stored.
ir::Color blend(Storage& storage, const BlendMode& mode, BlendRule rule, const StoreTarget& target, BlendInputs inputs);

inline bool is_product(BlendFactor factor) { return factor != BlendFactor::zero && factor != BlendFactor::one; }
/// Tells whether a blend has a factor other than `zero` and `one`.
bool multiplies(const BlendMode& mode);

}  // namespace weft
