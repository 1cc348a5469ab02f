#include <future>

#include "shader/spirv/module.h"
#include "support.h"

using namespace weft;
using namespace weft::test;

TEST_CASE("uniforms have their types, initialisers and places") {
    const Shader shader =
        compiled(fragment("uniform mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);\n"
                          "uniform bool on = true, off;\n"
                          "uniform ivec2 steps[2] = ivec2[](ivec2(-1, 2), ivec2(3));\n"
                          "uniform uint big = 4000000000u;",
                          "color = vec4(steps[0], on, 1);"));
    CHECK(listed(shader.uniforms) == "(m) on (off) steps (big)");
    CHECK(to_string(shader.uniforms[0].type) == "mat2x3");
    CHECK(shader.uniforms[0].initialiser == std::vector<double>{1, 2, 3, 4, 5, 6});
    CHECK(shader.uniforms[1].initialiser == std::vector<double>{1});
    CHECK(shader.uniforms[2].initialiser.empty());
    CHECK(shader.uniforms[2].at.line() == 4);
    CHECK(to_string(shader.uniforms[3].type) == "ivec2[2]");
    CHECK(shader.uniforms[3].initialiser == std::vector<double>{-1, 2, 3, 3});
    CHECK(shader.uniforms[4].initialiser == std::vector<double>{4e9});
}

TEST_CASE("structs are listed member by member, and only what is read is used") {
    const std::string lights =
        "struct Light { vec3 tint; float range; };\n"
        "uniform Light lights[2] = Light[](Light(vec3(1), 2.0), Light(vec3(3), 4.0));\n"
        "float reach(Light light) { Light copy = light; return copy.range; }\n"
        "Light same(Light light) { return light; }\n"
        "vec3 never_called() { return lights[0].tint; }";
    const auto used = [&](const char* body) { return listed(compiled(fragment(lights, body)).uniforms); };
    CHECK(used("color.rgb = lights[1].tint;") == "(lights[0].tint) (lights[0].range) lights[1].tint (lights[1].range)");
    CHECK(used("for (int i = 0; i < 2; ++i) color.a += reach(lights[i]);") ==
          "(lights[0].tint) lights[0].range (lights[1].tint) lights[1].range");
    CHECK(used("color.a = same(lights[0]).range;").find(" lights[0].range (") != std::string::npos);
    CHECK(used("color.a = float(lights[0] == lights[1]);").find('(') == std::string::npos);
    CHECK(named(compiled(fragment(lights)).uniforms, "lights[1].range").initialiser == std::vector<double>{4});
}

TEST_CASE("members of blocks go by their own names, unless those clash") {
    const Shader shader =
        compiled(fragment("layout(shared) uniform Frame { bvec2 flags; uint count; };\n"
                          "uniform Sun { vec4 tint; float size; } sun;\n"
                          "layout(packed) uniform Moon { vec4 tint; } moon;",
                          "color = flags.x ? sun.tint : moon.tint;"));
    CHECK(listed(shader.uniforms) == "flags (count) sun.tint (size) moon.tint");
    CHECK(to_string(shader.uniforms[0].type) == "bvec2");
    CHECK(to_string(shader.uniforms[1].type) == "uint");
    CHECK(shader.uniforms[0].driver_name == "flags");
    CHECK(!shader.uniforms[0].block.empty());
    CHECK(shader.uniforms[3].driver_name == "Sun.size");
    CHECK(shader.uniforms[3].qualified_name == "sun.size");
    CHECK(shader.uniforms[3].at.line() == 4);
}

TEST_CASE("samplers are listed one by one") {
    const Shader shader =
        compiled(fragment("uniform sampler2D maps[2];\nuniform sampler2DShadow shadow;\n"
                          "uniform usampler2DArray layers;\n"
                          "struct Material { sampler2D bump; float depth; };\nuniform Material skin;\n"
                          "vec4 read(sampler2D map) { return texture(map, vec2(0)); }",
                          "color = read(maps[1]) + read(skin.bump);"));
    CHECK(listed(shader.samplers) == "(maps[0]) maps[1] (shadow) (layers) skin.bump");
    CHECK(listed(shader.uniforms) == "(skin.depth)");
    CHECK(shader.samplers[2].shadow);
    CHECK(shader.samplers[3].kind == SamplerKind::array);
    CHECK(shader.samplers[3].type_name == "usampler2DArray");
}

TEST_CASE("fragment outputs take the free locations in declared order") {
    const Shader shader = compiled(
        "#version 330\nout vec4 a;\nlayout(location = 1) out vec4 b;\nout vec2 c[2];\n"
        "void main() { c[0] = vec2(1); a = vec4(1); }");
    CHECK(listed(shader.outputs) == "a (b) c");
    const glsl::Module module(shader.spirv);
    std::string in_spirv(3, '?');
    for (const glsl::Instruction& instruction : module.instructions()) {
        const auto location = module.decoration(spv::DecorationLocation, instruction.result);
        if (location) in_spirv.at(*location) = module.name(instruction.result).at(0);
    }
    CHECK(in_spirv == "abc");
    for (int i = 0; i < 3; ++i) CHECK(shader.outputs[i].location == i);
    CHECK(only_error(fragment("out vec4 more[8];")).line == 3);
}

TEST_CASE("stages name their varyings alike") {
    const Shader vertex = compiled(
        "#version 330\nlayout(location = 3) in mat4 place;\nout Data { vec2 uv; flat int id; } data;\n"
        "void main() { data.id = gl_InstanceID; gl_Position = place[0]; }",
        Stage::vertex);
    CHECK(listed(vertex.outputs) == "(Data.uv) Data.id");
    CHECK(vertex.outputs[1].interpolation == Interpolation::flat);
    CHECK(!vertex.outputs[0].location);
    CHECK(vertex.inputs.at(0).location == 3);
    CHECK(vertex.uses_instance_id);
    CHECK(!vertex.writes_point_size);

    const Shader geometry = compiled(
        "#version 150\nlayout(lines_adjacency) in;\nlayout(points, max_vertices = 1) out;\n"
        "in Data { vec2 uv; flat int id; } corners[];\n"
        "void main() { gl_PointSize = corners[1].uv.x; EmitVertex(); }",
        Stage::geometry);
    CHECK(listed(geometry.inputs) == "Data.uv (Data.id)");
    CHECK(to_string(geometry.inputs[0].type) == "vec2");
    CHECK(geometry.primitive == StagePrimitive::lines_adjacency);
    CHECK(geometry.writes_point_size);

    const Shader evaluation =
        compiled("#version 400\nlayout(isolines) in;\nin vec3 corner[];\npatch in float edges[2];\nvoid main() {}",
                 Stage::tess_evaluation);
    CHECK(to_string(evaluation.inputs.at(0).type) == "vec3");
    CHECK(to_string(evaluation.inputs.at(1).type) == "float[2]");
    CHECK(evaluation.primitive == StagePrimitive::lines);
}

TEST_CASE("only a discard that main can reach counts") {
    CHECK(!compiled(fragment("void cut() { discard; }")).discards);
    CHECK(compiled(fragment("void cut() { discard; }", "cut();")).discards);
    CHECK(compiled("#version 400\nvoid main() { gl_SampleMask[0] = 1; }").discards);
}

TEST_CASE("what a graph cannot supply is refused by name") {
    for (const std::string declaration :
         {"buffer thing { float x[]; } all_of[2];", "layout(binding = 0) uniform atomic_uint thing;",
          "uniform thing { float x; } all_of[2];"}) {
        const Diagnostic error = only_error("#version 430\n" + declaration + "\nvoid main() {}");
        CHECK(error.code == "glsl-unsupported");
        CHECK(error.message.starts_with("'thing' is "));
        CHECK(error.line == 2);
    }
    CHECK(only_error(fragment("layout(set = 0) uniform sampler2D s;")).code == "glsl-unsupported");
}

TEST_CASE("the default vertex shaders give what the format promises") {
    CHECK(listed(default_vertex_shader(Coverage::full_screen, false)->outputs) == "v_texcoord");
    const auto mesh = default_vertex_shader(Coverage::draws, false);
    CHECK(listed(mesh->outputs) == "v_position v_normal v_texcoord v_color");
    CHECK(listed(mesh->uniforms) == "u_modelMatrix u_modelViewProjectionMatrix u_normalMatrix");
    CHECK(mesh->writes_point_size);
    CHECK(mesh == default_vertex_shader(Coverage::draws, false));
}

TEST_CASE("threads compile side by side") {
    const std::string text = "void main() { gl_FragColor = gl_Color; }";
    std::vector<std::future<Outcome>> jobs(4);
    for (auto& job : jobs) job = std::async(std::launch::async, [&] { return try_glsl(text); });
    const Shader expected = compiled(text);
    for (auto& job : jobs) CHECK(job.get().shader->spirv == expected.spirv);
}
