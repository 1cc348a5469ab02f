#include <cstdint>
#include <cstdlib>

#include "shader/compile.h"
#include "support/temp_dir.h"

/// The input is a shader, whose length picks its stage. It must compile, or else give an error.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace weft;
    static const test::TempDir folder;
    const auto file = std::make_shared<const SourceFile>(folder / "shader.glsl", std::string(data, data + size));
    const ShaderSource source{static_cast<Stage>(size % 5), MappedText(file), folder.path(), {{"TAPS", "4"}}};
    FileReader files;
    Diagnostics diagnostics;
    try {
        if ((compile_shader(source, files, diagnostics) == nullptr) != diagnostics.has_errors()) std::abort();
    } catch (const Failure&) {
    }
    return 0;
}
