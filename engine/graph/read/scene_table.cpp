#include "graph/read/table.h"

namespace weft::syntax {
namespace {

Syntax<Transform> transform() {
    return record<Transform>(
        "transform", {
                         key("scale", &Transform::scale, value({1, 3}), "Applied first: one value, or three."),
                         key("rotate", &Transform::rotate, value({3}), "Degrees about x, then y, then z."),
                         key("translate", &Transform::translate, value({3}), "Applied last."),
                         key("parent", &Transform::parent, ref(&Graph::cameras, "camera"), "A camera to follow."),
                     });
}

/// A buffer's name wins over a param's.
void parse_instances(const Json& json, Draw& draw, Reading& reading) {
    const auto* name = json.get_if<std::string>();
    const Graph& graph = reading.graph;
    const bool means_buffer = name && (graph.buffers.find(*name) ||
                                       (!graph.params.find(*name) && !graph.lets.find(*name) &&
                                        !is_builtin_name(*name) && closest_spelling(*name, graph.buffers.names())));
    if (means_buffer) {
        draw.instances = ref(&Graph::buffers, "buffer").read(json, reading);
    } else {
        draw.instances = value().read(json, reading);
    }
}

/// A string is an animation's name, unless it names an `int` param, which then gives the index.
Syntax<AnimationName> animation_name() {
    return {Schema::make({Schema::Kind::any_of, {text().schema, integer(0).schema}}),
            [](const Json& json, AnimationName& result, Reading& reading) {
                result.at = reading.at(json);
                const auto* name = json.get_if<std::string>();
                const auto param = name ? reading.graph.params.find(*name) : std::nullopt;
                if (!name) {
                    result.index = Value::of({1.0 * integer(0).read(json, reading)});
                } else if (param && reading.graph.params[*param].type == ParamType::integer) {
                    result.index = value().read(json, reading);
                } else {
                    result.name = *name;
                    result.index = {};
                }
            }};
}

Syntax<Playback> playback() {
    return record<Playback>(
        "animation", {
                         key("name", &Playback::name, choice("animation name", animation_name()),
                             "Its name or index in the glTF file, or an int param. By default the first."),
                         key("time", &Playback::time, value(), "The seconds to show, which loop. By default time."),
                     });
}

void finish_camera(Camera& camera, Reading&) {
    for (const std::string_view key : {"target", "up", "fov", "ortho_height", "aspect"}) {
        if (!camera.cube || !camera.has(key)) continue;
        throw Failure(
            code::conflicting_keys, camera.place(key),
            fmt::format("a cube camera looks through the face that its pass draws to, so it has no '{}'", key),
            "give it only 'position', 'near' and 'far'");
    }
    if (camera.has("fov") && camera.ortho_height) {
        throw Failure(code::conflicting_keys, camera.place("ortho_height"),
                      "a camera has a 'fov' or an 'ortho_height', not both");
    }
}

}  // namespace

Field<Bindings> uniforms_key() {
    return key("uniforms", &Bindings::uniforms, entries(uniform_value()), "Values for the shaders' uniforms, by name.");
}

Field<Bindings> inputs_key() {
    return key("inputs", &Bindings::inputs, entries(input()), "The texture or attachment that each sampler reads.");
}

Syntax<Draw> draw() {
    const auto material = record<MaterialOverride>(
        "material", {key("when", &MaterialOverride::when, value(), "Its parts are drawn when this is not 0."),
                     uniforms_key(), inputs_key()});
    return record<Draw>(
        "draw",
        {
            key("mesh", &Draw::mesh, choice("mesh name", ref(&Graph::meshes, "mesh")), "A name in meshes.").required(),
            key("when", &Draw::when, value(), "It is drawn when this is not 0."),
            key("transform", &Draw::transform, transform(), "Where it is: this gives u_modelMatrix."),
            key("instances", Syntax<Draw>{value().schema, parse_instances}, "A name in buffers, or a count."),
            key("instanced", &Draw::instanced, value(), "False issues one draw call for each instance."),
            uniforms_key(),
            inputs_key(),
            key("materials", &Draw::materials, entries(material),
                "Uniforms and inputs for the parts of a mesh file, by material."),
            key("parts", &Draw::parts,
                word<Parts>({{"all", Parts::all}, {"opaque", Parts::opaque}, {"blended", Parts::blended}}),
                "Which parts to draw, by their materials' alpha. Blended ones are sorted from back to front."),
            key("animation", &Draw::animation, as<std::optional<Playback>>(playback()),
                "Poses the mesh by one of its glTF animations."),
        });
}

Syntax<Camera> camera() {
    return record<Camera>(
        "camera",
        {
            key("position", &Camera::position, value({3}), "Where it is. By default [0, 0, 3]."),
            key("target", &Camera::target, value({3}), "What it looks at. By default the origin."),
            key("up", &Camera::up, value({3}), "Which way is up. By default +y."),
            key("fov", &Camera::fov, value(), "Its vertical field of view, in degrees. By default 45."),
            key("ortho_height", &Camera::ortho_height, value(), "Makes it orthographic, and seeing this height."),
            key("near", &Camera::near, value(), "The distance to its near plane. By default 0.1."),
            key("far", &Camera::far, value(), "The distance to its far plane. By default 100."),
            key("aspect", &Camera::aspect, value(), "Width over height. By default that of the pass's viewport."),
            key("cube", &Camera::cube, boolean(), "It looks through the face of a cube that its pass draws to."),
            key("control", &Camera::control,
                word<CameraControl>({{"none", CameraControl::none},
                                     {"orbit", CameraControl::orbit},
                                     {"fly", CameraControl::fly},
                                     {"look", CameraControl::look}}),
                "How the viewer steers it. By default orbit for the first camera, and none for the others."),
            key("button", &Camera::button,
                word<MouseButton>({{"left", MouseButton::left}, {"right", MouseButton::right}}),
                "The mouse button that steers it."),
            key("speed", &Camera::speed, number(), "Multiplies how fast it is steered."),
        },
        finish_camera);
}

}  // namespace weft::syntax
