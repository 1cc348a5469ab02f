#include "graph/values/formulas.h"

#include <doctest/doctest.h>

namespace weft {
namespace {

FrameInputs at_time(double time) { return {{.time = time}}; }

}  // namespace

TEST_CASE("constants fold, and a live number is recorded once") {
    Formulas formulas(at_time(1), at_time(0));
    CHECK(formulas.call(Intrinsic::multiply, {{2}, {3}}) == Scalar{6});
    const Scalar time = formulas.input({Variable::Kind::time});
    const Scalar doubled = formulas.call(Intrinsic::multiply, {time, {2}});
    CHECK(doubled.pace == Pace::every_frame);
    CHECK(formulas.call(Intrinsic::multiply, {time, {2}}) == doubled);
    CHECK(formulas.evaluate(at_time(5), at_time(4)).value()[doubled] == 10);
}

TEST_CASE("a condition that holds still cuts off what moves") {
    Formulas formulas(at_time(1), at_time(0));
    const Scalar time = formulas.input({Variable::Kind::time});
    CHECK(formulas.call(Intrinsic::select, {{0}, time, {3}}) == Scalar{3});
    CHECK(formulas.call(Intrinsic::logical_and, {time, {0}}) == Scalar{0});
    CHECK_FALSE(formulas.call(Intrinsic::logical_and, {time, {1}}).is_constant());
}

TEST_CASE("a fixed number says which frames the formulas serve") {
    Formulas formulas(at_time(1.5), at_time(0));
    CHECK(formulas.fix(formulas.call(Intrinsic::floor, {formulas.input({Variable::Kind::time})})) == 1);
    CHECK(formulas.evaluate(at_time(1.9), at_time(0)).has_value());
    CHECK_FALSE(formulas.evaluate(at_time(2), at_time(0)).has_value());
}

TEST_CASE("a previous number is its formula in the frame before") {
    Formulas formulas(at_time(3), at_time(2));
    const Scalar time = formulas.input({Variable::Kind::time});
    const Scalar before = formulas.previous(formulas.call(Intrinsic::multiply, {time, time}));
    CHECK(before.value == 4);
    CHECK(formulas.evaluate(at_time(9), at_time(7)).value()[before] == 49);
}

}  // namespace weft
