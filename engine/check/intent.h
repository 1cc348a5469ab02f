#pragma once

#include <map>
#include <set>

#include "graph/evaluate/structure.h"

/// These are the rules of `check_intent`. A correct graph gets no warning, so each keeps quiet where it cannot be sure.
namespace weft::rules {

/// Switches finds what `when` and `repeat` can do to each pass and use of a graph, for any values of its params.
class Switches {
public:
    explicit Switches(const Graph& graph);

    /// Returns whether no `when` or `repeat` can switch the action off.
    bool always_runs(const Action& action) const;
    /// Returns whether the action is in a group whose `repeat` is an expression, so that later passes of the group may
    /// come before it.
    bool may_loop(const Action& action) const;
    /// Returns whether some `when` or `repeat` depends on the clock or the mouse.
    bool change_by_themselves() const { return time_varying_; }

private:
    void add(const std::vector<Item>& items, bool conditional, bool looping);
    bool is_time_varying(const Value& value) const;

    std::set<const Declaration*> conditional_;
    std::set<const Declaration*> looping_;
    std::vector<bool> time_varying_lets_;
    bool time_varying_ = false;
};

/// A CheckedGraph is a graph that the rules look at, as it was evaluated where it is first used.
struct CheckedGraph {
    const Structure& structure;
    const Graph& graph;
    Switches switches;
    bool is_root = true;
    /// It declares a camera, or has its caller's.
    bool has_camera = false;
    /// These are the attachments that its callers take, beside `output`; of the root, the one that is saved in its
    /// place.
    std::set<Id<Attachment>> exported;
};

/// Warns of results that nothing sees, and clears and histories that make no difference.
void check_flow(const CheckedGraph& checked, Diagnostics& diagnostics);
/// Warns of depth and stencil state that cannot do what it seems meant to.
void check_depth_use(const CheckedGraph& checked, Diagnostics& diagnostics);
/// Warns of draws that cannot look as they seem meant to. It takes a pass that is on.
void check_scene(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics);
/// Warns of a viewport that is given in pixels. It takes a pass that is on.
void check_viewport(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics);
/// Warns of colours whose channels run from 0 to 255.
void check_color_scales(const CheckedGraph& checked, Diagnostics& diagnostics);
/// Warns of `textureLod` on an image that has no levels. It takes a pass that is on.
void check_lod_reads(const CheckedGraph& checked, const PassAction& action, Diagnostics& diagnostics);
/// Warns of tone mapping whose source cannot hold light above 1.
void check_tone_mapping(const CheckedGraph& checked, Diagnostics& diagnostics);
/// Warns of params that do nothing, or more than was meant.
void check_param_use(const Graph& graph, Resources& resources, Diagnostics& diagnostics);

}  // namespace weft::rules
