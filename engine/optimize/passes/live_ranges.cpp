#include "optimize/passes/live_ranges.h"

#include "graph/values/functions.h"

namespace weft {
namespace {

constexpr double least_bound = 1024;

constexpr Function bound_of_size{"bound of size", 1, 1, [](const double* in, double* out) {
                                     const double size = std::isnan(in[0]) ? ir::infinity : std::abs(in[0]);
                                     out[0] = least_bound;
                                     while (out[0] < size) out[0] *= 64;
                                 }};

}  // namespace

ir::Range narrowest_live_range(const ir::Node& /*parameter*/) { return ir::Range::between(-least_bound, least_bound); }

ir::Range fix_live_range(Formulas& formulas, const ir::Node& parameter) {
    const double bound = formulas.fix(formulas.apply(bound_of_size, std::array{parameter.scalar()}).front());
    return ir::Range::between(-bound, bound);
}

}  // namespace weft
