#include "optimize/lift/lift.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "optimize/lift/obstacles.h"

namespace weft::ir {
namespace {

/// A driver spends this much on a round of a loop beyond its body.
constexpr double cost_of_round = 12;

constexpr std::array texcoord_planes{Plane{0, 1, 0}, Plane{0, 0, 1}};

/// Spells how GLSL picks one scalar of a variable.
std::string component_of(const std::string& name, const GlslType& type, int index) {
    std::string text = name;
    if (type.array_length > 0) text += fmt::format("[{}]", index / (type.rows * type.columns));
    if (type.columns > 1) text += fmt::format("[{}]", index / type.rows % type.columns);
    if (type.rows > 1) text += fmt::format(".{}", "xyzw"[index % type.rows]);
    return text;
}

class Lifter {
public:
    explicit Lifter(LiftRequest request) : request_(std::move(request)), shader_(request_.shader.shader()) {
        lifted_.kernel.code = Code(is_verbatim(), request_.lifting != Lifting::verbatim);
        lifted_.kernel.raster = request_.raster;
        for (const TextureFacts& facts : request_.environment.textures) lifted_.kernel.textures.push_back(facts.layout);
        const auto mipmapped = [](const TextureFacts& facts) { return facts.sampling.filter == Filter::mipmap; };
        // For derivatives the shader also runs just outside the viewport.
        if (request_.shader.has_derivatives() || std::ranges::any_of(request_.environment.textures, mipmapped)) {
            margin_ = 1.5;
        }
    }

    Lifted run() {
        request_.environment.supply = [this](const Port& port) { return supply(port); };
        const Evaluation evaluation = evaluate(request_.shader, request_.environment, code());
        collect_outputs(evaluation);
        lifted_.pruned_floats = is_verbatim() && prune_branches(lifted_.kernel);
        if (may_use_unset_value(lifted_.kernel)) throw Unsupported("it may read a variable before setting it");
        lifted_.unrolled_any = evaluation.unrolled_any;
        lifted_.effort = evaluation.effort;
        lifted_.rounds_unrolled = evaluation.rounds_unrolled;
        lifted_.work_skipped = static_cast<double>(evaluation.skipped);
        lifted_.saving = code().folded_cost() + lifted_.work_skipped +
                         cost_of_round * static_cast<double>(evaluation.rounds_unrolled);
        lifted_.textures_used = evaluation.textures_used;
        lifted_.indexes_array = evaluation.indexes_array;
        // Without the uniforms' values, every index and every branch would be in doubt.
        if (!is_verbatim()) lifted_.obstacle = evaluation.obstacle;
        if (lifted_.obstacle.empty()) lifted_.obstacle = obstacle_to_writing(lifted_.kernel, request_.shader);
        if (lifted_.obstacle.empty() && is_verbatim()) lifted_.obstacle = obstacle_to_same_bits(lifted_.kernel);
        if (request_.planes) use_texcoord_if_enough();
        return std::move(lifted_);
    }

private:
    Code& code() { return lifted_.kernel.code; }
    bool is_verbatim() const { return request_.lifting != Lifting::specialised; }

    Refs supply(const Port& port) {
        if (port.is_input) return port.type ? supply_input(port.name, *port.type) : Refs{};
        const auto& samplers = request_.call.samplers;
        const auto sampler = std::ranges::find(samplers, port.name, &SamplerBinding::driver_name);
        if (sampler != samplers.end())
            return {code().leaf(Op::texture, ScalarType::float32, sampler - samplers.begin(), {})};
        Refs scalars = uniform_of(code(), request_.call, port);
        const auto is_it_unused = [&](const ShaderVariable& variable) {
            return !variable.used && variable.driver_name == port.name;
        };
        if (scalars.empty() && std::ranges::none_of(shader_.uniforms, is_it_unused) &&
            std::ranges::none_of(shader_.samplers, is_it_unused)) {
            throw Unsupported(fmt::format("it reads {}", port.name));
        }
        return scalars;
    }

    Refs supply_input(const std::string& name, const GlslType& type) {
        const auto found = std::ranges::find(shader_.inputs, name, &Varying::driver_name);
        const auto varying = found == shader_.inputs.end() ? std::nullopt : std::optional(*found);
        if (!varying && name != "gl_FragCoord" && name != "gl_FrontFacing" && name != "gl_PointCoord") {
            throw Unsupported(fmt::format("it reads {}", name));
        }
        if (type.scalar == ScalarType::float64) throw Unsupported("it has a type that is not 32 bits wide");
        Refs scalars;
        for (int i = 0; i < type.components(); ++i) {
            if (name == "gl_FragCoord" && i < 2) {
                const Extent size =
                    request_.raster.free_size ? Extent{limits::side, limits::side} : request_.raster.target;
                const int side = i == 0 ? size.width : size.height;
                const double edge = margin_ > 0 ? -1.5 : 0.5;
                scalars.push_back(code().leaf(Op::frag_coord, type.scalar, i, Range::between(edge, side - edge)));
            } else {
                Input input{component_of(name, type, i), varying};
                if (const Plane* plane = varying ? plane_of(*varying, i) : nullptr) input.plane = *plane;
                scalars.push_back(add_input(std::move(input), type.scalar));
            }
        }
        return scalars;
    }

    const Plane* plane_of(const Varying& input, std::size_t component) const {
        if (!request_.planes || input.interpolation == Interpolation::flat) return nullptr;
        const std::vector<Varying>& outputs = request_.call.program.front()->outputs;
        const auto output = input.location ? std::ranges::find(outputs, input.location, &Varying::location)
                                           : std::ranges::find(outputs, input.driver_name, &Varying::driver_name);
        if (output == outputs.end() || output->location != input.location) return nullptr;
        const auto found = request_.planes->find(output->driver_name);
        if (found == request_.planes->end() || component >= found->second.size()) return nullptr;
        const std::optional<Plane>& plane = found->second[component];
        return plane ? &*plane : nullptr;
    }

    Ref add_input(Input input, ScalarType type) {
        const std::optional<Plane> plane = input.plane;
        if (plane && plane->along_x == 0 && plane->along_y == 0) return code().uniform({plane->at_origin}, type);
        lifted_.kernel.inputs.push_back(std::move(input));
        return code().leaf(Op::input, type, lifted_.kernel.inputs.size() - 1,
                           plane ? range_over_viewport(*plane) : Range::of_type(type));
    }

    Range range_over_viewport(const Plane& plane) const {
        const auto viewport = request_.raster.free_size ? std::nullopt : request_.raster.viewport;
        const auto sides = viewport.value_or(std::array{0.0, 0.0, 1.0, 1.0});
        const double inset = viewport ? margin_ : std::max(margin_, 0.0);
        const double reach =
            std::abs(plane.along_x) * (0.5 + inset / sides[2]) + std::abs(plane.along_y) * (0.5 + inset / sides[3]);
        const double middle = plane.at_origin + (plane.along_x + plane.along_y) / 2;
        return Range::between(middle - reach, middle + reach);
    }

    void collect_outputs(const Evaluation& evaluation) {
        const Ref unset = code().undefined(ScalarType::float32);
        Results& results = lifted_.kernel.results;
        results = {std::vector<Color>(request_.color_count, {unset, unset, unset, unset}), evaluation.discarded};
        for (const auto& [name, scalars] : evaluation.outputs) {
            const auto output = std::ranges::find(shader_.outputs, name, &Varying::driver_name);
            if (output == shader_.outputs.end()) throw Unsupported(fmt::format("it writes {}", name));
            if (output->type.scalar != ScalarType::float32) throw Unsupported("it has an output that is not of floats");
            const auto width = static_cast<std::size_t>(output->type.rows);
            for (std::size_t i = 0; i < scalars.size(); ++i) {
                const std::size_t location = output->location.value_or(0) + i / width;
                if (location < results.colors.size()) results.colors[location].at(i % width) = scalars[i];
            }
        }
    }

    /// Finds `v_texcoord`, whatever an author calls it and however their vertex shader makes it.
    void use_texcoord_if_enough() {
        Kernel& kernel = lifted_.kernel;
        const auto axis_of = [&](const Node& input) -> std::size_t {
            return std::ranges::find(texcoord_planes, kernel.inputs[input.index].plane.value_or(Plane{})) -
                   texcoord_planes.begin();
        };
        lifted_.plain_triangle = std::ranges::all_of(live_nodes(kernel), [&](Ref ref) {
            return code()[ref].op != Op::input || axis_of(code()[ref]) < texcoord_planes.size();
        });
        if (!lifted_.plain_triangle) return;
        rebuild(kernel, [&](Code& fresh, const Node& node, const Refs&) -> std::optional<Ref> {
            if (node.op != Op::input) return std::nullopt;
            return fresh.leaf(Op::texcoord, node.type, axis_of(node), node.range);
        });
        kernel.inputs.clear();
    }

    LiftRequest request_;
    const Shader& shader_;
    /// An input can lie this many pixels past the viewport's edge. Centres are half a pixel inside, less rounding.
    double margin_ = -0.25;
    Lifted lifted_;
};

}  // namespace

Refs uniform_of(Code& code, const DrawCall& call, const Port& port) {
    const auto binding = std::ranges::find(call.uniforms, port.name, &UniformBinding::driver_name);
    if (binding == call.uniforms.end() || !port.type) return {};
    const ScalarType type = port.type->scalar;
    if (type == ScalarType::float64) throw Unsupported("it has a type that is not 32 bits wide");
    Refs scalars;
    scalars.reserve(binding->value.size());
    for (Scalar scalar : binding->value) {
        // The executor saturates an integer that does not fit, where shader arithmetic would wrap it.
        const Range fits = Range::of_type(type);
        if (binding->type.scalar == ScalarType::boolean) {
            scalar.value = scalar.value != 0 ? 1 : 0;
        } else if (type != ScalarType::float32) {
            scalar.value = std::isnan(scalar.value) ? 0 : std::clamp(scalar.value, fits.low, fits.high);
        }
        // A block's booleans are unsigned integers in SPIR-V.
        const Ref given = code.uniform(scalar, binding->type.scalar);
        scalars.push_back(binding->type.scalar == type ? given : code.make(Op::convert, type, {given}));
    }
    return scalars;
}

Lifted lift(LiftRequest request) { return Lifter(std::move(request)).run(); }

}  // namespace weft::ir
