#include "image/cube_map.h"

#include <cmath>

#include "image/texture.h"

namespace nr {
namespace {

struct FacePlace {
  std::size_t face;
  // Both run from -1 to 1, as seen from inside the cube.
  double rightward;
  double upward;
};

FacePlace face_place_of(Vector d) {
  const double largest = magnitude(d);
  if (std::abs(d.x) == largest) {
    return {d.x > 0 ? 0U : 1U, d.z / d.x, d.y / largest};
  }
  if (std::abs(d.y) == largest) {
    return {d.y > 0 ? 2U : 3U, d.x / largest, d.z / largest};
  }
  return {d.z > 0 ? 4U : 5U, d.z > 0 ? -d.x / d.z : d.x / d.z, d.y / largest};
}

}  // namespace

Color CubeMap::toward(Vector direction) const {
  const FacePlace place = face_place_of(direction);
  const Picture& face = faces[place.face];
  return raw_lookup((place.rightward + 1) / 2, (place.upward + 1) / 2, face.width(), face.height(),
                    [&](int x, int y) { return face.light(x, y, encoding); });
}

}  // namespace nr
