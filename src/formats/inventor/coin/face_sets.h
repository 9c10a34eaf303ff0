// Coin cuts a well-formed IndexedFaceSet into triangles rightly, but not some other shapes. These
// functions turn those into one.
#pragma once

#include "formats/inventor/coin/values.h"

namespace nr::coin {

/// Ends the last face, and pads each that has too few corners, after which Coin would stop.
void tidy_faces(SoNode& shape);

/// Returns a new face set for an ElevationGrid or an Extrusion, whose colours and texture
/// coordinates Coin loses, and any other shape as it is.
SoNode& as_face_set(SoNode& shape);

}  // namespace nr::coin
