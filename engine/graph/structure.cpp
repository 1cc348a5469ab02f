#include "graph/structure.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/limits.h"
#include "graph/codes.h"
#include "graph/fit.h"
#include "graph/ordering.h"
#include "graph/params.h"
#include "graph/storage.h"

namespace weft {
namespace {

constexpr Extent default_size{1280, 720};
/// Enough for a group that is switched off to touch every level that it would.
constexpr double most_idle_iterations = 32;

/// What all the graphs of one evaluation share.
struct Evaluation {
    Formulas& formulas;
    Resources& resources;
    Diagnostics& diagnostics;
    int passes = 0;
    /// The outermost `repeat` being expanded, which is to blame if there are too many passes.
    Location outer_repeat;

    void count_pass(const Location& at) {
        if (++passes <= limits::passes) return;
        throw Failure(code::limit, outer_repeat ? outer_repeat : at,
                      fmt::format("the graph expands to more than the limit of {} passes", limits::passes));
    }
};

/// Where in the groups of a graph an item stands.
struct Position {
    bool on = true;
    std::optional<int> iteration;
    std::string iterations;  ///< Of all the groups around it: "[0][3]".
};

Structure evaluate(const StructureRequest& request, std::optional<Format> target_format, Evaluation& evaluation);

bool declares_sampler(const Program& program, std::string_view name) {
    return std::ranges::any_of(
        program, [&](const auto& shader) { return std::ranges::count(shader->samplers, name, &Sampler::name) > 0; });
}

/// Fills in the surfaces and the actions of one run of one graph.
class Expander {
public:
    Expander(Structure& structure, bool expand_all, Evaluation& evaluation)
        : structure_(structure),
          graph_(*structure.graph),
          scope_(structure.scope),
          expand_all_(expand_all),
          evaluation_(evaluation) {}

    void run() {
        for (const Id<Attachment> id : graph_.attachments.ids()) add_attachment(id);
        for (const Id<Buffer> id : graph_.buffers.ids()) add_buffer(id);
        std::map<std::string, int> namesakes;
        for_each<Use>(graph_, [&](const Use& use) {
            const std::string name = action_name({.use = &use}, scope_);
            use_keys_[&use] = fmt::format("{}#{}", name, namesakes[name]++);
        });
        expand(graph_.passes, {});
        // Only now, so that too many passes are refused before the work on any of them.
        const Location blamed = evaluation_.outer_repeat;
        for (const Id<Action> id : structure_.actions.ids()) {
            Action& action = structure_.actions[id];
            evaluation_.outer_repeat = outer_repeats_[id];
            action.pass ? describe_pass(action) : describe_use(action);
        }
        evaluation_.outer_repeat = blamed;
    }

private:
    void add_attachment(Id<Attachment> id) {
        const Attachment& attachment = graph_.attachments[id];
        const Value& written = attachment.size ? attachment.size : attachment.scale;
        const Scalars given = scope_.evaluate(written);
        const auto side = [&](Scalar number, int base) {
            if (!attachment.size) number = evaluation_.formulas.call("*", {number, {1.0 * base}});
            const double pixels = std::max(scope_.whole_number(number, written.at), 1.0);
            if (pixels <= limits::side) return static_cast<int>(pixels);
            throw Failure(code::limit, written.at,
                          fmt::format("'{}' would have a side of {} pixels, past the limit of {}", attachment.name,
                                      pixels, limits::side));
        };
        const Extent size{side(given.front(), structure_.base_size.width),
                          side(given.back(), structure_.base_size.height)};
        structure_.surfaces.add(
            {id, 0, {attachment.format.value_or(structure_.base_format), size, attachment.samples}});
        levels_.add(
            std::max(scope_.whole_number(scope_.evaluate(attachment.levels).front(), attachment.levels.at), 1.0));
    }

    void add_buffer(Id<Buffer> id) {
        const Buffer& buffer = graph_.buffers[id];
        std::optional<StoredBuffer> stored;
        if (buffer.stored) stored = {structure_.surfaces.add({.buffer = id}), declared_layout(buffer)};
        structure_.buffers.add(std::move(stored));
    }

    /// Nothing if the attachment has no such level. That is no error if the pass is off, and may find it once it is on.
    std::optional<Id<Surface>> surface(Id<Attachment> attachment, const Value& written_level, const Action& action) {
        const Scalar given = scope_.evaluate(written_level, action.iteration).front();
        if (!action.on && !std::isfinite(given.value)) return std::nullopt;
        const double level = scope_.whole_number(given, written_level.at);
        if (level == 0) return Id<Surface>{attachment.index};
        if (level < 0 || level >= std::min<double>(levels_[attachment], limits::passes)) {
            const Attachment& declared = graph_.attachments[attachment];
            if ((action.on || (is_constant(written_level) && is_constant(declared.levels))) && !declared.broken) {
                evaluation_.diagnostics.report(
                    code::no_such_level, written_level.at,
                    fmt::format("'{}' has no level {}", graph_.attachments[attachment].name, level),
                    fmt::format("its \"levels\" is {}, and they count from 0", levels_[attachment]));
            }
            return std::nullopt;
        }
        const auto [found, is_new] = deeper_surfaces_.try_emplace({attachment, static_cast<int>(level)});
        if (is_new) {
            Surface smaller = structure_.surfaces[{attachment.index}];
            smaller.level = static_cast<int>(level);
            const auto halved = [&](int side) { return std::max(side >> std::min(smaller.level, 30), 1); };
            smaller.layout.size = {halved(smaller.layout.size.width), halved(smaller.layout.size.height)};
            found->second = structure_.surfaces.add(smaller);
        }
        return found->second;
    }

    void expand(const std::vector<Item>& items, const Position& position) {
        for (const Item& item : items) {
            if (const auto* group = std::get_if<Group>(&item)) {
                expand(*group, position);
                continue;
            }
            Action action{std::get_if<Pass>(&item), std::get_if<Use>(&item), false, position.iteration};
            evaluation_.count_pass(action.pass ? action.pass->at : action.use->at);
            action.on =
                position.on && scope_.is_true(action.pass ? action.pass->when : action.use->when, position.iteration);
            if (action.use) action.key = use_keys_[action.use] + position.iterations;
            outer_repeats_.add(evaluation_.outer_repeat);
            structure_.actions.add(std::move(action));
        }
    }

    void expand(const Group& group, const Position& outer) {
        Position inner = outer;
        inner.on = outer.on && scope_.is_true(group.when, outer.iteration);
        if (!group.repeat) return expand(group.passes, inner);

        const Scalar repeat = scope_.evaluate(group.repeat, outer.iteration).front();
        const double count = inner.on || std::isfinite(repeat.value) ? scope_.whole_number(repeat, group.repeat.at) : 0;
        inner.on &= count >= 1;
        const Location blamed = evaluation_.outer_repeat;
        if (!blamed) evaluation_.outer_repeat = group.repeat.at;
        // Passes that do not run still say who reads which write, so there is always one iteration.
        for (int i = 0; i < std::max(inner.on ? count : std::min(count, most_idle_iterations), 1.0); ++i) {
            const int passes_before = evaluation_.passes;
            inner.iteration = i;
            inner.iterations = fmt::format("{}[{}]", outer.iterations, i);
            expand(group.passes, inner);
            if (evaluation_.passes == passes_before) break;  // There is no pass in it.
        }
        evaluation_.outer_repeat = blamed;
    }

    void add_read(Action& action, const Input& input) {
        const auto* attachment = std::get_if<Id<Attachment>>(&input.from);
        if (const auto found = attachment ? surface(*attachment, input.level, action) : std::nullopt) {
            action.reads.push_back({&input, *found, input.at});
        }
    }

    void add_read(Action& action, const Ref<Buffer>& buffer) {
        if (const auto& stored = structure_.buffers[buffer.id])
            action.reads.push_back({nullptr, stored->surface, buffer.at});
    }

    /// `variable` is null if the shader lacks it.
    void add_store(Action& action, Id<Surface> target, const ShaderVariable* variable, const Location& at) {
        if (action.on && variable && std::ranges::count(action.writes, target) > 0) {
            evaluation_.diagnostics.report(
                code::written_twice, at,
                fmt::format("'{}' is written under two names", structure_.declaration_of(target).name),
                "declare one 'readonly': it then sees the contents from before the pass");
        }
        action.writes.push_back(target);
    }

    /// An entry that the shader lacks counts as a write that is switched off, which leaves its target as it was.
    void describe_images(Action& action) {
        for (const auto& entry : action.pass->images) {
            const Input& input = entry.value;
            const ImageUniform* image = action.program ? find_image(*action.program, entry.name) : nullptr;
            if (image && !image->writes) {
                add_read(action, input);
            } else if (const auto* attachment = std::get_if<Id<Attachment>>(&input.from)) {
                if (const auto found = surface(*attachment, input.level, action))
                    add_store(action, *found, image, entry.at);
            }
        }
    }

    void describe_buffers(Action& action) {
        const Pass& pass = *action.pass;
        for (const auto& entry : pass.storage) {
            StoredBuffer& stored = structure_.buffers[entry.value.id].value();
            const StorageBlock* block = action.program ? find_block(*action.program, entry.name) : nullptr;
            if (block && !stored.layout) stored.layout = block->layout;
            if (block && !block->writes) {
                add_read(action, entry.value);
            } else if (pass.computes()) {
                add_store(action, stored.surface, block, entry.at);
            }
        }
        if (!pass.draws) return;
        for (const Ref<Draw>& draw : *pass.draws) {
            if (const auto* buffer = std::get_if<Ref<Buffer>>(&graph_.draws[draw.id].instances))
                add_read(action, *buffer);
        }
    }

    void describe_inputs(Action& action) {
        const auto add_reads = [&](const Bindings& bindings, bool shared) {
            for (const auto& input : bindings.inputs) {
                // An object may have inputs for the shaders of other passes, such as the shadow map that this draws.
                if (!shared || (action.program && declares_sampler(*action.program, input.name)))
                    add_read(action, input.value);
            }
        };
        add_reads(*action.pass, false);
        if (!action.pass->draws) return;
        for (const Ref<Draw>& ref : *action.pass->draws) {
            const Draw& draw = graph_.draws[ref.id];
            add_reads(draw, !draw.name.empty());
            for (const auto& material : draw.materials) add_reads(material.value, !draw.name.empty());
        }
    }

    void describe_pass(Action& action) {
        const Pass& pass = *action.pass;
        Diagnostics withheld;  // A broken pass's shaders may fail only because it is broken.
        action.program = compile_program(pass, scope_.chooser(), evaluation_.resources,
                                         pass.broken ? withheld : evaluation_.diagnostics);

        describe_inputs(action);
        if (pass.computes()) describe_images(action);
        describe_buffers(action);
        require_fitting_inputs(action, structure_, evaluation_.diagnostics);
        if (!pass.computes()) describe_targets(action);
    }

    void describe_targets(Action& action) {
        const Pass& pass = *action.pass;
        std::vector<Ref<Attachment>> targets = pass.color;
        if (pass.depth_stencil) targets.push_back(*pass.depth_stencil);
        for (const Ref<Attachment>& target : targets) {
            if (const auto found = surface(target.id, pass.level, action)) action.writes.push_back(*found);
        }
        if (action.writes.size() != targets.size() || pass.broken) return;
        for (std::size_t i = 1; i < targets.size(); ++i)
            require_alike(action.writes.front(), action.writes[i], targets[i].at);
    }

    void require_alike(Id<Surface> first, Id<Surface> other, const Location& at) {
        const auto name = [&](Id<Surface> id) { return graph_.attachments[structure_.surfaces[id].attachment].name; };
        const ImageLayout& a = structure_.surfaces[first].layout;
        const ImageLayout& b = structure_.surfaces[other].layout;
        if (a.size != b.size) {
            evaluation_.diagnostics.report(
                code::targets_differ, at,
                fmt::format("a pass's targets must have one size, but '{}' is {}x{} and '{}' is {}x{}", name(first),
                            a.size.width, a.size.height, name(other), b.size.width, b.size.height),
                "give them the same \"scale\" or \"size\"");
        }
        if (a.samples != b.samples) {
            evaluation_.diagnostics.report(
                code::targets_differ, at,
                fmt::format("a pass's targets must have one sample count, but '{}' has {} and '{}' has {}", name(first),
                            a.samples, name(other), b.samples),
                "give them the same \"samples\"");
        }
    }

    void describe_use(Action& action) {
        const Use& use = *action.use;
        for (const auto& input : use.inputs) add_read(action, input.value);
        action.writes.push_back({use.color.id.index});
        for (const Use::Output& output : use.outputs) action.writes.push_back({output.outer.id.index});
        if (use.broken || !(action.on || expand_all_)) return;

        const ImageLayout& target = structure_.surfaces[action.writes.front()].layout;
        StructureRequest request{.graph = use.graph, .size = target.size, .expand_all = expand_all_};
        for (const Param& param : use.graph->params) {
            // A use may be switched off just because its graph cannot take these values.
            const auto* given = action.on ? find_entry(use.params, param.name) : nullptr;
            request.params.add(
                given ? clamp_param(param, scope_.evaluate(given->value, action.iteration), evaluation_.formulas)
                      : constants(param.default_value));
        }
        for (const Texture& texture : use.graph->textures) {
            const auto* given = find_entry(use.inputs, texture.name);
            request.textures.add(given ? passed_contents(texture, *given, action)
                                       : load_contents(texture, evaluation_.resources, evaluation_.diagnostics));
        }
        // Its graph's passes count in its place, if there are any.
        const int others = --evaluation_.passes;
        action.used = std::make_shared<Structure>(evaluate(request, target.format, evaluation_));
        evaluation_.passes = std::max(evaluation_.passes, others + 1);
    }

    /// What a used graph's texture holds when the use gives it an input.
    TextureContents passed_contents(const Texture& texture, const Entry<Input>& given, const Action& action) {
        if (texture.cube && !require_shape(given, ImageShape::cube, "the used graph's texture is a cube map",
                                           structure_, evaluation_.diagnostics))
            return {};
        if (const auto* outer = std::get_if<Id<Texture>>(&given.value.from)) {
            TextureContents contents = structure_.textures[*outer];
            contents.image.reset();
            return contents;
        }
        const auto read = std::ranges::find(action.reads, &given.value, &Read::input);
        return read == action.reads.end() ? TextureContents{}
                                          : TextureContents{structure_.surfaces[read->surface].layout, nullptr, true};
    }

    Structure& structure_;
    const Graph& graph_;
    const Scope& scope_;
    bool expand_all_;
    Evaluation& evaluation_;
    IdVector<double, Attachment> levels_;
    IdVector<Location, Action> outer_repeats_;
    std::map<std::pair<Id<Attachment>, int>, Id<Surface>> deeper_surfaces_;
    std::map<const Use*, std::string> use_keys_;
};

Structure evaluate(const StructureRequest& request, std::optional<Format> target_format, Evaluation& evaluation) {
    const Graph& graph = *request.graph;
    std::optional<Extent> size = request.size ? request.size : graph.size;
    std::vector<Format> formats;
    if (target_format) formats.push_back(*target_format);
    for (const TextureContents& texture : request.textures) {
        if (!texture.present || texture.layout.shape != ImageShape::flat) continue;
        formats.push_back(texture.layout.format);
        if (!size) size = texture.layout.size;
    }
    const Extent base_size = size.value_or(default_size);
    Structure structure{request.graph, Scope(graph, request.params, base_size, evaluation.formulas), base_size,
                        graph.format.value_or(base_format_for(formats)), request.textures};
    Expander(structure, request.expand_all, evaluation).run();
    order_actions(structure, evaluation.diagnostics);
    return structure;
}

}  // namespace

std::string action_name(const Action& action, const Scope& scope) {
    if (action.use) return action.use->name.empty() && action.use->graph ? action.use->graph->name : action.use->name;
    if (!action.pass->name.empty()) return action.pass->name;
    for (const Stage stage : {Stage::compute, Stage::fragment, Stage::vertex}) {
        const ShaderText& shader = action.pass->shader(stage).pick(scope.chooser());
        if (!shader.file_name.empty()) return shader.file_name;
        if (shader.text) break;
    }
    return fmt::format("pass at line {}", action.pass->at.line());
}

const Writable& Structure::declaration_of(Id<Surface> surface) const {
    if (const auto buffer = surfaces[surface].buffer) return graph->buffers[*buffer];
    return graph->attachments[surfaces[surface].attachment];
}

Structure evaluate_structure(const StructureRequest& request, Formulas& formulas, Resources& resources,
                             Diagnostics& diagnostics) {
    Evaluation evaluation{formulas, resources, diagnostics};
    return evaluate(request, std::nullopt, evaluation);
}

}  // namespace weft
