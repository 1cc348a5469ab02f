#include <algorithm>
#include <cstdlib>
#include <random>
#include <set>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "check/example.h"
#include "support/pixels.h"
#include "support/project.h"

namespace weft::test {
namespace {

using Json = nlohmann::ordered_json;
using Pointer = Json::json_pointer;

constexpr const char* seed_names[] = {"effects.json", "effect.json", "scene.json"};

/// A valid graph, in a copy of its folder.
struct Seed {
    TempDir folder;
    Json graph;
    std::vector<Pointer> places;

    explicit Seed(const std::string& name) {
        std::filesystem::copy(source_dir() / "tests/check/seeds", folder.path());
        graph = Json::parse(read_text(folder / name));
        add_places(Pointer());
    }

    void add_places(const Pointer& parent) {
        if (!graph[parent].is_structured()) return;
        for (const auto& child : graph[parent].items()) {
            places.push_back(parent / child.key());
            add_places(parent / child.key());
        }
    }

    /// Each key gets a line of its own.
    std::filesystem::path write(const Json& mutant) const { return folder.write("mutant.json", mutant.dump(1)); }
};

void rename_key(Json& graph, const Pointer& place, const std::string& name) {
    Json& object = graph[place.parent_pointer()];
    Json renamed = Json::object();
    for (const auto& member : object.items())
        renamed[member.key() == place.back() ? name : member.key()] = member.value();
    object = renamed;
}

/// Drops, misspells, retypes or swaps one key or value.
void mutate(Json& graph, const Seed& seed, std::mt19937& random) {
    static const Json oddities =
        Json::parse(R"([null, true, false, 0, -1, 0.5, 3, 1e30, -1e300, "", "x", "output", "0/0",
        "iteration", "frame", [], [[]], [0, 0], [1, 2, 3], ["output"], {}, {"by": "x"}])");
    const Pointer& place = seed.places[random() % seed.places.size()];
    const Pointer& other = seed.places[random() % seed.places.size()];
    if (!graph.contains(place)) return;
    Json& parent = graph[place.parent_pointer()];
    Json& value = graph[place];
    switch (random() % 6) {
        case 0:
            if (parent.is_object()) {
                parent.erase(place.back());
            } else {
                parent.erase(std::stoul(place.back()));
            }
            break;
        case 1:
            if (parent.is_object()) rename_key(graph, place, other.back());
            if (parent.is_array()) std::swap(value, parent[random() % parent.size()]);
            break;
        case 2:
            if (value.is_string()) value = value.get<std::string>() + 'q';
            if (value.is_object()) value[other.back()] = seed.graph[other];
            break;
        case 3: value = oddities[random() % oddities.size()]; break;
        default:
            // A value of the same kind often gives another valid graph.
            for (int tries = 0; tries < 200; ++tries) {
                const Pointer& donor = seed.places[random() % seed.places.size()];
                if (donor == place || (donor.back() != place.back() && tries < 150)) continue;
                value = seed.graph[donor];
                if (tries < 150 || value.type() == seed.graph[place].type()) break;
            }
    }
}

bool has_code(const std::vector<Diagnostic>& diagnostics, std::string_view code) {
    return std::ranges::count(diagnostics, code, &Diagnostic::code) > 0;
}

/// Whether a key declares a name, so that any spelling of it is right.
bool declares_name(const Pointer& place) {
    static const std::set<std::string> tables{"params", "let",     "textures", "attachments",
                                              "meshes", "buffers", "objects",  "cameras"};
    const Pointer parent = place.parent_pointer();
    if (parent.empty()) return false;
    if (parent.parent_pointer().empty()) return tables.contains(parent.back());
    return parent.back() == "defines" || (parent.back() == "attributes" && !place.to_string().starts_with("/passes"));
}

TEST_CASE("a misspelt key is one error, at its own line") {
    for (const std::string name : seed_names) {
        const Seed seed(name);
        const std::string unchanged = printed(check_file(seed.write(seed.graph)));
        REQUIRE(unchanged == "");
        std::set<std::string> tried;
        for (const Pointer& place : seed.places) {
            if (!seed.graph[place.parent_pointer()].is_object() || declares_name(place)) continue;
            if (!tried.insert(place.back()).second && !std::getenv("WEFT_MUTATIONS")) continue;
            const std::string misspelt = place.back() + 'q';
            Json mutant = seed.graph;
            rename_key(mutant, place, misspelt);
            const std::vector<Diagnostic> found = check_file(seed.write(mutant));
            const bool exact =
                found.size() == 1 && found[0].source_line.find('"' + misspelt + "\":") != std::string::npos;
            CHECK_MESSAGE(exact, name, place.to_string(), " gives:\n", printed(found));
        }
    }
}

// WEFT_MUTATIONS=5000 runs it for longer.
TEST_CASE("a mutated graph is refused with a reason, or else renders") {
    const char* wanted = std::getenv("WEFT_MUTATIONS");
    const int count = wanted ? std::stoi(wanted) : 50;
    const auto picture = std::make_shared<const Image>(make_image({2, 2}, [](int, int) { return Color{1, 0, 0, 1}; }));
    int rendered = 0;
    for (const std::string name : seed_names) {
        const Seed seed(name);
        for (int number = 0; number < count; ++number) {
            std::mt19937 random(number);
            Json mutant = seed.graph;
            for (int i = 0; i <= number % 4 / 3; ++i) mutate(mutant, seed, random);
            const std::string change = Json::diff(seed.graph, mutant).dump();
            INFO(name, " with ", change);
            const std::filesystem::path file = seed.write(mutant);
            const std::vector<Diagnostic> found = check_file(file);
            CHECK_MESSAGE(!has_code(found, "internal"), printed(found));
            CHECK_MESSAGE(std::ranges::count(found, 0, &Diagnostic::line) == 0, "has no place: ", printed(found));
            if (has_errors(found)) continue;
            Settings settings;
            settings.optimize = number % 2 == 0;
            const Json textures = mutant.value("textures", Json::object());
            for (const auto& texture : textures.items()) settings.inputs.push_back({texture.key(), picture});
            CHECK_NOTHROW(render_file(file, settings));
            ++rendered;
        }
    }
    CHECK(rendered > count / 2);
}

}  // namespace
}  // namespace weft::test
