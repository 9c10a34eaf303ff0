// What the mistakes do. mistakes.cpp gives them their names.
#pragma once

#include "inspect/mistakes.h"

namespace nr::mistaken {

Restage normals(NormalRule rule);
Reread step_order();
Reread rotation_unit();
Regraph inverses();
Reread edition(const Conventions& other);

Restage camera_angle_unit();
/// Multiplies a perspective camera's angle.
Restage camera_angle(double factor);
/// Multiplies the width that a camera sees.
Restage camera_width(double factor);
Restage camera_axes(CameraAxes axes);
/// `up` is used as written, and its cross product with the direction is not normalised.
Restage raw_camera_axes();

Restage light_directions();
Restage light_vectors();
Restage negative_cosines();
Restage ambient();
Restage shadows(bool are_cast);
Restage bounces();
Restage highlight(Highlight model, bool on_far_side);

Retouch row_order();
Retouch column_order();
Retouch channel_order();
Retouch wrapped_bytes();
/// `curve` takes 0 to 0, and 1 to 1.
Retouch transfer(double (*curve)(double));

}  // namespace nr::mistaken
