#include "assets/obj/mtl.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "assets/codes.h"
#include "assets/statements.h"
#include "base/spelling.h"

namespace weft::obj {
namespace {

/// Missing numbers repeat the last, as "Kd 0.5" is a grey. The forms that Weft does not use change nothing.
bool read_factors(Statements& line, std::string_view keyword, std::span<float> values) {
    std::optional<float> last;
    for (float& value : values) {
        const std::string_view word = line.word();
        if (word == "spectral" || word == "xyz" || word == "-halo") return false;
        if (!word.empty() || !last) last = to_number(word);
        if (!last) throw Failure(code::bad_mesh, line.locate(word), fmt::format("'{}' needs a number here", keyword));
        value = *last;
    }
    return true;
}

/// The most values that an option of a map takes, or 0 if the word is no option.
int option_values(std::string_view word) {
    constexpr std::string_view single[]{"-blendu", "-blendv",     "-bm",      "-boost",  "-cc",
                                        "-clamp",  "-colorspace", "-imfchan", "-texres", "-type"};
    if (word == "-o" || word == "-s" || word == "-t") return 3;
    return word == "-mm" ? 2 : static_cast<int>(std::ranges::count(single, word));
}

/// The name is all that follows the options, as it may hold spaces. An option's later numbers may be left out.
void read_map_name(Statements& line, std::string& name) {
    while (const int most = option_values(Statements(line).word())) {
        line.word();
        line.word();
        for (int i = 1; i < most && to_number(Statements(line).word()); ++i) line.word();
    }
    if (line.rest().empty()) return;
    name = line.rest();
    std::erase(name, '"');
}

void read_statement(Statements& line, const std::string& keyword, MtlDefinition& material) {
    if (keyword == "kd") read_factors(line, "Kd", material.diffuse);
    if (keyword == "ke") read_factors(line, "Ke", material.emissive);
    if (float value = 0; keyword == "d" && read_factors(line, "d", {&value, 1})) material.opacity = value;
    if (keyword == "tr") read_factors(line, "Tr", {&material.transparency, 1});
    if (keyword == "ns") read_factors(line, "Ns", {&material.shininess, 1});
    if (keyword == "pr") read_factors(line, "Pr", {&material.roughness, 1});
    if (keyword == "pm") read_factors(line, "Pm", {&material.metallic, 1});
    if (keyword == "map_kd") read_map_name(line, material.diffuse_map);
    if (keyword == "map_ke") read_map_name(line, material.emissive_map);
    if (keyword == "norm") read_map_name(line, material.normal_map);
    if (keyword == "bump" || keyword == "map_bump") read_map_name(line, material.bump_map);
}

}  // namespace

void parse_mtl(const std::shared_ptr<const SourceFile>& file, std::map<std::string, MtlDefinition>& definitions) {
    MtlDefinition* current = nullptr;
    for (Statements line(file); line.next();) {
        const std::string keyword = ascii_lower(line.keyword());
        if (keyword == "newmtl") {
            current = &(definitions[std::string(line.rest())] = {line.locate(line.rest())});
        } else if (current) {
            read_statement(line, keyword, *current);
        }
    }
}

}  // namespace weft::obj
