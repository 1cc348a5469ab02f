#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "gl/context/api.h"

namespace weft::opengl {

/// Refers to an OpenGL object. The driver gives a deleted object's name to a new one, so caches go by the serial too.
struct Handle {
    GLuint name = 0;
    std::uint32_t serial = 0;  ///< This is 0 for an object that a host owns.

    auto operator<=>(const Handle&) const = default;
};

enum class Kind { buffer, framebuffer, program, query, renderbuffer, sampler, shader, texture, vertex_array };

Handle create_object(Kind kind, GLenum shader_stage);
void delete_object(Kind kind, Handle handle);

/// An Object is the one owner of an OpenGL object.
template <Kind kind>
class Object {
public:
    explicit Object(GLenum shader_stage = GL_NONE) : handle_(create_object(kind, shader_stage)) {}
    Object(Object&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Object() {
        if (handle_.serial != 0) delete_object(kind, handle_);
    }

    Handle handle() const { return handle_; }
    GLuint name() const { return handle_.name; }

private:
    Handle handle_;
};

/// Throws if the driver has just failed to allocate `bytes` for `what`.
void check_allocation(std::string_view what, std::uint64_t bytes);

/// Returns how many OpenGL objects the process's Executors own, so that a test can catch a leak.
std::size_t living_objects();

}  // namespace weft::opengl
