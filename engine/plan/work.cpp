#include "plan/work.h"

#include <fmt/core.h>

#include "base/codes.h"
#include "base/limits.h"

namespace weft {
namespace {

/// Adds to a total that may be live, and returns whether it is within the limit. The plan then serves only the frames
/// in which it is.
bool add_within(Scalar& total, Scalar count, double each, double limit, Formulas& formulas) {
    total = formulas.call(Intrinsic::add, {total, formulas.call(Intrinsic::multiply, {count, {each}})});
    return formulas.fix(formulas.call(Intrinsic::less_equal, {total, {limit}})) != 0;
}

}  // namespace

void count_separate_calls(GraphLowering& lowering, Scalar instances, const Location& at) {
    if (add_within(lowering.totals.separate_calls, instances, 1, limits::separate_instances, lowering.formulas()))
        return;
    throw Failure(
        code::limit, at,
        fmt::format("more than the limit of {} instances are drawn with a call each", limits::separate_instances),
        R"(leave out "instanced": false)");
}

void count_instance_data(GraphLowering& lowering, const Buffer& buffer, const BufferAttribute& attribute,
                         Scalar instances) {
    const double share = 1.0 / attribute.divisor;
    const double bytes = share * sizeof(float) * component_count(attribute.type);
    // A stored buffer has a limit of its own.
    if (!buffer.stored &&
        !add_within(lowering.totals.instance_bytes, instances, bytes, limits::instance_bytes, lowering.formulas())) {
        throw Failure(code::limit, attribute.at,
                      fmt::format("with '{}', the instances' attributes are past the limit of {} GiB in all",
                                  attribute.name, limits::instance_bytes >> 30));
    }
    const auto* each = std::get_if<BufferAttribute::Each>(&attribute.source);
    const double terms = each ? share * static_cast<double>(each->element.terms.size()) : 0;
    if (each &&
        !add_within(lowering.totals.instance_terms, instances, terms, limits::instance_terms, lowering.formulas())) {
        throw Failure(code::limit, attribute.at,
                      fmt::format("with '{}', 'each' takes more than the limit of {} steps for all instances",
                                  attribute.name, limits::instance_terms),
                      "work it out in the vertex shader, from gl_InstanceID");
    }
}

}  // namespace weft
