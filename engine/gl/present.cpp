#include "gl/present.h"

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

}  // namespace

Presenter::Presenter(Device& device) : pass_(device, shader) {}

void Presenter::present(const Surface& image, bool linear, const Destination& destination) {
    if (destination.size.width <= 0 || destination.size.height <= 0) return;
    const ImageLayout& layout = image.layout();
    // Sampling decodes an sRGB format, so encoding gives back its stored bytes.
    const bool encode = linear || info(layout.format).encoding == Encoding::srgb;
    const bool grey = channel_count(layout.format) == 1;
    const Filter filter = destination.size == layout.size ? Filter::nearest : Filter::linear;
    pass_.draw(image.texture(), filter, destination, {encode ? 1.0F : 0.0F, grey ? 1.0F : 0.0F});
}

}  // namespace weft::opengl
