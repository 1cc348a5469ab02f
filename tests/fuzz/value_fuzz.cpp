#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "graph/codes.h"
#include "graph/values/expression.h"

namespace weft {
namespace {

Value look_up(std::string_view name) {
    if (name == "index") return {{Variable{Variable::Kind::index}}, 1};
    if (name == "tint") return Value::of({1, 0.5, 0});
    throw ExpressionError{code::unknown_name};
}

}  // namespace
}  // namespace weft

/// The input is an expression. It must give as many numbers as it says, or an error within its text.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        const weft::Value value = weft::parse_expression({reinterpret_cast<const char*>(data), size}, weft::look_up);
        std::vector<double> numbers;
        for (const double index : {0.0, -1.5, HUGE_VAL}) {
            weft::evaluate(value.terms, index, numbers);
            if (std::ssize(numbers) != value.size) std::abort();
        }
    } catch (const weft::ExpressionError& error) {
        if (error.offset > size) std::abort();
    }
    return 0;
}
