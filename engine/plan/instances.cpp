#include "plan/instances.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include <fmt/core.h>

#include "assets/table/table.h"
#include "base/limits.h"
#include "base/overloaded.h"
#include "plan/codes.h"

namespace weft {
namespace {

using Listed = BufferAttribute::Listed;
using Columns = BufferAttribute::Columns;
using Each = BufferAttribute::Each;
using Random = BufferAttribute::Random;

/// Returns the variable that a term names, or null if it is `index` or is not a name.
const Variable* outer_variable(const Term& term) {
    const auto* variable = std::get_if<Variable>(&term);
    return variable && variable->kind != Variable::Kind::index ? variable : nullptr;
}

std::uint32_t encode(double number, AttributeType type) {
    if (type != AttributeType::integer) return std::bit_cast<std::uint32_t>(static_cast<float>(number));
    using Limits = std::numeric_limits<std::int32_t>;
    const double whole = std::isnan(number) ? 0 : std::clamp<double>(std::floor(number), Limits::min(), Limits::max());
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(whole));
}

/// Times 0 a number is 0 for as long as it is finite, so only that is fixed, and the number itself stays live.
void require_finite(Scalar number, const Scope& scope, const Location& at) {
    scope.whole_number(std::isfinite(number.value) ? scope.formulas().call(Intrinsic::multiply, {number, {0}}) : number,
                       at);
}

void require_elements(const BufferAttribute& attribute, std::size_t elements, Scalar count, Formulas& formulas) {
    const double enough_for = static_cast<double>(elements) * attribute.divisor;
    if (formulas.fix(formulas.call(Intrinsic::less_equal, {count, {enough_for}})) != 0) return;
    throw Failure(code::too_few_elements, attribute.at,
                  fmt::format("'{}' has elements for {} instances, but the buffer's count is {}", attribute.name,
                              enough_for, count.value));
}

}  // namespace

Scalar whole_count(Scalar given, const Location& at, const Scope& scope) {
    Formulas& formulas = scope.formulas();
    require_finite(given, scope, at);
    return formulas.call(Intrinsic::max, {formulas.call(Intrinsic::floor, {given}), {0}});
}

Scalar instance_count(const Value& written, const Scope& scope, std::optional<int> iteration) {
    Formulas& formulas = scope.formulas();
    const Scalar count = whole_count(scope.evaluate(written, iteration).front(), written.at, scope);
    if (formulas.fix(formulas.call(Intrinsic::less_equal, {count, {limits::instances}})) != 0) return count;
    throw Failure(
        code::limit, written.at,
        fmt::format("{} instances are past the limit of {} million", count.value, limits::instances / 1'000'000));
}

Scalar instance_count(const Buffer& buffer, const Scope& scope, std::span<const HostElements> hosted) {
    std::optional<Scalar> fewest;
    for (std::uint32_t i = 0; i < hosted.size(); ++i) {
        if (hosted[i].buffer != &buffer) continue;
        const Scalar given = scope.formulas().input({Variable::Kind::host_elements, i, 0});
        fewest = fewest ? scope.formulas().call(Intrinsic::min, {*fewest, given}) : given;
    }
    return fewest ? *fewest : instance_count(buffer.count, scope);
}

Scalars instance_arguments(const Buffer& buffer, const BufferAttribute& attribute, const Scope& scope,
                           std::span<const HostElements> hosted) {
    const Scalar count = instance_count(buffer, scope, hosted);
    for (std::uint32_t i = 0; i < hosted.size(); ++i) {
        if (hosted[i].attribute == &attribute)
            return {count, scope.formulas().input({Variable::Kind::host_elements, i, 1})};
    }
    const std::size_t components = component_count(attribute.type);
    Scalars arguments{count};
    const auto append = [&](const Value& value, std::size_t size) {
        Scalars scalars = scope.evaluate(value);
        if (scalars.size() == 1) scalars.resize(size, Scalar{scalars.front()});
        arguments.insert(arguments.end(), scalars.begin(), scalars.end());
    };
    std::visit(Overloaded{
                   [&](const Listed& listed) {
                       require_elements(attribute, listed.numbers.size / components, count, scope.formulas());
                       append(listed.numbers, 1);
                   },
                   [&](const Columns&) { require_elements(attribute, buffer.table->rows, count, scope.formulas()); },
                   [&](const Each& each) {
                       for (const Term& term : each.element.terms) {
                           if (const Variable* name = outer_variable(term)) arguments.push_back(scope.evaluate(*name));
                       }
                   },
                   [&](const Random& random) {
                       append(random.min, components);
                       append(random.max, components);
                   },
               },
               attribute.source);
    return arguments;
}

std::vector<std::uint32_t> generate_elements(const InstanceData& data, const Numbers& numbers) {
    const BufferAttribute& attribute = *data.attribute;
    const std::size_t components = component_count(attribute.type);
    const auto elements = static_cast<std::size_t>(std::ceil(numbers[data.arguments.front()] / attribute.divisor));
    const auto argument = [&](std::size_t index) { return numbers[data.arguments[index + 1]]; };

    std::vector<std::uint32_t> words;
    words.reserve(elements * components);
    const auto fill = [&](auto number_at) {
        for (std::size_t element = 0; element < elements; ++element) {
            for (std::size_t c = 0; c < components; ++c) words.push_back(encode(number_at(element, c), attribute.type));
        }
    };
    if (data.host_components) {
        fill([&](std::size_t i, std::size_t c) { return (*data.host_components)[i * components + c]; });
        return words;
    }
    std::visit(
        Overloaded{
            [&](const Listed&) { fill([&](std::size_t i, std::size_t c) { return argument(i * components + c); }); },
            [&](const Columns& source) {
                fill([&](std::size_t i, std::size_t c) { return data.table->columns[source.columns[c].value][i]; });
            },
            [&](const Each& each) {
                std::vector<Term> terms = each.element.terms;
                std::size_t next = 0;
                for (Term& term : terms) {
                    if (outer_variable(term)) term = argument(next++);
                }
                std::vector<double> element;
                fill([&](std::size_t i, std::size_t c) {
                    if (c == 0) evaluate(terms, static_cast<double>(i), element);
                    return element[c];
                });
            },
            [&](const Random& random) {
                std::mt19937 generator(random.seed);
                fill([&](std::size_t, std::size_t c) {
                    const double fraction = static_cast<double>(generator() >> 8) / (1 << 24);
                    return argument(c) + (argument(components + c) - argument(c)) * fraction;
                });
            },
        },
        attribute.source);
    return words;
}

}  // namespace weft
