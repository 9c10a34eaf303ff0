// Shapes, lights and cameras. Each becomes a Node. The fields and their defaults are those of the
// scene language.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "nestray/values.h"

namespace nestray {

struct Sphere {
  Vec3 center{};
  double radius = 1;
};

struct Box {
  Vec3 min{-0.5, -0.5, -0.5};
  Vec3 max{0.5, 0.5, 0.5};
  double round = 0;  ///< The radius of its edges.
};

struct Cylinder {
  Vec3 base{};
  Vec3 top{0, 1, 0};
  double radius = 1;
  bool caps = true;
};

struct Cone {
  Vec3 base{};
  Vec3 top{0, 1, 0};
  double radius = 1;  ///< At the base.
  double top_radius = 0;
  bool caps = true;
};

struct Capsule {
  Vec3 base{};
  Vec3 top{0, 1, 0};
  double radius = 1;
};

struct Disk {
  Vec3 center{};
  Vec3 normal{0, 1, 0};
  double radius = 1;
};

/// When it faces along y, its width spans x and its height z.
struct Rectangle {
  Vec3 center{};
  Vec3 normal{0, 1, 0};
  double width = 1;
  double height = 1;
};

/// Around the y axis.
struct Torus {
  Vec3 center{};
  double major = 1;
  double minor = 0.25;
};

struct Plane {
  Vec3 normal{0, 1, 0};
  double offset = 0;  ///< From the origin, along the normal.
};

/// Anticlockwise from the front.
struct Triangle {
  Vec3 vertex0{};
  Vec3 vertex1{};
  Vec3 vertex2{};
};

struct Mesh {
  std::vector<Vec3> vertices{};
  std::vector<std::array<std::uint32_t, 3>> triangles{};  ///< Indices, from 0.
  bool smooth = false;
};

/// An outline in the xy plane, drawn out from z = 0 to `depth`. Points are x and y, in either
/// order.
struct Extrude {
  std::vector<std::array<double, 2>> outline{};
  std::vector<std::vector<std::array<double, 2>>> holes{};
  double depth = 1;
};

enum class Align { Left, Center, Right };

/// One line of letters, which stands on y = 0 and faces +z.
struct Text {
  std::string text{};  ///< In UTF-8.
  double height = 1;   ///< That of a capital.
  double depth = 0.1;
  Align align = Align::Left;
  std::filesystem::path font{};  ///< By default DejaVu Sans.
};

/// A tube with round corners and ends.
struct Polyline {
  std::vector<Vec3> controls{};
  double radius = 0.02;
};

/// A Wavefront OBJ file, with its own materials.
struct MeshFile {
  std::filesystem::path path{};
  std::optional<bool> smooth{};  ///< By default, where the file has normals.
};

struct DirectionalLight {
  Vec3 direction{0, -1, 0};  ///< The way that the light travels.
  Color color{1, 1, 1};
  double spread = 0;  ///< The full angle of its disc, which softens its shadows.
};

struct PointLight {
  Vec3 position{};
  Color color{1, 1, 1};
  Vec3 attenuation{1, 0, 0};  ///< At the distance d, it is divided by x + y d + z d^2.
  double radius = 0;          ///< This softens its shadows, and leaves its strength alone.
};

struct SpotLight {
  Vec3 position{};
  Vec3 direction{0, -1, 0};
  Color color{1, 1, 1};
  Vec3 attenuation{1, 0, 0};
  double angle = 45;      ///< The full cone.
  double softness = 0.2;  ///< The share of the cone that fades.
  double radius = 0;
};

/// A rectangle that shines one way. When that is along y, its width spans x and its height z.
struct AreaLight {
  Vec3 center{};
  Vec3 direction{0, -1, 0};
  double width = 1;
  double height = 1;
  Color color{1, 1, 1};  ///< Its radiance, which is what the camera sees on it.
};

struct PerspectiveCamera {
  Vec3 center{};
  Vec3 look_at{0, 0, -1};
  std::optional<Vec3> up{};  ///< By default +y, or when looking along y, the far side of the floor.
  double angle = 40;         ///< Across the picture's longer side.
  double aperture = 0;       ///< The lens's diameter.
  std::optional<double> focus{};  ///< The distance that is sharp; by default that of `look_at`.
};

struct OrthographicCamera {
  Vec3 center{};
  Vec3 look_at{0, 0, -1};
  std::optional<Vec3> up{};
  double size = 5;  ///< Across the picture's longer side.
};

struct Background {
  std::optional<Color> color{};
  std::optional<Color> ambient_light{};
  std::optional<Color> horizon{};  ///< If any, `color` is the colour straight up.
  std::filesystem::path map{};     ///< If any, this latitude-longitude picture hides the colours.
  double strength = 1;             ///< This multiplies the map.
};

using Leaf =
    std::variant<Sphere, Box, Cylinder, Cone, Capsule, Disk, Torus, Plane, Triangle, Mesh, MeshFile,
                 DirectionalLight, PointLight, SpotLight, PerspectiveCamera, OrthographicCamera,
                 Background, Rectangle, AreaLight, Extrude, Text, Polyline>;

}  // namespace nestray
