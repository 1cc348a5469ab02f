#pragma once

#include <cstddef>
#include <string_view>

/// These hooks let a test catch misuse of OpenGL and leaked objects.
namespace weft::opengl {

using DebugListener = void (*)(std::string_view message);

/// Sends the current context's errors and reports of undefined behaviour to `listener`, from within the call that
/// causes them. Returns false if the driver cannot.
bool listen_for_misuse(DebugListener listener);

/// Returns how many OpenGL objects the process's Executors own.
std::size_t living_objects();

}  // namespace weft::opengl
