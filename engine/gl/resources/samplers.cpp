#include "gl/resources/samplers.h"

#include <algorithm>

#include "gl/context/enums.h"
#include "gl/context/numbers.h"

namespace weft::opengl {

namespace {

GLenum minifying_filter(const Sampling& sampling) {
    switch (sampling.filter) {
        case Filter::nearest: return sampling.written_levels ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST;
        case Filter::linear: return sampling.written_levels ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR;
        case Filter::mipmap: break;
    }
    return GL_LINEAR_MIPMAP_LINEAR;
}

void set_border(GLuint sampler, const BorderColor& color, Format format) {
    if (info(format).encoding == Encoding::unsigned_integer) {
        glSamplerParameterIuiv(sampler, GL_TEXTURE_BORDER_COLOR,
                               channels_as<GLuint>(color, info(format).bits[0]).data());
    } else if (info(format).encoding == Encoding::signed_integer) {
        glSamplerParameterIiv(sampler, GL_TEXTURE_BORDER_COLOR, channels_as<GLint>(color).data());
    } else {
        glSamplerParameterfv(sampler, GL_TEXTURE_BORDER_COLOR, channels_as<GLfloat>(color).data());
    }
}

}  // namespace

Handle Samplers::get(const Sampling& sampling, Format format) {
    const bool has_border = sampling.wrap.contains(Wrap::border);
    for (const auto& [known, known_format, sampler] : made_) {
        if (known == sampling && (!has_border || known_format == format)) return sampler.handle();
    }
    const Handle sampler = std::get<2>(made_.emplace_back(sampling, format, Object<Kind::sampler>())).handle();
    const auto set = [&](GLenum name, GLenum value) {
        glSamplerParameteri(sampler.name, name, static_cast<GLint>(value));
    };
    set(GL_TEXTURE_MAG_FILTER,
        sampling.filter == Filter::nearest || sampling.magnifies_nearest ? GL_NEAREST : GL_LINEAR);
    set(GL_TEXTURE_MIN_FILTER, minifying_filter(sampling));
    set(GL_TEXTURE_WRAP_S, to_gl(sampling.wrap.s));
    set(GL_TEXTURE_WRAP_T, to_gl(sampling.wrap.t));
    set(GL_TEXTURE_WRAP_R, to_gl(sampling.wrap.r));
    if (has_border) set_border(sampler.name, sampling.border, format);
    if (const int anisotropy = std::min(sampling.anisotropy, capabilities_.anisotropy); anisotropy > 1)
        glSamplerParameterf(sampler.name, GL_TEXTURE_MAX_ANISOTROPY_EXT, static_cast<GLfloat>(anisotropy));
    if (sampling.compare) {
        set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(GL_TEXTURE_COMPARE_FUNC, to_gl(*sampling.compare));
    }
    return sampler;
}

}  // namespace weft::opengl
