#include "optimize/passes/live_ranges.h"

#include "graph/values/functions.h"

namespace weft {
namespace {

/// A clock passes through the small ranges in its first seconds, which would not be worth a plan each.
constexpr double least_bound_of_clock = 1024;

/// This takes a value and the least bound. It gives the first bound that holds the value, with the value's sign.
constexpr Function signed_bound{"signed bound", 2, 1, [](const double* in, double* out) {
                                    const double value = std::isnan(in[0]) ? -ir::infinity : in[0];
                                    double bound = in[1];
                                    while (bound < std::abs(value)) bound *= bound < 16 ? 4 : 64;
                                    out[0] = value < 0 ? -bound : bound;
                                }};

}  // namespace

ir::Range narrowest_live_range(const ir::Node& parameter) {
    return ir::Range::between(0, parameter.pace == Pace::every_frame ? least_bound_of_clock : 1);
}

ir::Range fix_live_range(Formulas& formulas, const ir::Node& parameter) {
    const std::array arguments{parameter.scalar(), Scalar{narrowest_live_range(parameter).high}};
    const double bound = formulas.fix(formulas.apply(signed_bound, arguments).front());
    return ir::Range::between(std::min(bound, 0.0), std::abs(bound));
}

}  // namespace weft
