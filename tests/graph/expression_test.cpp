#include "graph/values/expression.h"

#include <cmath>
#include <random>

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace weft {
namespace {

Value parse(std::string_view text) {
    return parse_expression(text, [](std::string_view name) {
        return name == "v" ? Value::of({1, 2, 3}) : Value::of({7});
    });
}

double result_of(std::string_view text) {
    std::vector<double> stack;
    evaluate(parse(text).terms, 0, stack);
    REQUIRE(stack.size() == 1);
    return stack.front();
}

ExpressionError error_of(std::string_view text) {
    try {
        parse(text);
    } catch (const ExpressionError& error) {
        return error;
    }
    FAIL("it parsed: " << text);
    return {};
}

/// A random expression with no more brackets than C's precedence needs, and its value worked out alongside.
struct Written {
    std::string text;
    double value;
    int precedence;
};

Written random_expression(std::mt19937& random, int depth) {
    if (depth == 0 || random() % 5 == 0) {
        const auto digit = random() % 4;
        return {std::to_string(digit), static_cast<double>(digit), 9};
    }
    const Written a = random_expression(random, depth - 1);
    const Written b = random_expression(random, depth - 1);
    const auto operand = [](const Written& part, int least) {
        return part.precedence < least ? "(" + part.text + ")" : part.text;
    };
    const auto infix = [&](std::string_view symbol, int precedence, double value) {
        return Written{fmt::format("{} {} {}", operand(a, precedence), symbol, operand(b, precedence + 1)), value,
                       precedence};
    };
    switch (random() % 10) {
        case 0: return infix("||", 1, a.value != 0 || b.value != 0);
        case 1: return infix("&&", 2, a.value != 0 && b.value != 0);
        case 2: return infix("==", 3, a.value == b.value);
        case 3: return infix("<", 4, a.value < b.value);
        case 4: return infix("+", 5, a.value + b.value);
        case 5: return infix("-", 5, a.value - b.value);
        case 6: return infix("*", 6, a.value * b.value);
        case 7: return {"-" + operand(a, 7), -a.value, 7};
        case 8: return {"!" + operand(a, 7), a.value == 0 ? 1.0 : 0.0, 7};
        default: break;
    }
    const Written c = random_expression(random, depth - 1);
    return {fmt::format("{} ? {} : {}", operand(a, 1), b.text, c.text), a.value != 0 ? b.value : c.value, 0};
}

}  // namespace

TEST_CASE("operators have C's precedence and grouping") {
    std::mt19937 random(1);
    for (int i = 0; i < 1000; ++i) {
        const Written expression = random_expression(random, 4);
        INFO(expression.text);
        REQUIRE(result_of(expression.text) == expression.value);
    }
    CHECK(result_of("8 / 4 / 2") == 1);
    CHECK(result_of("0.5 && 1") == 1);
    CHECK(result_of(".5e1 + x") == 12);
}

TEST_CASE("functions are GLSL's") {
    CHECK(result_of("mod(-1, 3)") == 2);
    CHECK(result_of("fract(-0.25)") == 0.75);
    CHECK(result_of("round(2.5) - round(-0.5)") == 4);
    CHECK(result_of("step(1, 1) + 2 * step(1, 0.9)") == 1);
    CHECK(result_of("smoothstep(0, 4, 1)") == 0.15625);
    CHECK(result_of("mix(2, 6, 0.25) + clamp(9, 0, 1) + sign(-3)") == 3);
    CHECK(result_of("atan(1, -1)") == std::atan2(1, -1));
}

TEST_CASE("a mistake is found at its byte, with the fix") {
    CHECK(error_of("a = 5").offset == 2);
    CHECK(error_of("a = 5").hint == "to compare, write '=='");
    CHECK(error_of("2 ^ 3").hint == "for a power, write pow(x, y)");
    CHECK(error_of("1, 5").offset == 1);
    CHECK(error_of("1 + sine(2)").hint == "did you mean 'sin'?");
    CHECK(error_of("min(1)").message == "'min' takes 2 arguments, not 1");
    CHECK(error_of("(1").message == "expected ')', but the expression ends");
    CHECK(error_of("").offset == 0);
    CHECK(error_of(std::string(10'000, '(')).code.name == "limit");
}

TEST_CASE("a vector stands only alone") {
    CHECK(parse(" v ").size == 3);
    CHECK(error_of("2 * v").offset == 4);
    CHECK(error_of("v + 1").offset == 0);
}

}  // namespace weft
