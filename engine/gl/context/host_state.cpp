#include "gl/context/host_state.h"

// Saving builds an undo log. Each entry holds the answer to a query, and the call that sets it again:
//
//     save.integers({GL_DEPTH_FUNC}, [](const Undo& s) { glDepthFunc(enum_at(s, 0)); });
//
// Whatever Weft changes must have such a line here, whether Baseline sets it once for each call from the host, or
// StateCache sets it for a step. The log runs backwards, so what is saved first is restored last.

namespace weft::opengl {
namespace {

using Undo = HostState::Undo;
using Call = void (*)(const Undo&);

GLenum enum_at(const Undo& saved, std::size_t i) { return static_cast<GLenum>(saved.integers[i]); }
GLboolean boolean_at(const Undo& saved, std::size_t i) { return saved.integers[i] != 0 ? GL_TRUE : GL_FALSE; }

/// Writes down state with the calls that restore it. Those run in reverse order.
class Recorder {
public:
    explicit Recorder(std::vector<Undo>& log) : log_(log) {}

    Undo& add(Call call, GLenum name = GL_NONE, GLuint index = 0) { return log_.emplace_back(Undo{call, name, index}); }

    /// Queries each name into the next of `integers`. Only the last name may have several values.
    Undo& integers(std::initializer_list<GLenum> names, Call call) {
        Undo& undo = add(call, *names.begin());
        GLint* value = undo.integers.data();
        for (const GLenum name : names) glGetIntegerv(name, value++);
        return undo;
    }
    Undo& indexed_integers(std::initializer_list<GLenum> names, GLuint index, Call call) {
        Undo& undo = add(call, GL_NONE, index);
        GLint* value = undo.integers.data();
        for (const GLenum name : names) glGetIntegeri_v(name, index, value++);
        return undo;
    }
    void floats(std::initializer_list<GLenum> names, Call call) {
        GLfloat* value = add(call, *names.begin()).floats.data();
        for (const GLenum name : names) glGetFloatv(name, value++);
    }
    void enabled(GLenum capability) {
        add([](const Undo& s) { set_enabled(s.name, s.integers[0] != 0); }, capability).integers[0] =
            glIsEnabled(capability) == GL_TRUE;
    }
    void enabled(GLenum capability, GLuint index) {
        const Call call = [](const Undo& s) {
            s.integers[0] ? glEnablei(s.name, s.index) : glDisablei(s.name, s.index);
        };
        add(call, capability, index).integers[0] = glIsEnabledi(capability, index) == GL_TRUE;
    }
    void buffer(GLenum target, GLenum binding) {
        integers({binding}, [](const Undo& s) { glBindBuffer(s.name, s.integers[0]); }).name = target;
    }

private:
    std::vector<Undo>& log_;
};

/// A host's transform feedback would record our draws, and forbids a change of program, so it is paused meanwhile.
void pause_transform_feedback(Recorder& save, const Capabilities& capabilities) {
    if (capabilities.version < 40 || !get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_ACTIVE) ||
        get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_PAUSED)) {
        return;
    }
    save.add([](const Undo&) { glResumeTransformFeedback(); });
    glPauseTransformFeedback();
}

void save_viewports(Recorder& save, const Capabilities& capabilities) {
    if (capabilities.viewports == 1) {
        save.integers({GL_VIEWPORT},
                      [](const Undo& s) { glViewport(s.integers[0], s.integers[1], s.integers[2], s.integers[3]); });
        glGetDoublev(GL_DEPTH_RANGE,
                     save.add([](const Undo& s) { glDepthRange(s.doubles[0], s.doubles[1]); }).doubles.data());
        return;
    }
    const Call restore = [](const Undo& s) {
        glViewportIndexedfv(s.index, s.floats.data());
        glDepthRangeIndexed(s.index, s.doubles[0], s.doubles[1]);
    };
    for (int i = 0; i < capabilities.viewports; ++i) {
        save.enabled(GL_SCISSOR_TEST, i);
        Undo& undo = save.add(restore, GL_NONE, i);
        glGetFloati_v(GL_VIEWPORT, i, undo.floats.data());
        glGetDoublei_v(GL_DEPTH_RANGE, i, undo.doubles.data());
    }
}

void save_baseline(Recorder& save, const Baseline& baseline) {
    for (const Baseline::Switch& each : baseline.switches) save.enabled(each.capability);
    for (const Baseline::PixelStore& each : baseline.pixel_store) {
        save.integers({each.name}, [](const Undo& s) { glPixelStorei(s.name, s.integers[0]); });
    }
    for (const Baseline::BufferTarget& each : baseline.unbound_buffers) save.buffer(each.target, each.binding);
    save.floats({GL_LINE_WIDTH}, [](const Undo& s) { glLineWidth(s.floats[0]); });
    save.integers({GL_LOGIC_OP_MODE}, [](const Undo& s) { glLogicOp(enum_at(s, 0)); });
    save.floats({GL_POINT_SIZE}, [](const Undo& s) { glPointSize(s.floats[0]); });
    save.integers({GL_POINT_SPRITE_COORD_ORIGIN}, [](const Undo& s) { glPointParameteri(s.name, s.integers[0]); });
    save.integers({GL_PROVOKING_VERTEX}, [](const Undo& s) { glProvokingVertex(enum_at(s, 0)); });
    if (baseline.capabilities.clip_control) {
        save.integers({GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE},
                      [](const Undo& s) { glClipControl(enum_at(s, 0), enum_at(s, 1)); });
    }
    if (baseline.capabilities.tessellation) {
        save.integers({GL_PATCH_VERTICES}, [](const Undo& s) { glPatchParameteri(s.name, s.integers[0]); });
        for (const GLenum levels : {GL_PATCH_DEFAULT_OUTER_LEVEL, GL_PATCH_DEFAULT_INNER_LEVEL}) {
            save.floats({levels}, [](const Undo& s) { glPatchParameterfv(s.name, s.floats.data()); });
        }
    }
}

void save_blending(Recorder& save, const Capabilities& capabilities) {
    const auto equation = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                           GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
    for (int i = 0; i < capabilities.color_targets; ++i) {
        save.enabled(GL_BLEND, i);
        save.indexed_integers({GL_COLOR_WRITEMASK}, i, [](const Undo& s) {
            glColorMaski(s.index, boolean_at(s, 0), boolean_at(s, 1), boolean_at(s, 2), boolean_at(s, 3));
        });
        if (!capabilities.indexed_blending) continue;
        save.indexed_integers(equation, i, [](const Undo& s) {
            glBlendFuncSeparatei(s.index, enum_at(s, 0), enum_at(s, 1), enum_at(s, 2), enum_at(s, 3));
            glBlendEquationSeparatei(s.index, enum_at(s, 4), enum_at(s, 5));
        });
    }
    save.integers(equation, [](const Undo& s) {
        glBlendFuncSeparate(enum_at(s, 0), enum_at(s, 1), enum_at(s, 2), enum_at(s, 3));
        glBlendEquationSeparate(enum_at(s, 4), enum_at(s, 5));
    });
    save.floats({GL_BLEND_COLOR},
                [](const Undo& s) { glBlendColor(s.floats[0], s.floats[1], s.floats[2], s.floats[3]); });
}

/// With no stencil test in any plan, only the write mask is saved, as clearing a stencil changes it.
void save_stencil(Recorder& save, const Footprint& footprint) {
    if (footprint.stencil_framebuffer == 0) {
        save.integers({GL_STENCIL_WRITEMASK}, [](const Undo& s) { glStencilMaskSeparate(GL_FRONT, s.integers[0]); });
        return;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, footprint.stencil_framebuffer);
    const Call restore = [](const Undo& s) {
        glStencilFuncSeparate(s.name, enum_at(s, 0), s.integers[1], s.integers[2]);
        glStencilOpSeparate(s.name, enum_at(s, 3), enum_at(s, 4), enum_at(s, 5));
        glStencilMaskSeparate(s.name, s.integers[6]);
    };
    const auto front = {GL_STENCIL_FUNC,
                        GL_STENCIL_REF,
                        GL_STENCIL_VALUE_MASK,
                        GL_STENCIL_FAIL,
                        GL_STENCIL_PASS_DEPTH_FAIL,
                        GL_STENCIL_PASS_DEPTH_PASS,
                        GL_STENCIL_WRITEMASK};
    const auto back = {GL_STENCIL_BACK_FUNC,
                       GL_STENCIL_BACK_REF,
                       GL_STENCIL_BACK_VALUE_MASK,
                       GL_STENCIL_BACK_FAIL,
                       GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                       GL_STENCIL_BACK_PASS_DEPTH_PASS,
                       GL_STENCIL_BACK_WRITEMASK};
    save.integers(front, restore).name = GL_FRONT;
    save.integers(back, restore).name = GL_BACK;
}

void save_raster(Recorder& save) {
    for (const GLenum capability :
         {GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL,
          GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT, GL_PROGRAM_POINT_SIZE, GL_STENCIL_TEST}) {
        save.enabled(capability);
    }
    save.integers({GL_DEPTH_FUNC}, [](const Undo& s) { glDepthFunc(enum_at(s, 0)); });
    save.integers({GL_DEPTH_WRITEMASK}, [](const Undo& s) { glDepthMask(boolean_at(s, 0)); });
    save.floats({GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS},
                [](const Undo& s) { glPolygonOffset(s.floats[0], s.floats[1]); });
    save.integers({GL_CULL_FACE_MODE}, [](const Undo& s) { glCullFace(enum_at(s, 0)); });
    save.integers({GL_FRONT_FACE}, [](const Undo& s) { glFrontFace(enum_at(s, 0)); });
    save.integers({GL_POLYGON_MODE}, [](const Undo& s) {
        glPolygonMode(GL_FRONT_AND_BACK, enum_at(s, 0));
        // Only the compatibility profile has a mode for each face.
        if (s.integers[1] != 0 && s.integers[1] != s.integers[0]) glPolygonMode(GL_BACK, enum_at(s, 1));
    });
}

void save_objects(Recorder& save, const Capabilities& capabilities) {
    save.integers({GL_CURRENT_PROGRAM}, [](const Undo& s) {
        // One that the host deleted while it was in use has gone now.
        glUseProgram(glIsProgram(s.integers[0]) == GL_TRUE ? s.integers[0] : 0);
    });
    save.integers({GL_VERTEX_ARRAY_BINDING}, [](const Undo& s) { glBindVertexArray(s.integers[0]); });
    save.integers({GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING}, [](const Undo& s) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, s.integers[0]);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, s.integers[1]);
    });
    save.buffer(GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING);
    save.buffer(GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING);
    save.buffer(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER);
    if (capabilities.compute) {
        save.buffer(GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING);
        save.buffer(GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING);
    }
    save.integers({GL_ACTIVE_TEXTURE}, [](const Undo& s) { glActiveTexture(enum_at(s, 0)); });
}

void save_numbered_bindings(Recorder& save, const Footprint& footprint, const Capabilities& capabilities) {
    const Call restore_unit = [](const Undo& s) {
        glActiveTexture(nth(GL_TEXTURE0, s.index));
        glBindTexture(GL_TEXTURE_2D, s.integers[0]);
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, s.integers[1]);
        glBindTexture(GL_TEXTURE_CUBE_MAP, s.integers[2]);
        glBindTexture(GL_TEXTURE_3D, s.integers[3]);
        glBindSampler(s.index, s.integers[4]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, s.integers[5]);
    };
    for (GLuint unit = 0; unit < footprint.texture_units; ++unit) {
        glActiveTexture(nth(GL_TEXTURE0, unit));
        save.integers({GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_MULTISAMPLE, GL_TEXTURE_BINDING_CUBE_MAP,
                       GL_TEXTURE_BINDING_3D, GL_SAMPLER_BINDING, GL_TEXTURE_BINDING_2D_ARRAY},
                      restore_unit)
            .index = unit;
        if (!capabilities.cube_arrays) continue;
        save.integers({GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
                      [](const Undo& s) {
                          glActiveTexture(nth(GL_TEXTURE0, s.index));
                          glBindTexture(GL_TEXTURE_CUBE_MAP_ARRAY, s.integers[0]);
                      })
            .index = unit;
    }
    const Call restore_buffer = [](const Undo& s) {
        const GLint size = s.integers[2];
        size > 0 ? glBindBufferRange(s.name, s.index, s.integers[0], s.integers[1], size)
                 : glBindBufferBase(s.name, s.index, s.integers[0]);
    };
    for (GLuint i = 0; i < footprint.uniform_buffers; ++i) {
        save.indexed_integers({GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}, i,
                              restore_buffer)
            .name = GL_UNIFORM_BUFFER;
    }
    for (GLuint i = 0; i < footprint.storage_buffers; ++i) {
        save.indexed_integers(
                {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE}, i,
                restore_buffer)
            .name = GL_SHADER_STORAGE_BUFFER;
    }
    const Call restore_image = [](const Undo& s) {
        glBindImageTexture(s.index, s.integers[0], s.integers[1], boolean_at(s, 2), s.integers[3], enum_at(s, 4),
                           enum_at(s, 5));
    };
    for (GLuint i = 0; i < footprint.image_units; ++i) {
        save.indexed_integers({GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
                               GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT},
                              i, restore_image);
    }
    // In the compatibility profile, attribute 0 has no current value.
    for (GLuint i = capabilities.compatibility_profile ? 1 : 0; i < footprint.vertex_attributes; ++i) {
        Undo& undo = save.add([](const Undo& s) { glVertexAttrib4fv(s.index, s.floats.data()); }, GL_NONE, i);
        glGetVertexAttribfv(i, GL_CURRENT_VERTEX_ATTRIB, undo.floats.data());
    }
}

}  // namespace

HostState::HostState(const Baseline& baseline, const Footprint& footprint, std::vector<Undo>& log) : log_(log) {
    log.clear();
    Recorder save(log);
    // The calls run in reverse. So state that has an index, such as one viewport's scissor switch, is saved before the
    // plain state whose call would overwrite every index.
    pause_transform_feedback(save, baseline.capabilities);
    save_viewports(save, baseline.capabilities);
    save_baseline(save, baseline);
    save_blending(save, baseline.capabilities);
    save_raster(save);
    save_objects(save, baseline.capabilities);
    save_stencil(save, footprint);
    save_numbered_bindings(save, footprint, baseline.capabilities);
}

HostState::~HostState() {
    for (; !log_.empty(); log_.pop_back()) log_.back().call(log_.back());
}

}  // namespace weft::opengl
