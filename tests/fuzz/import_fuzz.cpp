#include <cstdint>
#include <string_view>

#include "fuzz/planning.h"
#include "support/temp_dir.h"

/// The input is a lone shader: ISF, a Shadertoy export or plain GLSL. Its first bytes pick the file's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const weft::test::TempDir folder;
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    const char* name = "shader.frag";
    if (text.starts_with("/*")) name = "shader.fs";
    if (text.starts_with('{') || text.starts_with('[')) name = "shader.json";
    weft::test::load_and_plan(folder.write(name, text), {.size = weft::Extent{97, 61}});
    return 0;
}
