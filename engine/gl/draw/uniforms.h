#pragma once

#include <map>
#include <string>
#include <vector>

#include "gl/context/state_cache.h"

namespace weft::opengl {

/// A UniformBlock is a uniform block of one program, with a buffer of its own.
struct UniformBlock {
    Object<Kind::buffer> buffer;
    std::vector<std::byte> bytes;
    bool changed = false;
};

/// A UniformCell says where one active uniform lives, and what it holds now.
struct UniformCell {
    GlslType type;
    std::vector<double> values;
    GLint location = -1;

    /// This is null outside a block. The fields after it give the layout within the block, in bytes.
    UniformBlock* block = nullptr;
    GLint offset = 0;
    GLint array_stride = 0;
    GLint matrix_stride = 0;
    bool row_major = false;
    int active_elements = 1;
};

/// Uniforms holds the uniforms of a linked program. Each is sent to the driver only when its value changes.
class Uniforms {
public:
    explicit Uniforms(GLuint program);

    /// Returns null if the driver has optimised it away.
    UniformCell* find(const UniformBinding& binding);
    /// The program must be in use.
    void set(UniformCell& cell, const Scalars& value, const Numbers& numbers);
    /// Uploads the blocks that have changed, and binds block i to binding point i.
    void bind_blocks(StateCache& state);
    GLuint block_count() const { return static_cast<GLuint>(blocks_.size()); }

private:
    void locate(UniformCell& cell, const UniformBinding& binding);

    GLuint program_;
    std::vector<UniformBlock> blocks_;
    std::map<std::string, UniformCell> cells_;
    std::vector<std::byte> packed_;
};

}  // namespace weft::opengl
