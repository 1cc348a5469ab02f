#include "graph/read/synonyms.h"

#include <algorithm>

#include "base/spelling.h"

namespace weft::syntax {
namespace {

struct Synonyms {
    std::string_view own;
    std::string_view others;  ///< These are written as `plain_word` gives them.
};

/// Where a word has several rows, the first whose own word is allowed in that place wins.
constexpr Synonyms synonyms[] = {
    // Keys of passes and uses.
    {"fragment",
     "shader shaders frag fs fsh ps pixel pixelshader fragmentshader fragshader program glsl source src code file "
     "path shaderfile shaderpath"},
    {"vertex", "vert vs vsh vertexshader vertshader"},
    {"geometry", "geom gs geometryshader"},
    {"compute", "comp cs computeshader kernel"},
    {"tess_control", "tesc tcs hull"},
    {"tess_evaluation", "tese tes tesseval domain"},
    {"use", "effect uses include import subgraph graph"},
    {"color",
     "colour output outputs out target targets rendertarget rendertargets to dest destination dst write writes "
     "attachment attachments colorattachment colorattachments framebuffer fbo"},
    {"inputs", "input in textures texture samplers sampler read reads sources channels bindings"},
    {"uniforms", "params parameters constants values args variables vars"},
    {"params", "uniforms parameters properties settings args variables vars"},
    {"depth_stencil", "depthbuffer depthattachment depthtarget depthtexture zbuffer"},
    {"depth", "depthtest depthfunc depthwrite depthstate ztest"},
    {"blend", "blending blendmode blendfunc blendstate"},
    {"cull", "culling cullface cullmode"},
    {"clear", "clearcolor clearcolour clearvalue background"},
    {"draws", "mesh meshes objects object models model scene"},
    {"when", "if enabled enable condition active"},
    {"repeat", "iterations loop times count wrap tile"},
    {"threads", "dispatch"},
    {"defines", "macros"},
    {"name", "id label"},
    {"description", "comment note notes doc"},
    // Keys of graphs and declarations.
    {"passes", "steps stages nodes pipeline renderpasses"},
    {"attachments", "targets rendertargets framebuffers fbos"},
    {"textures", "images inputs samplers"},
    {"meshes", "models geometry"},
    {"size", "resolution dimensions extent width height"},
    {"file", "path src source url uri filename image"},
    {"from", "source src texture attachment name"},
    {"default", "value initial init"},
    {"min", "minimum"},
    {"max", "maximum"},
    {"values", "options choices"},
    {"format", "type internalformat pixelformat"},
    {"shape", "type"},
    {"levels", "mips mipmaps miplevels"},
    {"samples", "msaa multisample samplecount"},
    {"persistent", "persist feedback history keep"},
    {"previous", "prev history feedback lastframe"},
    {"filter", "filtering minfilter magfilter"},
    {"wrap", "wrapping wrapmode wraps wrapt addressmode"},
    {"translate", "position pos translation location offset"},
    {"rotate", "rotation"},
    {"position", "eye pos"},
    {"target", "lookat center centre"},
    {"fov", "fovy fieldofview"},
    {"test", "func compare"},
    // Words.
    {"add", "additive plus lighter funcadd"},
    {"alpha", "normal over transparent blend"},
    {"none", "off opaque disabled replace"},
    {"less_equal", "lequal"},
    {"greater_equal", "gequal"},
    {"clamp", "clamptoedge edge"},
    {"mirror", "mirroredrepeat mirrored mirrorrepeat"},
    {"nearest", "point"},
    {"linear", "bilinear"},
    {"mipmap", "trilinear linearmipmaplinear"},
    {"line", "wireframe"},
    {"box", "cube"},
    {"float", "number real double"},
    {"int", "integer"},
    {"bool", "boolean"},
    {"rgba8", "rgba rgb rgb8 rgba8unorm"},
    {"rgba16f", "half hdr float16 rgb16f rgba16float"},
    {"rgba32f", "float float32 rgb32f rgba32float"},
    {"depth24", "depth depth16 d24 depthcomponent depthcomponent24 depth24plus"},
    {"depth32f", "depth32 d32f depth32float depthcomponent32f"},
    {"depth24_stencil8", "d24s8 depthstencil"},
};

}  // namespace

std::optional<std::string> meant_word(std::string_view written, std::span<const std::string> candidates) {
    const std::string plain = plain_word(written.starts_with("GL_") ? written.substr(3) : written);
    const auto same = std::ranges::find(candidates, plain, plain_word);
    if (same != candidates.end()) return *same;
    for (const auto& [own, others] : synonyms) {
        if (is_listed(plain, others) && std::ranges::count(candidates, own) > 0) return std::string(own);
    }
    return closest_spelling(written, candidates);
}

}  // namespace weft::syntax
