#include "optimize/lift/arithmetic.h"

namespace weft::ir {
namespace {

std::optional<Op> plain_operator(spv::Op op) {
    static const std::map<spv::Op, Op> operators = [] {
        using namespace spv;
        const std::pair<ir::Op, std::vector<spv::Op>> groups[] = {
            {ir::Op::negate, {OpSNegate, OpFNegate}},
            {ir::Op::add, {OpIAdd, OpFAdd}},
            {ir::Op::subtract, {OpISub, OpFSub}},
            {ir::Op::multiply, {OpIMul, OpFMul, OpVectorTimesScalar, OpMatrixTimesScalar}},
            {ir::Op::divide, {OpUDiv, OpSDiv, OpFDiv}},
            {ir::Op::remainder, {OpUMod, OpSMod}},
            {ir::Op::mod, {OpFMod}},
            {ir::Op::bit_not, {OpNot}},
            {ir::Op::bit_and, {OpBitwiseAnd}},
            {ir::Op::bit_or, {OpBitwiseOr}},
            {ir::Op::bit_xor, {OpBitwiseXor}},
            {ir::Op::shift_left, {OpShiftLeftLogical}},
            {ir::Op::shift_right, {OpShiftRightLogical, OpShiftRightArithmetic}},
            {ir::Op::logical_not, {OpLogicalNot}},
            {ir::Op::equal, {OpLogicalEqual, OpIEqual, OpFOrdEqual}},
            {ir::Op::not_equal, {OpLogicalNotEqual, OpINotEqual, OpFUnordNotEqual, OpFOrdNotEqual}},
            {ir::Op::less, {OpULessThan, OpSLessThan, OpFOrdLessThan}},
            {ir::Op::less_equal, {OpULessThanEqual, OpSLessThanEqual, OpFOrdLessThanEqual}},
            {ir::Op::is_nan, {OpIsNan}},
            {ir::Op::is_inf, {OpIsInf}},
            {ir::Op::convert, {OpConvertFToU, OpConvertFToS, OpConvertSToF, OpConvertUToF}},
            {ir::Op::select, {OpSelect}},
            {ir::Op::dfdx, {OpDPdx}},
            {ir::Op::dfdy, {OpDPdy}},
            {ir::Op::fwidth, {OpFwidth}},
        };
        std::map<spv::Op, ir::Op> all;
        for (const auto& [ours, theirs] : groups) {
            for (const spv::Op code : theirs) all[code] = ours;
        }
        return all;
    }();
    const auto found = operators.find(op);
    return found == operators.end() ? std::nullopt : std::optional(found->second);
}

Refs column(const Refs& matrix, std::size_t index, std::size_t rows) {
    const auto scalars = std::span(matrix).subspan(index * rows, rows);
    return {scalars.begin(), scalars.end()};
}

/// A vector on the right is a matrix of one column.
Refs matrix_product(Code& code, const Refs& left, const Refs& right, std::size_t columns) {
    const std::size_t inner = right.size() / columns;
    const std::size_t rows = left.size() / inner;
    Refs product;
    for (std::size_t j = 0; j < columns; ++j) {
        const auto term = [&](std::size_t k) {
            return each(code, Op::multiply, {column(left, k, rows), {right[j * inner + k]}});
        };
        Refs sum = term(0);
        for (std::size_t k = 1; k < inner; ++k) sum = each(code, Op::add, {sum, term(k)});
        product.insert(product.end(), sum.begin(), sum.end());
    }
    return product;
}

template <class Function>
Refs tabulate(std::size_t count, Function function) {
    Refs scalars(count);
    for (std::size_t i = 0; i < count; ++i) scalars[i] = function(i);
    return scalars;
}

}  // namespace

Refs each(Code& code, Op op, const std::vector<Refs>& arguments, std::optional<ScalarType> type) {
    return tabulate(std::ranges::max(arguments, {}, &Refs::size).size(), [&](std::size_t i) {
        Refs operands =
            tabulate(arguments.size(), [&](std::size_t k) { return arguments[k][i % arguments[k].size()]; });
        return type ? code.make(op, *type, std::move(operands)) : code.make(op, std::move(operands));
    });
}

Ref dot(Code& code, const Refs& a, const Refs& b) {
    Refs operands = a;
    operands.insert(operands.end(), b.begin(), b.end());
    return code.make(std::array{Op::multiply, Op::dot2, Op::dot3, Op::dot4}.at(a.size() - 1), std::move(operands));
}

Refs apply(spv::Op op, const Operation& operation, std::size_t columns) {
    Code& code = operation.code;
    const std::vector<Refs>& x = operation.arguments;
    const ScalarType type = operation.type;
    const std::size_t rows = operation.count / columns;
    if (const auto plain = plain_operator(op)) {
        // glslang mixes signs where GLSL 3.30 may not: it adds a signed 1 to a uint, and tests an int against 0u.
        const ScalarType first = code[x[0][0]].type;
        if (x.size() != 2 || code[x[1][0]].type == first) return each(code, *plain, x, type);
        return each(code, *plain, {x[0], each(code, Op::convert, {x[1]}, first)}, type);
    }
    switch (op) {
        case spv::OpUGreaterThan:
        case spv::OpSGreaterThan:
        case spv::OpFOrdGreaterThan: return each(code, Op::less, {x[1], x[0]}, type);
        case spv::OpUGreaterThanEqual:
        case spv::OpSGreaterThanEqual:
        case spv::OpFOrdGreaterThanEqual: return each(code, Op::less_equal, {x[1], x[0]}, type);
        case spv::OpLogicalAnd: return each(code, Op::select, {x[0], x[1], {code.boolean(false)}});
        case spv::OpLogicalOr: return each(code, Op::select, {x[0], {code.boolean(true)}, x[1]});
        case spv::OpAny:
        case spv::OpAll: {
            Ref so_far = x[0][0];
            for (const Ref next : std::span(x[0]).subspan(1)) {
                so_far = op == spv::OpAny ? code.either(so_far, next) : code.both(so_far, next);
            }
            return {so_far};
        }
        case spv::OpBitcast: {
            const bool of_float = type == ScalarType::float32 || code[x[0][0]].type == ScalarType::float32;
            return each(code, of_float ? Op::reinterpret : Op::convert, x, type);
        }
        case spv::OpDot: return {dot(code, x[0], x[1])};
        case spv::OpMatrixTimesVector:
        case spv::OpMatrixTimesMatrix:
        case spv::OpOuterProduct: return matrix_product(code, x[0], x[1], columns);
        case spv::OpVectorTimesMatrix:
            return tabulate(rows, [&](std::size_t i) { return dot(code, x[0], column(x[1], i, x[0].size())); });
        case spv::OpTranspose:
            return tabulate(operation.count, [&](std::size_t i) { return x[0][i % rows * columns + i / rows]; });
        default: throw Unsupported("it calls a built-in function that is not understood");
    }
}

}  // namespace weft::ir
