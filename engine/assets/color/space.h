#pragma once

#include <optional>

#include <glm/mat3x3.hpp>

#include "weft/color.h"

namespace weft {

/// Cicp holds the code points of ITU-T H.273, with which video, HEIF and PNG's cICP chunk name a colour space.
struct Cicp {
    int primaries = 2;  ///< The code 2 means "unspecified".
    int transfer = 2;
};

/// Unknown codes count as sRGB's. So do the curves of SDR video, which desktops show as they show sRGB.
ColorSpace space_from_cicp(Cicp codes);

/// Returns the codes of a space, or nothing if H.273 has none for its primaries or its curve.
std::optional<Cicp> cicp_of(const ColorSpace& space);

/// Files round their primaries. This returns the standard set that they stand for, or else the primaries themselves.
/// Primaries that span no gamut count as sRGB's.
Primaries standardised(const Primaries& primaries);

bool has_srgb_curve(const ColorSpace& space);
bool have_same_curve(const ColorSpace& a, const ColorSpace& b);
bool is_srgb(const ColorSpace& space);

/// Returns the matrix between two spaces' linear RGB. White stays white, by Bradford's chromatic adaptation.
glm::mat3 gamut_matrix(const Primaries& from, const Primaries& to);

/// Returns the D65 primaries whose colours are these columns of XYZ, which are adapted to D50 as in an ICC profile.
Primaries primaries_from_colorants(const glm::dmat3& colorants);

}  // namespace weft
