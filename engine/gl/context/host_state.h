#pragma once

#include <array>
#include <vector>

#include "gl/context/baseline.h"

namespace weft::opengl {

/// A Footprint says how much of each kind of state our plans use, and so how much of the host's must be saved.
struct Footprint {
    GLuint texture_units = 1;
    GLuint uniform_buffers = 0;
    GLuint storage_buffers = 0;
    GLuint image_units = 0;
    GLuint vertex_attributes = 0;
    /// Once a plan has a stencil test, this names a framebuffer with a stencil. OpenGL clamps the reference that it
    /// reports to the bits of the bound framebuffer, and the host's may have none.
    GLuint stencil_framebuffer = 0;
};

/// A host calls Weft in the middle of its own drawing, and expects to find its bindings as it left them. A HostState
/// saves all the OpenGL state that Weft may change, and puts it back when it is destroyed. Each query costs time, so it
/// saves only as many units as the Footprint says that plans use.
class HostState {
public:
    /// An Undo is one call that puts something back, with its arguments.
    struct Undo {
        void (*call)(const Undo& saved);
        GLenum name = GL_NONE;  ///< This is the state, target or face that the call takes.
        GLuint index = 0;       ///< This is the unit, viewport or draw buffer.
        std::array<GLint, 8> integers{};
        std::array<GLfloat, 4> floats{};
        std::array<GLdouble, 2> doubles{};
    };

    /// `log` is room to work in, which a caller keeps so that a frame allocates nothing.
    HostState(const Baseline& baseline, const Footprint& footprint, std::vector<Undo>& log);
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState();

private:
    std::vector<Undo>& log_;
};

}  // namespace weft::opengl
