#include "base/uniform_names.h"

#include <algorithm>
#include <cctype>

#include "base/spelling.h"

namespace weft {
namespace {

/// Drops a host's prefix, case and separators, so that "u_DeltaTime" and "iDeltaTime" both give "deltatime".
std::string bare_name(std::string_view name) {
    const auto ends_word = [](unsigned char letter) { return letter == '_' || std::isupper(letter) != 0; };
    const std::size_t capitals_end = std::min(name.find('_'), name.size());
    const std::size_t word_end = std::ranges::find_if(name, ends_word) - name.begin();
    for (const std::size_t end : {word_end, capitals_end}) {
        if (end < name.size() &&
            is_listed(ascii_lower(name.substr(0, end)), "u i f g gl in uni uniform osg czm unity ofx sg"))
            return plain_word(name.substr(end));
    }
    return plain_word(name.starts_with("p3d_") ? name.substr(4) : name);
}

struct MatrixWord {
    std::string_view own;
    std::string_view spellings;
};

/// These are in the order that Weft's names have them. The last says only that the thing is a matrix.
constexpr MatrixWord matrix_words[] = {
    {"Previous", "previous prev last old"},
    {"Inverse", "inverse inverted inv"},
    {"Transposed", "transposed transpose"},
    {"Model", "model world objecttoworld localtoworld m w"},
    {"View", "view worldtoview worldtocamera v"},
    {"Projection", "projection proj perspective p"},
    {"Normal", "normal n"},
    {"", "matrix mat4 mat3 mat mtx transform"},
};
constexpr std::size_t filler = std::size(matrix_words) - 1;

/// Splits text into matrix words, each used at most once.
std::optional<MatrixMeaning> split_matrix_words(std::string_view text, MatrixMeaning found) {
    if (text.empty()) return found;
    constexpr std::size_t longest = 13;
    for (std::size_t length = std::min(text.size(), longest); length > 0; --length) {
        for (std::size_t i = 0; i < std::size(matrix_words); ++i) {
            if (found[i] || !is_listed(text.substr(0, length), matrix_words[i].spellings)) continue;
            if (auto whole = split_matrix_words(text.substr(length), MatrixMeaning(found).set(i))) return whole;
        }
    }
    return std::nullopt;
}

struct KnownUniform {
    std::string_view type;
    std::string_view builtin;
    std::string_view value;
    std::string_view spellings;
};

constexpr KnownUniform known_uniforms[] = {
    {"float", "u_time", R"("time")",
     "time t globaltime elapsed elapsedtime timeelapsed seconds currenttime totaltime timer clock frametimecounter"},
    {"float", "u_delta", R"("delta")", "delta dt deltatime timedelta timestep deltaseconds"},
    {"int", "u_frame", R"("frame")", "frame framecount frameindex framenumber framecounter framenum frameid"},
    {"vec2", "u_resolution", R"("u_resolution")",
     "resolution res screensize screenresolution viewportsize viewsize windowsize rendersize outputsize canvassize "
     "screen viewport screendimensions"},
    {"vec2", "u_mouse", R"("mouse")", "mouse mousepos mouseposition cursor cursorpos pointer"},
    {"vec3", "u_camera", R"("u_camera")",
     "camera camerapos cameraposition campos eye eyepos eyeposition viewpos viewposition worldspacecamerapos"},
    {"vec2", "", R"(["1 / width", "1 / height"])", "texelsize pixelsize screenpixelsize invresolution"},
    {"float", "", R"("width / height")", "aspect aspectratio"},
    {"float", "", R"("width")", "width screenwidth viewwidth"},
    {"float", "", R"("height")", "height screenheight viewheight"},
};

}  // namespace

std::optional<MatrixMeaning> matrix_meaning(std::string_view name) {
    auto meaning = split_matrix_words(bare_name(name), {});
    return meaning && meaning->reset(filler).any() ? meaning : std::nullopt;
}

std::optional<UsualUniform> usual_uniform(std::string_view name) {
    const std::string bare = bare_name(name);
    for (const auto& [type, builtin, value, spellings] : known_uniforms) {
        if (is_listed(bare, spellings))
            return UsualUniform{std::string(type), std::string(builtin), std::string(value)};
    }
    const auto meaning = matrix_meaning(name);
    if (!meaning) return std::nullopt;
    std::string words;
    for (std::size_t i = 0; i < filler; ++i) {
        if ((*meaning)[i]) words += matrix_words[i].own;
    }
    const std::string builtin = "u_" + ascii_lower(words.substr(0, 1)) + words.substr(1) + "Matrix";
    return UsualUniform{words == "Normal" ? "mat3" : "mat4", builtin, '"' + builtin + '"'};
}

}  // namespace weft
