#include <cstdint>
#include <string_view>

#include "fuzz/planning.h"
#include "support/temp_dir.h"

namespace {

/// The shader runs three times, so that it can be fused, blended and stored as half floats. Its uniforms keep their
/// initial values, and `u_time` is live.
constexpr std::string_view graph = R"({"version": 1, "size": [97, 61],
"attachments": {"a": {"clear": [0.2, 0.4, 0.6, 0.8]}, "b": {"format": "rgba16f"}},
"passes": [
  {"fragment": "shader.frag", "inputs": {"source": "a"}, "color": "a", "blend": "alpha"},
  {"fragment": "shader.frag", "inputs": {"source": "a"}, "color": "b"},
  {"fragment": "shader.frag", "inputs": {"source": "b"}}]})";

}  // namespace

/// The input is a fragment shader that declares the sampler `source`.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const weft::test::TempDir folder;
    folder.write("shader.frag", {reinterpret_cast<const char*>(data), size});
    weft::test::load_and_plan(folder.write("graph.json", graph), {});
    return 0;
}
