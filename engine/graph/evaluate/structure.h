#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graph/program.h"
#include "graph/textures.h"
#include "graph/values/scope.h"

namespace weft {

/// One level of one attachment, or a stored buffer: the unit that is versioned.
struct Surface {
    Id<Attachment> attachment;
    int level = 0;
    ImageLayout layout;
    /// If it is a buffer, the rest mean nothing.
    std::optional<Id<Buffer>> buffer;
};

struct Action;
struct Structure;

/// What an input that names an attachment sees, or what a pass sees of a buffer.
struct Read {
    const Input* input = nullptr;  ///< Null for a buffer.
    Id<Surface> surface;
    Location at;
    /// The action whose result it sees. With none, it sees the previous frame, or else how this frame starts.
    std::optional<Id<Action>> writer;
    bool from_previous_frame = false;
};

/// One pass or use, in one iteration of the groups around it.
struct Action {
    const Pass* pass = nullptr;
    const Use* use = nullptr;
    bool on = true;
    std::optional<int> iteration;
    /// Tells it from the other actions of its graph, and stays the same when other parts change: "blur#2[0][3]".
    std::string key;

    std::optional<Program> program;  ///< A pass's, unless its shaders failed.
    /// A pass's `color`, then its `depth_stencil`; a compute pass's `images`, then its `storage`, but for the
    /// `readonly`; a use's `color`, then its `outputs`. Empty if they are unknown.
    std::vector<Id<Surface>> writes;
    std::vector<Read> reads;
    std::shared_ptr<const Structure> used;  ///< A use's graph, if it was expanded.
};

/// What messages and plans call it: its `name`, or else that of its shader's or its graph's file.
std::string action_name(const Action& action, const Scope& scope);

/// A buffer that some pass names in `storage`.
struct StoredBuffer {
    Id<Surface> surface;
    /// That of its attributes or, if it has none, of the first block that it is given to.
    std::optional<BlockLayout> layout;
};

/// A graph evaluated for one set of sizes and switches: its groups expanded, and who reads which write.
struct Structure {
    std::shared_ptr<const Graph> graph;
    Scope scope;
    Extent base_size;
    Format base_format = Format::rgba8;
    IdVector<TextureContents, Texture> textures;
    IdVector<Surface> surfaces;     ///< Level 0 of each attachment has the attachment's index.
    IdVector<Action> actions;       ///< In listed order.
    std::vector<Id<Action>> order;  ///< In an order that can run, as near to the listed one as may be.
    IdVector<std::optional<StoredBuffer>, Buffer> buffers;

    const Writable& declaration_of(Id<Surface> surface) const;
    /// If the graph is one of the library's effects and a texture is a cut-out, returns that picture's kind of alpha.
    std::optional<Alpha> library_cut_out() const;
};

struct StructureRequest {
    std::shared_ptr<const Graph> graph;
    IdVector<Scalars, Param> params;
    IdVector<TextureContents, Texture> textures;
    std::optional<Extent> size;
    /// Also expand uses that are switched off, to check them.
    bool expand_all = false;
};

/// Reports cycles, reads of what nothing writes, targets that do not match, and limits. It takes broken graphs, and
/// goes on after an error where it can; past a limit it throws a Failure.
Structure evaluate_structure(const StructureRequest& request, Formulas& formulas, Resources& resources,
                             Diagnostics& diagnostics);

}  // namespace weft
