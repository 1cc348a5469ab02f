#pragma once

#include "graph/evaluate/structure.h"

namespace weft {

/// Makes a Structure's subresources: each attachment and stored buffer at once, and deeper levels when they are named.
class SubresourceTable {
public:
    SubresourceTable(Structure& structure, Formulas& formulas, Diagnostics& diagnostics);

    /// Returns nothing if the attachment has no such level. That is no error if the pass is off, and may find it once
    /// it is on.
    std::optional<Id<Subresource>> find(Id<Attachment> attachment, const Value& written_level, const Action& action);
    /// Notes what the action reads through the input, unless that is a texture.
    void add_read(Action& action, const Input& input);

private:
    void add_attachment(Id<Attachment> id, Formulas& formulas);
    void add_buffer(Id<Buffer> id);

    Structure& structure_;
    const Graph& graph_;
    const Scope& scope_;
    Diagnostics& diagnostics_;
    IdVector<double, Attachment> levels_;
    std::map<std::pair<Id<Attachment>, int>, Id<Subresource>> deeper_levels_;
};

}  // namespace weft
