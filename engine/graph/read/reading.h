#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "base/spelling.h"
#include "graph/codes.h"
#include "graph/graph.h"
#include "graph/read/json.h"
#include "graph/resources.h"

namespace weft {

/// This is thrown to give up on a part whose fault has been reported already.
struct AlreadyReported {};

/// A Reading holds the state of reading one graph file.
struct Reading {
    Graph& graph;
    std::shared_ptr<const SourceFile> file;
    Resources& resources;
    Diagnostics& diagnostics;
    /// Reads a graph that this one uses. Null if that gave nothing.
    std::function<std::shared_ptr<const Graph>(const std::filesystem::path&, const Location&)> read_used;
    /// These are shaders that an importer made, by the names that passes give them.
    std::map<std::string, std::shared_ptr<const MappedText>> made_shaders;
    /// These files stand in for the meshes of their names. An empty name is the first mesh.
    std::map<std::string, std::filesystem::path> given_meshes;

    bool has_iteration = false;
    bool has_index = false;
    /// Declarations could not be read, so a name that is unknown may be one of them.
    bool lost_names = false;
    /// Counts errors, and mentions of broken declarations.
    std::size_t faults = 0;
    std::size_t reports = 0;
    /// This counts the numbers that the names of vectors have stood for so far.
    std::int64_t named_numbers = 0;

    Location at(const Json& json) const { return {file, json.offset}; }
    Location at(const Json::Member& member) const { return {file, member.offset}; }
    std::filesystem::path folder() const { return file->path().parent_path(); }

    /// Past a few hundred errors, this ends the reading of the file.
    void report(const Diagnostic& diagnostic);
    /// Runs one independent part of the work, and reports its Failure. Returns whether it was free of faults.
    bool attempt(const std::function<void()>& work);

    /// Throws for a name that is not among those of its kind.
    [[noreturn]] void fail_unknown(std::string_view kind, const std::string& name, const Location& at,
                                   std::span<const std::string> known) const;

    template <class T>
    Id<T> find(const Declarations<T>& declarations, std::string_view kind, const std::string& name,
               const Location& at) {
        const auto id = declarations.find(name);
        if (!id) fail_unknown(kind, name, at, declarations.names());
        if (declarations[*id].broken) ++faults;
        return *id;
    }

    /// Passes on what Resources returned, or gives up if that is null.
    template <class T>
    static std::shared_ptr<const T> loaded(std::shared_ptr<const T> resource) {
        if (!resource) throw AlreadyReported{};
        return resource;
    }
};

/// This is thrown by `Reading::report`, and no `attempt` catches it.
struct TooManyErrors {};

}  // namespace weft
