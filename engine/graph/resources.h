#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>

#include "assets/image/lut.h"
#include "assets/table/table.h"
#include "base/diagnostics.h"
#include "base/files.h"
#include "graph/passes.h"
#include "shader/compile.h"

namespace weft {

/// All that is loaded or compiled from files, each thing once, and again only when its files change.
/// Each getter reports its problems every time, at `named_at` if they have no place, and returns null after an error.
class Resources {
public:
    using Path = std::filesystem::path;

    std::shared_ptr<const SourceFile> text(const Path& path, const Location& named_at, Diagnostics& diagnostics);
    std::shared_ptr<const MappedText> shader_text(const Path& path, const Location& named_at, Diagnostics& diagnostics);
    /// What is done to an image file's pixels once they are decoded.
    struct Conversion {
        bool flip = false;
        bool to_cube_map = false;  ///< See assets/image/cube_map.h.

        std::shared_ptr<const Image> apply(std::shared_ptr<const Image> image) const;
    };
    std::shared_ptr<const Image> image(const Path& path, Conversion conversion, const Location& named_at,
                                       Diagnostics& diagnostics);
    /// A cube map from a file for each face.
    std::shared_ptr<const Image> faces(std::span<const NamedFile> faces, Diagnostics& diagnostics);
    std::shared_ptr<const Lut> lut(const Path& path, const Location& named_at, Diagnostics& diagnostics);
    std::shared_ptr<const Mesh> mesh(const Path& path, const Location& named_at, Diagnostics& diagnostics);
    std::shared_ptr<const Table> table(const Path& path, std::span<const ColumnName> columns, const Location& named_at,
                                       Diagnostics& diagnostics);
    std::shared_ptr<const Shader> shader(Stage stage, const ShaderText& text, std::vector<Define> defines,
                                         Diagnostics& diagnostics);

    /// Every file that has been asked for, found or not.
    std::vector<FileStamp> stamps() const;
    /// Forgets what is out of date, what had problems, and what nothing has asked for since the last call.
    void refresh();

private:
    struct Cached {
        std::shared_ptr<const void> value;
        std::vector<Diagnostic> diagnostics;
        std::vector<FileStamp> stamps;
        std::shared_ptr<const void> keyed_by;  ///< Kept alive, as its address is part of the key.
        bool wanted = true;
    };
    using Load = std::function<std::shared_ptr<const void>(FileReader&, Diagnostics&)>;

    template <class T>
    std::shared_ptr<const T> get(const std::string& key, const Location& named_at, Diagnostics& diagnostics,
                                 const Load& load, std::shared_ptr<const void> keyed_by = {});

    std::map<std::string, Cached> cache_;
};

}  // namespace weft
