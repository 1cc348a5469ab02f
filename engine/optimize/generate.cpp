#include "optimize/generate.h"

#include <algorithm>
#include <set>

#include "optimize/assemble.h"

namespace weft {
namespace {

/// A kernel that saves less than this on a pixel is no faster than the author's shader.
constexpr double least_saving = 8;
constexpr int most_shapes_of_shader = 12;
/// How many programs a plan may have only so that more numbers are literals.
constexpr std::size_t most_extra_programs = 12;
/// Within the 1,024 that OpenGL promises.
constexpr std::size_t most_uniforms = 900;

struct Use {
    const Step* step;
    DrawCall* call;
    Fragment* fragment;
    double pixels;
    std::vector<ir::Blank> blanks;
};
using Uses = std::vector<Use>;

struct ShapeCount {
    int found = 0;
    int compiled = 0;
};

Literals own_literals(const Use& use) {
    Literals literals;
    for (const ir::Blank& blank : use.blanks) {
        literals.push_back(blank.may_be_literal ? std::optional(blank.value.value) : std::nullopt);
    }
    return literals;
}

class Generator {
public:
    explicit Generator(Workspace& workspace) : workspace_(workspace), cost_(workspace.cost) {}

    void run() {
        for (Step& step : workspace_.plan.steps) {
            auto* render = std::get_if<Render>(&step.work);
            if (!render) continue;
            const double pixels = workspace_.pixels_of(*render);
            for (DrawCall& call : render->calls) {
                if (Fragment* fragment = workspace_.fragment_of(call)) collect({&step, &call, fragment, pixels});
            }
        }
        for (const auto& [shape, uses] : shapes_) {
            if (is_worth_compiling(uses)) {
                give_programs(shape, uses);
                continue;
            }
            for (const Use& use : uses) use.call->program.back() = use.fragment->written;
            workspace_.note("specialise", false, *uses[0].step,
                            "one more program would take longer to compile than it saves");
        }
    }

private:
    void collect(Use use) {
        const Fragment& fragment = *use.fragment;
        if (fragment.form == Form::written || (fragment.form == Form::either && fragment.saving < least_saving)) {
            use.call->program.back() = fragment.written;
            return;
        }
        ir::Draft draft = write_glsl(fragment.kernel);
        Uses& uses = shapes_[shape_of(workspace_, *use.call, fragment, draft)];
        if (uses.empty()) ++shapes_of_shader_[fragment.written.get()].found;
        use.blanks = std::move(draft.blanks);
        uses.push_back(std::move(use));
    }

    /// A shader's only shape is compiled in its place. If it has several, each must earn its keep.
    bool is_worth_compiling(const Uses& uses) {
        double saved = 0;
        for (const Use& use : uses) {
            if (use.fragment->form == Form::generated) return true;
            saved += cost_.seconds_saved(use.fragment->saving, use.pixels);
        }
        auto& [shapes, compiled] = shapes_of_shader_[uses[0].fragment->written.get()];
        return shapes == 1 || (saved > seconds_for_program(uses[0]) && ++compiled <= most_shapes_of_shader);
    }

    double seconds_for_program(const Use& use) const {
        return cost_.seconds_per_program() + cost_.seconds_to_compile(cost_.work(use.fragment->kernel));
    }

    /// The literals that all the uses agree on, unless it is better that each have its own.
    std::optional<Literals> shared_literals(const Uses& uses) {
        std::set<Literals> variants;
        double pixels = 0;
        for (const Use& use : uses) {
            variants.insert(own_literals(use));
            pixels += use.pixels;
        }
        Literals shared = *variants.begin();
        double differing = 0;
        for (std::size_t i = 0; i < shared.size(); ++i) {
            if (std::ranges::all_of(variants, [&](const Literals& other) { return other[i] == shared[i]; })) continue;
            shared[i].reset();
            ++differing;
        }
        const bool apart_pays = extra_programs_ + variants.size() - 1 <= most_extra_programs &&
                                cost_.seconds_saved(differing * cost_.uniform(), pixels) >
                                    static_cast<double>(variants.size() - 1) * seconds_for_program(uses[0]);
        const auto uniforms = static_cast<std::size_t>(std::ranges::count(shared, std::optional<double>()));
        if (!apart_pays && uniforms <= most_uniforms) return shared;
        extra_programs_ += variants.size() - 1;
        return std::nullopt;
    }

    void give_programs(const Shape& shape, const Uses& uses) {
        const std::optional<Literals> shared = shared_literals(uses);
        std::map<Literals, std::shared_ptr<const Shader>> shaders;
        for (const Use& use : uses) {
            const Literals literals = shared ? *shared : own_literals(use);
            std::shared_ptr<const Shader>& shader = shaders[literals];
            if (!shader) shader = assemble(shape, literals, use.call->program.back()->discards);
            rebind(*use.call, *use.fragment, use.blanks, literals);
            use.call->program.back() = shader;
        }
    }

    Workspace& workspace_;
    const CostModel& cost_;
    std::map<Shape, Uses> shapes_;
    std::map<const Shader*, ShapeCount> shapes_of_shader_;
    std::size_t extra_programs_ = 0;
};

}  // namespace

void generate(Workspace& workspace) { Generator(workspace).run(); }

}  // namespace weft
