#include "support/gl.h"

#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include "gl/context/capabilities.h"
#include "gl/context/debug.h"
#include "weft/context.h"

namespace weft::test {
namespace {

void fail_case(std::string_view message) { FAIL_CHECK("OpenGL: " << std::string(message)); }

HeadlessContext make_context() {
    Result<HeadlessContext> context = HeadlessContext::create();
    if (!context.value) throw std::runtime_error(to_text(context.diagnostics.front(), false));
    if (!opengl::listen_for_misuse(fail_case)) throw std::runtime_error("the tests need a driver with KHR_debug");
    return std::move(*context.value);
}

}  // namespace

void require_gl() { static const HeadlessContext context = make_context(); }

double filtering_error() {
    require_gl();
    return opengl::query_capabilities().renderer.starts_with("llvmpipe") ? 0 : 1.0 / 256;
}

}  // namespace weft::test
