#include "shader/rewrite/stand_ins.h"

#include <map>

#include <fmt/core.h>

#include "shader/spirv/to_spirv.h"

namespace weft::glsl {
namespace {

/// Names of our own start with `weft_`. `as_written` turns `weft_gl_Name` back into `gl_Name`.
class Table {
public:
    explicit Table(Stage stage) {
        add_functions();
        add_matrices();
        add_lights();
        add_materials();
        add_planes();
        add_other_state();
        if (stage == Stage::vertex) add_vertex_variables();
        if (stage == Stage::fragment) add_fragment_variables();
    }

    std::map<std::string, StandIn, std::less<>> stand_ins;
    std::map<std::string, std::string> graph_names;

private:
    void alias(const std::string& name, std::string use) { stand_ins[name] = {std::move(use)}; }

    /// In `declaration`, `$` is the private name.
    void declare(const std::string& name, std::string_view declaration, const std::string& graph_name = {}) {
        const std::string use = "weft_" + name;
        std::string text(declaration);
        for (std::size_t at = 0; (at = text.find('$', at)) != std::string::npos;) text.replace(at, 1, use);
        stand_ins[name] = {use, std::move(text)};
        if (!graph_name.empty()) graph_names[name] = graph_name;
    }

    void add_functions() {
        for (const std::string shape : {"1D", "2D", "3D", "Cube", "2DRect", "2DArray"}) {
            for (const std::string form : {"", "Proj", "Lod", "ProjLod", "Grad", "ProjGrad", "Offset", "LodOffset"}) {
                for (const char* vendor : {"", "EXT", "ARB"}) {
                    alias(fmt::format("texture{}{}{}", shape, form, vendor), "texture" + form);
                }
            }
            alias("texelFetch" + shape, "texelFetch");
            alias("textureSize" + shape, "textureSize");
        }
        alias("shadow2DEXT", "texture");
        alias("shadow2DProjEXT", "textureProj");
        declare("shadow2D", "vec4 $(sampler2DShadow s, vec3 p) { return vec4(vec3(texture(s, p)), 1.0); }");
        declare("shadow2DProj", "vec4 $(sampler2DShadow s, vec4 p) { return vec4(vec3(textureProj(s, p)), 1.0); }");
        declare("shadow2DLod",
                "vec4 $(sampler2DShadow s, vec3 p, float l) { return vec4(vec3(textureLod(s, p, l)), 1.0); }");
        // GLSL 4.40 settled that these return 0.
        for (const auto& [name, type] :
             {std::pair{"noise1", "float"}, {"noise2", "vec2"}, {"noise3", "vec3"}, {"noise4", "vec4"}}) {
            std::string overloads;
            for (const char* argument : {"float", "vec2", "vec3", "vec4"}) {
                overloads += fmt::format("{0} $({1} p) {{ return {0}(0.0); }}\n", type, argument);
            }
            declare(name, overloads);
        }
    }

    void add_matrices() {
        declare("gl_ModelMatrix", "uniform mat4 $;", "u_modelMatrix");
        declare("gl_ViewMatrix", "uniform mat4 $;", "u_viewMatrix");
        declare("gl_ProjectionMatrix", "uniform mat4 $;", "u_projectionMatrix");
        alias("gl_ModelViewMatrix", "(gl_ViewMatrix * gl_ModelMatrix)");
        alias("gl_ModelViewProjectionMatrix", "(gl_ProjectionMatrix * gl_ModelViewMatrix)");
        alias("gl_NormalMatrix", "transpose(inverse(mat3(gl_ModelViewMatrix)))");
        for (const std::string name : {"gl_ModelViewMatrix", "gl_ProjectionMatrix", "gl_ModelViewProjectionMatrix"}) {
            alias(name + "Inverse", fmt::format("inverse({})", name));
            alias(name + "Transpose", fmt::format("transpose({})", name));
            alias(name + "InverseTranspose", fmt::format("transpose(inverse({}))", name));
        }
        declare("gl_TextureMatrix", "uniform mat4 $[8] = " + array_of_8("mat4", "mat4(1.0)") + ";");
        alias("gl_TextureMatrixInverse", array_of_8("mat4", "inverse(gl_TextureMatrix[{}])"));
        alias("gl_TextureMatrixTranspose", array_of_8("mat4", "transpose(gl_TextureMatrix[{}])"));
        alias("gl_TextureMatrixInverseTranspose", array_of_8("mat4", "transpose(inverse(gl_TextureMatrix[{}]))"));
    }

    /// Initialisers are OpenGL 2.1's defaults, save for a `halfVector` of 0, which asks for it to be worked out.
    void add_lights() {
        declare("gl_LightSourceParameters",
                "struct $ { vec4 ambient, diffuse, specular, position, halfVector; vec3 spotDirection;\n"
                "float spotExponent, spotCutoff, spotCosCutoff;\n"
                "float constantAttenuation, linearAttenuation, quadraticAttenuation; };");
        declare("gl_LightSource",
                "uniform gl_LightSourceParameters $[8] = " +
                    array_of_8("gl_LightSourceParameters",
                               "\ngl_LightSourceParameters(vec4(0, 0, 0, 1), vec4(vec3({0} == 0), 1), "
                               "vec4(vec3({0} == 0), 1), vec4(0, 0, 1, 0), vec4(0), vec3(0, 0, -1), "
                               "0.0, 180.0, -1.0, 1.0, 0.0, 0.0)") +
                    ";");
        declare("gl_halfVector",
                "vec4 $(gl_LightSourceParameters l) { return l.halfVector != vec4(0) ? l.halfVector\n"
                ": vec4(normalize(normalize(l.position.xyz) + vec3(0, 0, 1)), 1); }");
        declare("gl_spotCosCutoff",
                "float $(gl_LightSourceParameters l) {\n"
                "return l.spotCosCutoff != -1.0 ? l.spotCosCutoff : cos(radians(l.spotCutoff)); }");
        declare("gl_LightModelParameters", "struct $ { vec4 ambient; };");
        declare("gl_LightModel",
                "uniform gl_LightModelParameters $ = gl_LightModelParameters(vec4(0.2, 0.2, 0.2, 1));");
    }

    void add_materials() {
        declare("gl_MaterialParameters", "struct $ { vec4 emission, ambient, diffuse, specular; float shininess; };");
        declare("gl_LightProducts", "struct $ { vec4 ambient, diffuse, specular; };");
        declare("gl_LightModelProducts", "struct $ { vec4 sceneColor; };");
        declare("gl_lightProduct",
                "gl_LightProducts $(gl_LightSourceParameters l, gl_MaterialParameters m) {\n"
                "return gl_LightProducts(l.ambient * m.ambient, l.diffuse * m.diffuse, l.specular * m.specular); }");
        for (const std::string side : {"gl_Front", "gl_Back"}) {
            const std::string material = side + "Material";
            declare(material,
                    "uniform gl_MaterialParameters $ = gl_MaterialParameters(vec4(0, 0, 0, 1),\n"
                    "vec4(0.2, 0.2, 0.2, 1), vec4(0.8, 0.8, 0.8, 1), vec4(0, 0, 0, 1), 0.0);");
            alias(side + "LightProduct",
                  array_of_8("gl_LightProducts", "gl_lightProduct(gl_LightSource[{}], " + material + ")"));
            alias(side + "LightModelProduct",
                  fmt::format("gl_LightModelProducts({0}.emission + {0}.ambient * gl_LightModel.ambient)", material));
        }
    }

    void add_other_state() {
        declare("gl_FogParameters", "struct $ { vec4 color; float density, start, end, scale; };");
        declare("gl_Fog", "uniform gl_FogParameters $ = gl_FogParameters(vec4(0), 1.0, 0.0, 1.0, 1.0);");
        declare("gl_scale",
                "float $(gl_FogParameters f) { return f.scale != 1.0 ? f.scale : 1.0 / (f.end - f.start); }");
        declare("gl_DepthRangeParameters", "struct $ { float near, far, diff; };");
        declare("gl_DepthRange", "const gl_DepthRangeParameters $ = gl_DepthRangeParameters(0.0, 1.0, 1.0);");
        for (const char* name : {"gl_MaxLights", "gl_MaxTextureCoords", "gl_MaxTextureUnits", "gl_MaxClipPlanes"})
            alias(name, "8");
    }

    /// Only the planes that generate S and T start as anything but 0.
    void add_planes() {
        const auto declare_planes = [&](const std::string& name, const char* initial) {
            declare(name, "uniform vec4 $[8] = " + array_of_8("vec4", initial) + ";");
        };
        declare_planes("gl_ClipPlane", "vec4(0)");
        for (const std::string space : {"gl_EyePlane", "gl_ObjectPlane"}) {
            declare_planes(space + "S", "vec4(1, 0, 0, 0)");
            declare_planes(space + "T", "vec4(0, 1, 0, 0)");
            for (const char* axis : {"R", "Q"}) declare_planes(space + axis, "vec4(0)");
        }
    }

    void add_vertex_variables() {
        declare("gl_Vertex", "in vec4 $;", "a_position");
        declare("gl_Normal", "in vec3 $;", "a_normal");
        declare("gl_Color", "in vec4 $;", "a_color");
        declare("gl_MultiTexCoord0", "in vec4 $;", "a_texcoord");
        for (int i = 1; i < 8; ++i) alias(fmt::format("gl_MultiTexCoord{}", i), "gl_MultiTexCoord0");
        alias("gl_SecondaryColor", "vec4(0, 0, 0, 1)");
        alias("gl_FogCoord", "0.0");
        alias("gl_InstanceIDARB", "gl_InstanceID");
        alias("gl_InstanceIDEXT", "gl_InstanceID");
        declare("ftransform", "vec4 $() { return gl_ModelViewProjectionMatrix * gl_Vertex; }");

        declare("gl_TexCoord", "out vec4 $[8];");
        declare("gl_FogFragCoord", "out float $;");
        for (const std::string name : {"gl_FrontColor", "gl_FrontSecondaryColor"}) {
            declare(name, "out vec4 $;");
            stand_ins[name].after_main = fmt::format("{0} = clamp({0}, 0.0, 1.0);", name);
        }
        // OpenGL ignores these until two-sided colour or a clip plane is switched on.
        for (const char* name : {"gl_BackColor", "gl_BackSecondaryColor", "gl_ClipVertex"}) declare(name, "vec4 $;");
    }

    void add_fragment_variables() {
        declare("gl_TexCoord", "in vec4 $[8];");
        declare("gl_FogFragCoord", "in float $;");
        stand_ins["gl_Color"] = {"weft_gl_FrontColor", "in vec4 weft_gl_FrontColor;"};
        stand_ins["gl_SecondaryColor"] = {"weft_gl_FrontSecondaryColor", "in vec4 weft_gl_FrontSecondaryColor;"};
        alias("gl_FragDepthEXT", "gl_FragDepth");
        declare("gl_FragColor", "layout(location = 0) out vec4 $;");
        declare("gl_FragData", fmt::format("layout(location = 0) out vec4 $[{}];", draw_buffers));
        for (int i = 0; i < draw_buffers; ++i) {
            declare(fmt::format("gl_FragData{}", i), fmt::format("layout(location = {}) out vec4 $;", i),
                    fmt::format("gl_FragData[{}]", i));
        }
    }

    /// In `element`, `{}` is the index.
    static std::string array_of_8(std::string_view type, std::string_view element) {
        std::string text = fmt::format("{}[8](", type);
        for (int i = 0; i < 8; ++i) text += fmt::format(fmt::runtime(element), i) + (i < 7 ? ", " : ")");
        return text;
    }
};

template <Stage stage>
const Table& table() {
    static const Table table(stage);
    return table;
}

const Table& table_for(Stage stage) {
    if (stage == Stage::vertex) return table<Stage::vertex>();
    return stage == Stage::fragment ? table<Stage::fragment>() : table<Stage::geometry>();
}

}  // namespace

const StandIn* find_stand_in(std::string_view name, Stage stage) {
    const auto& stand_ins = table_for(stage).stand_ins;
    const auto found = stand_ins.find(name);
    return found == stand_ins.end() ? nullptr : &found->second;
}

std::string graph_name(const std::string& name, Stage stage) {
    const auto& names = table_for(stage).graph_names;
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

}  // namespace weft::glsl
