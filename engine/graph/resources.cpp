#include "graph/resources.h"

#include <algorithm>

#include <fmt/format.h>

#include "assets/mesh/mesh_file.h"
#include "base/codes.h"
#include "base/limits.h"

namespace weft {

std::shared_ptr<const void> Resources::find_or_load(const std::string& key, const Location& named_at,
                                                    Diagnostics& diagnostics, const Load& load,
                                                    std::shared_ptr<const void> keyed_by) {
    auto found = cache_.find(key);
    if (found == cache_.end()) {
        Cached cached{.keyed_by = std::move(keyed_by)};
        FileReader files;
        Diagnostics own;
        report_failure(own, [&] { cached.value = load(files, own); });
        cached.diagnostics = own.list();
        cached.stamps = files.stamps();
        found = cache_.emplace(key, std::move(cached)).first;
    }
    Cached& cached = found->second;
    cached.wanted = true;
    diagnostics.add(cached.diagnostics, named_at);
    return cached.value;
}

std::shared_ptr<const SourceFile> Resources::text(const Path& path, const Location& named_at,
                                                  Diagnostics& diagnostics) {
    return get<SourceFile>("text " + path.string(), named_at, diagnostics,
                           [&](FileReader& files, Diagnostics&) { return files.text(path); });
}

std::shared_ptr<const MappedText> Resources::shader_text(const Path& path, const Location& named_at,
                                                         Diagnostics& diagnostics) {
    return get<MappedText>("glsl " + path.string(), named_at, diagnostics, [&](FileReader& files, Diagnostics&) {
        return std::make_shared<MappedText>(files.text(path));
    });
}

std::shared_ptr<const Mesh> Resources::mesh(const Path& path, const Location& named_at, Diagnostics& diagnostics) {
    return get<Mesh>("mesh " + path.string(), named_at, diagnostics, [&](FileReader& files, Diagnostics& warnings) {
        return std::make_shared<Mesh>(read_mesh(path, files, warnings));
    });
}

std::shared_ptr<const Table> Resources::table(const Path& path, std::span<const ColumnName> columns,
                                              const Location& named_at, Diagnostics& diagnostics) {
    std::string key = "table " + path.string();
    for (const ColumnName& column : columns) key += '\0' + column.text;
    return get<Table>(key, named_at, diagnostics, [&](FileReader& files, Diagnostics&) {
        return std::make_shared<Table>(read_table(path, columns, files));
    });
}

std::shared_ptr<const Shader> Resources::shader(Stage stage, const ShaderText& text, std::vector<Define> defines,
                                                Diagnostics& diagnostics) {
    std::string key = fmt::format("shader {} {}", static_cast<int>(stage), fmt::ptr(text.text.get()));
    for (const Define& define : defines) key += '\0' + define.name + '\0' + define.value;
    if (compiling_.is_limited && compiling_.tokens > limits::compiled_tokens && !cache_.contains(key)) {
        if (!compiling_.first_refused) compiling_.first_refused = text.at;
        diagnostics.report(
            code::limit, compiling_.first_refused,
            fmt::format("the graph's shaders pass the limit of {} tokens in all", limits::compiled_tokens),
            "a shader counts again for each set of defines, so make a value that varies a uniform");
        return nullptr;
    }
    const auto compile = [&](FileReader& files, Diagnostics& own) {
        return compile_shader({stage, *text.text, text.folder, std::move(defines)}, files, own, &compiling_.tokens);
    };
    return get<Shader>(key, text.at, diagnostics, compile, text.text);
}

std::vector<FileStamp> Resources::stamps() const {
    std::map<Path, FileStamp> by_path;
    for (const auto& [key, cached] : cache_) {
        if (!cached.wanted) continue;
        for (const FileStamp& stamp : cached.stamps) by_path.try_emplace(stamp.path, stamp);
    }
    std::vector<FileStamp> all;
    all.reserve(by_path.size());
    for (const auto& [path, stamp] : by_path) all.push_back(stamp);
    return all;
}

void Resources::refresh() {
    std::erase_if(cache_, [](const auto& entry) {
        const Cached& cached = entry.second;
        return !cached.wanted || !cached.diagnostics.empty() ||
               !std::ranges::all_of(cached.stamps, &FileStamp::is_current);
    });
    for (auto& [key, cached] : cache_) cached.wanted = false;
}

}  // namespace weft
