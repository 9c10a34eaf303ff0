// Implements the mistakes that mistakes.cpp names.
#pragma once

#include "courses/diagnose/mistakes.h"

namespace nr::mistaken {

/// How a normal leaves a shape's frame. Only the first is right.
enum class NormalRule {
  InverseTranspose,
  AsDirection,
  Transpose,  ///< Of each matrix, with no inverse.
};

Restage normals(NormalRule rule);
Restage normal_lengths();
Reread step_order();
Reread rotation_unit();
Regraph inverses();
Reread edition(const Conventions& other);

void multiply_angle(Camera& camera, double factor);
Reangle camera_angle_unit();
/// Multiplies the width that a camera sees.
Restage camera_width(double factor);
Restage camera_axes(CameraAxes axes);
/// Uses `up` as written, and does not normalise its cross product with the direction.
Restage raw_camera_axes();

/// Says which side the camera's angle spans, in a picture that is not square.
enum class Spanned { LongerSide, ShorterSide, BothSides };
Restage angle_across(Spanned sides);
/// Makes the view as much higher than wide as the picture is wider than high.
Restage inverted_aspect(bool keeps_width);

Restage light_directions();
Restage light_vectors();
Darken negative_cosines();
Restage ambient();
Restage shadows(bool are_cast);
Restage bounces();
Restage highlight(Highlight model, bool on_far_side);

Retouch row_order();
Retouch column_order();
Retouch channel_order();
Retouch wrapped_bytes();
/// `curve` must take 0 to 0, and 1 to 1.
Retouch transfer(double (*curve)(double));

}  // namespace nr::mistaken
