#include "gl/present.h"

#include <fmt/format.h>

#include "gl/codes.h"

namespace weft::opengl {
namespace {

/// It rounds for itself, as drivers may not round to the nearest.
constexpr std::string_view shader = R"(
out vec4 color;
void main() {
    bool encode = settings.x != 0.0, grey = settings.y != 0.0;
    vec4 value = texture(source, v_texcoord);
    value = mix(vec4(0.0), min(value, 1.0), greaterThan(value, vec4(0.0)));
    if (grey) value = vec4(value.rrr, 1.0);
    if (encode) {
        vec3 curve = 1.055 * pow(value.rgb, vec3(1.0 / 2.4)) - 0.055;
        value.rgb = mix(curve, 12.92 * value.rgb, lessThanEqual(value.rgb, vec3(0.0031308)));
    }
    color = roundEven(value * 255.0) / 255.0;
}
)";

void check_destination(StateCache& state, GLuint framebuffer) {
    if (framebuffer == 0 || glIsFramebuffer(framebuffer) == GL_TRUE) {
        state.draw_to(Handle{framebuffer});
        if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    }
    throw Failure(code::bad_destination, {}, fmt::format("framebuffer {} cannot be drawn to", framebuffer),
                  framebuffer == 0 ? "the context has no window: name a framebuffer object, or read the result back"
                                   : "it must be a complete framebuffer object of the current context");
}

}  // namespace

Presenter::Presenter(Device& device) : state_(device.state), pass_(device, shader) {}

void Presenter::present(const Surface& image, bool linear, const Destination& destination) {
    if (destination.size.width <= 0 || destination.size.height <= 0) return;
    check_destination(state_, destination.framebuffer);
    const ImageLayout& layout = image.layout();
    // Sampling decodes an sRGB format, so encoding gives back its stored bytes.
    const bool encode = linear || info(layout.format).encoding == Encoding::srgb;
    const bool grey = channel_count(layout.format) == 1;
    const Filter filter = destination.size == layout.size ? Filter::nearest : Filter::linear;
    pass_.draw(image.texture(), filter, destination, {encode ? 1.0F : 0.0F, grey ? 1.0F : 0.0F});
}

}  // namespace weft::opengl
