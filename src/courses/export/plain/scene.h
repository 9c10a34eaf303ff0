// A scene that holds only what one course can read, with every instance expanded.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/camera.h"
#include "scene/lights/light.h"
#include "scene/shapes/shape.h"

namespace nr {

struct PlainMesh {
  std::string path;  ///< This is as the scene will write it.
  std::size_t triangles = 0;
};

struct PlainObject {
  std::variant<Sphere, Plane, Triangle, PlainMesh> shape;
  Affine world_from_local;
  std::size_t material = 0;
};

struct PlainScene {
  Camera camera;
  PictureSize size;
  Color background;
  std::optional<std::string> cube_map;  ///< Its folder, as it is written.
  Color ambient;
  /// In the world's frame, and with no beam. Where the course has one number for how a light
  /// fades, it is the attenuation's z.
  std::vector<Light> lights;
  std::vector<std::string> materials;  ///< Each as its line of text, which tells equal ones apart.
  std::vector<PlainObject> objects;
  std::vector<std::string> flags;  ///< The course's program needs these.
};

}  // namespace nr
