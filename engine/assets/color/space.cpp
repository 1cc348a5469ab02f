#include "assets/color/space.h"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace weft {
namespace {

struct CodedPrimaries {
    int code;
    Primaries primaries;
};

constexpr std::array illuminant_c{0.31F, 0.316F};
constexpr CodedPrimaries coded_primaries[]{
    {1, {}},                                                                    // BT.709
    {4, {{0.67F, 0.33F}, {0.21F, 0.71F}, {0.14F, 0.08F}, illuminant_c}},        // NTSC of 1953
    {5, {{0.64F, 0.33F}, {0.29F, 0.6F}, {0.15F, 0.06F}}},                       // BT.601, 625 lines
    {6, {{0.63F, 0.34F}, {0.31F, 0.595F}, {0.155F, 0.07F}}},                    // BT.601, 525 lines
    {7, {{0.63F, 0.34F}, {0.31F, 0.595F}, {0.155F, 0.07F}}},                    // SMPTE 240
    {8, {{0.681F, 0.319F}, {0.243F, 0.692F}, {0.145F, 0.049F}, illuminant_c}},  // Film
    {9, {{0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F}}},                 // BT.2020
    {10, {{1, 0}, {0, 1}, {0, 0}, {1.0F / 3, 1.0F / 3}}},                       // XYZ
    {11, {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}, {0.314F, 0.351F}}},  // DCI-P3
    {12, {{0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F}}},                    // Display P3
    {22, {{0.63F, 0.34F}, {0.295F, 0.605F}, {0.155F, 0.077F}}},                 // EBU 3213
};

struct CodedTransfer {
    int code;
    Transfer transfer;
    float gamma = 1;
};

constexpr CodedTransfer coded_transfers[]{
    {13, Transfer::srgb},        {4, Transfer::gamma, 2.2F}, {5, Transfer::gamma, 2.8F}, {8, Transfer::gamma, 1},
    {17, Transfer::gamma, 2.6F}, {16, Transfer::pq},         {18, Transfer::hlg},
};

glm::dvec3 xyz_of(std::array<float, 2> xy) { return {xy[0], xy[1], 1.0 - xy[0] - xy[1]}; }

glm::dvec3 white_of(const Primaries& primaries) { return xyz_of(primaries.white) / double{primaries.white[1]}; }

glm::dmat3 scaling(const glm::dvec3& by) { return {by.x, 0, 0, 0, by.y, 0, 0, 0, by.z}; }

glm::dmat3 rgb_to_xyz(const Primaries& primaries) {
    const glm::dmat3 unscaled(xyz_of(primaries.red), xyz_of(primaries.green), xyz_of(primaries.blue));
    return unscaled * scaling(glm::inverse(unscaled) * white_of(primaries));
}

glm::dmat3 adaptation(const glm::dvec3& from_white, const glm::dvec3& to_white) {
    const glm::dmat3 to_cones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    return glm::inverse(to_cones) * scaling((to_cones * to_white) / (to_cones * from_white)) * to_cones;
}

}  // namespace

ColorSpace space_from_cicp(Cicp codes) {
    ColorSpace space;
    for (const auto& [code, primaries] : coded_primaries) {
        if (code == codes.primaries) space.primaries = primaries;
    }
    for (const auto& [code, transfer, gamma] : coded_transfers) {
        if (code == codes.transfer) space = {space.primaries, transfer, gamma};
    }
    return space;
}

std::optional<Cicp> cicp_of(const ColorSpace& space) {
    const auto* primaries = std::ranges::find(coded_primaries, space.primaries, &CodedPrimaries::primaries);
    const auto* transfer = std::ranges::find_if(coded_transfers, [&](const CodedTransfer& known) {
        return have_same_curve(space, {{}, known.transfer, known.gamma});
    });
    if (primaries == std::end(coded_primaries) || transfer == std::end(coded_transfers)) return std::nullopt;
    return Cicp{primaries->code, transfer->code};
}

Primaries standardised(const Primaries& primaries) {
    const auto close = [](std::array<float, 2> a, std::array<float, 2> b) {
        return std::hypot(a[0] - b[0], a[1] - b[1]) < 0.001F;
    };
    for (const auto& [code, known] : coded_primaries) {
        if (close(primaries.red, known.red) && close(primaries.green, known.green) &&
            close(primaries.blue, known.blue) && close(primaries.white, known.white)) {
            return known;
        }
    }
    const double volume = std::abs(glm::determinant(rgb_to_xyz(primaries)));
    return std::isfinite(volume) && volume > 1e-6 ? primaries : Primaries{};
}

bool has_srgb_curve(const ColorSpace& space) {
    return space.transfer == Transfer::srgb || space.transfer == Transfer::none;
}

bool have_same_curve(const ColorSpace& a, const ColorSpace& b) {
    if (has_srgb_curve(a)) return has_srgb_curve(b);
    if (a.transfer != b.transfer) return false;
    if (a.transfer == Transfer::profile) return a.icc && b.icc && *a.icc == *b.icc;
    return a.transfer != Transfer::gamma || a.gamma == b.gamma;
}

bool is_srgb(const ColorSpace& space) { return space.primaries == Primaries{} && has_srgb_curve(space); }

glm::mat3 gamut_matrix(const Primaries& from, const Primaries& to) {
    return glm::mat3(glm::inverse(rgb_to_xyz(to)) * adaptation(white_of(from), white_of(to)) * rgb_to_xyz(from));
}

Primaries primaries_from_colorants(const glm::dmat3& colorants) {
    const glm::dmat3 adapted = adaptation({0.9642, 1, 0.8249}, white_of({})) * colorants;
    const auto xy = [](const glm::dvec3& xyz) {
        const glm::vec3 shares(xyz / (xyz.x + xyz.y + xyz.z));
        return std::array{shares.x, shares.y};
    };
    return standardised({xy(adapted[0]), xy(adapted[1]), xy(adapted[2])});
}

}  // namespace weft
