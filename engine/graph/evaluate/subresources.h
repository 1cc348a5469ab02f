#pragma once

#include <set>

#include "graph/evaluate/structure.h"

namespace weft {

/// An InputReach says how much of an attachment a shader can see through an input, besides level 0 of the resolved
/// image.
struct InputReach {
    bool levels = false;
    bool samples = false;
    bool mipmapped = false;  ///< Its filter is `mipmap`.
};

/// Returns what the stages of a program can reach through the sampler of that name.
InputReach reach_of(const Program& program, std::string_view sampler, const Input& input, const Graph& graph);

/// Makes a Structure's subresources: level 0 of each attachment and each stored buffer at once, and deeper levels when
/// they are named.
class SubresourceTable {
public:
    SubresourceTable(Structure& structure, Formulas& formulas, Diagnostics& diagnostics);

    /// Returns nothing if the attachment has no such level or layer. That is no error if the pass is off, and may find
    /// it once it is on. With no `layer`, it returns the level's first.
    std::optional<Id<Subresource>> find(Id<Attachment> attachment, const Value& level, const Value& layer,
                                        const Action& action);

    /// Returns all the layers of a level that the attachment has.
    const std::vector<Id<Subresource>>& layers_of(Id<Attachment> attachment, int level);

    /// Notes what the action reads through the input.
    void add_read(Action& action, const Input& input, InputReach reach = {});

    /// Counts the work of following that many subresources through one action.
    void count_parts(std::size_t parts, const Location& at);

private:
    void add_attachment(Id<Attachment> id, Formulas& formulas);
    void add_buffer(Id<Buffer> id);
    void find_written_levels();
    int layer_count(const Attachment& attachment, const Scalars& size) const;
    std::optional<int> find_level(Id<Attachment> attachment, const Value& written, const Action& action);
    std::optional<int> find_layer(const Declaration& image, const ImageLayout& layout, const Value& written,
                                  const Action& action);

    Structure& structure_;
    const Graph& graph_;
    const Scope& scope_;
    Diagnostics& diagnostics_;
    IdVector<double, Attachment> levels_;
    /// Some pass or use may write a level of these other than the first.
    std::set<Id<Attachment>> with_written_levels_;
};

}  // namespace weft
