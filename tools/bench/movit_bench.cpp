// Times Movit on one image, and prints the median ms: movit_bench RAW_RGBA WIDTH HEIGHT grade|blur|glow [RADIUS]
// Movit is under the GPL, so this optional program is the only one that links it.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <epoxy/gl.h>
#include <movit/blur_effect.h>
#include <movit/effect_chain.h>
#include <movit/flat_input.h>
#include <movit/glow_effect.h>
#include <movit/init.h>
#include <movit/lift_gamma_gain_effect.h>
#include <movit/multiply_effect.h>
#include <movit/saturation_effect.h>
#include <movit/vignette_effect.h>
#include <weft/context.h>

#include "target.h"
#include "timing.h"

namespace {

/// The six steps of graphs/six/grade_hdr.json. The chain owns its effects.
bool add_grade(movit::EffectChain& chain) {
    const float warm[] = {1.05F, 1, 0.9F, 1};
    const float bright[] = {1.1F, 1.1F, 1.1F, 1};
    const float gamma[] = {1.1F, 1, 0.95F};
    return chain.add_effect(new movit::MultiplyEffect)->set_vec4("factor", warm) &&
           chain.add_effect(new movit::SaturationEffect)->set_float("saturation", 1.3F) &&
           chain.add_effect(new movit::LiftGammaGainEffect)->set_vec3("gamma", gamma) &&
           chain.add_effect(new movit::VignetteEffect) &&
           chain.add_effect(new movit::SaturationEffect)->set_float("saturation", 0.9F) &&
           chain.add_effect(new movit::MultiplyEffect)->set_vec4("factor", bright);
}

bool add_job(movit::EffectChain& chain, const std::string& job, float radius) {
    if (job == "grade") return add_grade(chain);
    if (job == "blur") return chain.add_effect(new movit::BlurEffect)->set_float("radius", radius);
    return chain.add_effect(new movit::GlowEffect)->set_float("radius", radius);
}

}  // namespace

int main(int argc, char** argv) {
    const auto context = weft::HeadlessContext::create();
    if (argc < 5 || !context || !movit::init_movit(MOVIT_SHADERS, movit::MOVIT_DEBUG_OFF)) return 1;
    std::ifstream file(argv[1], std::ios::binary);
    const std::vector<unsigned char> pixels(std::istreambuf_iterator<char>(file), {});
    const int width = std::atoi(argv[2]);
    const int height = std::atoi(argv[3]);

    // Linear gamma and premultiplied alpha, so that Movit adds no conversions of its own.
    const movit::ImageFormat format{movit::COLORSPACE_sRGB, movit::GAMMA_LINEAR};
    movit::EffectChain chain(static_cast<float>(width), static_cast<float>(height));
    auto* input = new movit::FlatInput(format, movit::FORMAT_RGBA_PREMULTIPLIED_ALPHA, GL_UNSIGNED_BYTE, width, height);
    input->set_pixel_data(pixels.data());
    chain.add_input(input);
    if (!add_job(chain, argv[4], argc > 5 ? std::strtof(argv[5], nullptr) : 0)) return 1;
    chain.add_output(format, movit::OUTPUT_ALPHA_FORMAT_PREMULTIPLIED);
    chain.finalize();

    const bench::Target target(width, height);
    std::printf("%f\n", bench::median_ms(9, CLOCK_MONOTONIC, [&] {
                    chain.render_to_fbo(target.framebuffer, width, height);
                    glFinish();
                }));
}
