#pragma once

#include <optional>

#include "graph/values/scope.h"

/// These functions record cameras and transforms as formulas. Matrices are column-major.
namespace weft {

Scalars identity_matrix();
Scalars multiply(const Scalars& left, const Scalars& right, Formulas& formulas);
Scalars inverse(const Scalars& matrix, Formulas& formulas);
/// Returns the 3×3 matrix that carries normals as a model matrix carries positions.
Scalars normal_matrix(const Scalars& model, Formulas& formulas);
/// Leaves out the transform's parent.
Scalars model_matrix(const Transform& transform, const Scope& scope, std::optional<int> iteration);

/// A CameraView is a camera's values, evaluated.
struct CameraView {
    Scalars position;
    Scalars view;
    Scalar near;
    Scalar far;
    Scalar extent;  ///< This is the field of view in degrees, or an orthographic camera's height.
    bool orthographic = false;
    std::optional<Scalar> aspect;

    /// `steered` is its index among the frame's poses, if it has been steered. A cube camera looks through `face`.
    static CameraView of(const Camera& camera, const Scope& scope, std::optional<std::uint32_t> steered, int iteration,
                         int face);
    Scalars projection(Scalar viewport_aspect, Formulas& formulas) const;
};

}  // namespace weft
