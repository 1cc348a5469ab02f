#include "gl/draw/uniforms.h"

#include <cstring>

#include "gl/context/numbers.h"

namespace weft::opengl {
namespace {

std::size_t scalar_bytes(ScalarType type) { return type == ScalarType::float64 ? 8 : 4; }

void store(std::byte* to, ScalarType type, double value) {
    const auto put = [to](auto converted) { std::memcpy(to, &converted, sizeof converted); };
    switch (type) {
        case ScalarType::boolean: return put(GLint{value != 0});
        case ScalarType::int32: return put(saturate<GLint>(value));
        case ScalarType::uint32: return put(saturate<GLuint>(value));
        case ScalarType::float32: return put(static_cast<GLfloat>(value));
        case ScalarType::float64: return put(value);
    }
}

template <class T>
using VectorSetter = void (*)(GLint, GLsizei, const T*);
template <class T>
using MatrixSetter = void (*)(GLint, GLsizei, GLboolean, const T*);

constexpr VectorSetter<GLint> int_setters[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
constexpr VectorSetter<GLuint> uint_setters[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
constexpr VectorSetter<GLfloat> float_setters[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
constexpr VectorSetter<GLdouble> double_setters[] = {glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv};
constexpr MatrixSetter<GLfloat> float_matrix_setters[3][3] = {
    {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
    {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
    {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
constexpr MatrixSetter<GLdouble> double_matrix_setters[3][3] = {
    {glUniformMatrix2dv, glUniformMatrix2x3dv, glUniformMatrix2x4dv},
    {glUniformMatrix3x2dv, glUniformMatrix3dv, glUniformMatrix3x4dv},
    {glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv}};

/// OpenGL ignores the elements past the end of an array that it has shortened.
void send(GLint location, const GlslType& type, const void* data) {
    const GLsizei count = std::max(type.array_length, 1);
    const auto vectors = [&]<class T>(const VectorSetter<T>(&setters)[4]) {
        setters[type.rows - 1](location, count, static_cast<const T*>(data));
    };
    const auto matrices = [&]<class T>(const MatrixSetter<T>(&setters)[3][3]) {
        setters[type.columns - 2][type.rows - 2](location, count, GL_FALSE, static_cast<const T*>(data));
    };
    switch (type.scalar) {
        case ScalarType::boolean:
        case ScalarType::int32: return vectors(int_setters);
        case ScalarType::uint32: return vectors(uint_setters);
        case ScalarType::float32: return type.columns > 1 ? matrices(float_matrix_setters) : vectors(float_setters);
        case ScalarType::float64: return type.columns > 1 ? matrices(double_matrix_setters) : vectors(double_setters);
    }
}

void write_to_block(const UniformCell& cell) {
    const GlslType& type = cell.type;
    const std::size_t row_stride = cell.row_major ? cell.matrix_stride : scalar_bytes(type.scalar);
    const std::size_t column_stride = cell.row_major ? scalar_bytes(type.scalar) : cell.matrix_stride;
    auto value = cell.values.begin();
    for (int element = 0; element < cell.active_elements; ++element) {
        std::byte* start = cell.block->bytes.data() + cell.offset + element * cell.array_stride;
        for (int column = 0; column < type.columns; ++column) {
            for (int row = 0; row < type.rows; ++row) {
                store(start + column * column_stride + row * row_stride, type.scalar, *value++);
            }
        }
    }
    cell.block->changed = true;
}

}  // namespace

Uniforms::Uniforms(GLuint program) : program_(program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLint i = 0; i < count; ++i) {
        GLint size = 0;
        glGetActiveUniformBlockiv(program, i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        glUniformBlockBinding(program, i, i);
        blocks_.push_back({Object<Kind::buffer>(), std::vector<std::byte>(size), true});
    }
}

UniformCell* Uniforms::find(const UniformBinding& binding) {
    const auto [entry, is_new] = cells_.try_emplace(binding.driver_name);
    UniformCell& cell = entry->second;
    if (is_new) locate(cell, binding);
    return cell.block || cell.location >= 0 ? &cell : nullptr;
}

void Uniforms::locate(UniformCell& cell, const UniformBinding& binding) {
    cell.type = binding.type;
    const GLchar* name = binding.driver_name.c_str();
    if (!binding.in_block) {
        cell.location = glGetUniformLocation(program_, name);
        return;
    }
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program_, 1, &name, &index);
    if (index == GL_INVALID_INDEX) return;
    const auto query = [&](GLenum property) {
        GLint value = 0;
        glGetActiveUniformsiv(program_, 1, &index, property, &value);
        return value;
    };
    cell.block = &blocks_.at(query(GL_UNIFORM_BLOCK_INDEX));
    cell.offset = query(GL_UNIFORM_OFFSET);
    cell.array_stride = query(GL_UNIFORM_ARRAY_STRIDE);
    cell.matrix_stride = query(GL_UNIFORM_MATRIX_STRIDE);
    cell.row_major = cell.type.columns > 1 && query(GL_UNIFORM_IS_ROW_MAJOR) != 0;
    cell.active_elements = std::min(query(GL_UNIFORM_SIZE), std::max(cell.type.array_length, 1));
}

void Uniforms::set(UniformCell& cell, const Scalars& value, const Numbers& numbers) {
    if (!refresh(cell.values, value, numbers)) return;
    if (cell.block) return write_to_block(cell);

    const std::size_t size = scalar_bytes(cell.type.scalar);
    if (packed_.size() < size * value.size()) packed_.resize(size * value.size());
    for (std::size_t i = 0; i < value.size(); ++i) store(&packed_[i * size], cell.type.scalar, cell.values[i]);
    send(cell.location, cell.type, packed_.data());
}

void Uniforms::bind_blocks(StateCache& state) {
    for (GLuint i = 0; i < blocks_.size(); ++i) {
        UniformBlock& block = blocks_[i];
        if (std::exchange(block.changed, false)) {
            // The buffer gets new storage, so as not to wait for the draws that read the old.
            glBindBuffer(GL_UNIFORM_BUFFER, block.buffer.name());
            glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(block.bytes.size()), block.bytes.data(),
                         GL_DYNAMIC_DRAW);
        }
        state.bind_uniform_buffer(i, block.buffer.handle());
    }
}

}  // namespace weft::opengl
