#include "gl/resources/samplers.h"

#include "gl/context/enums.h"

namespace weft::opengl {

Handle Samplers::get(const Sampling& sampling) {
    for (const auto& [known, sampler] : made_) {
        if (known == sampling) return sampler.handle();
    }
    const Handle sampler = made_.emplace_back(sampling, Object<Kind::sampler>()).second.handle();
    const auto set = [&](GLenum name, GLenum value) {
        glSamplerParameteri(sampler.name, name, static_cast<GLint>(value));
    };
    const GLenum filter = sampling.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
    set(GL_TEXTURE_MAG_FILTER, sampling.magnifies_nearest ? GL_NEAREST : filter);
    set(GL_TEXTURE_MIN_FILTER, sampling.filter == Filter::mipmap ? GL_LINEAR_MIPMAP_LINEAR : filter);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) set(axis, to_gl(sampling.wrap));
    if (sampling.vertical_wrap) set(GL_TEXTURE_WRAP_T, to_gl(*sampling.vertical_wrap));
    if (sampling.compare) {
        set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(GL_TEXTURE_COMPARE_FUNC, to_gl(*sampling.compare));
    }
    return sampler;
}

}  // namespace weft::opengl
