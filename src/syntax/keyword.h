#pragma once

#include <cstdint>

namespace nr {

/// What a statement is. Synonyms share a value; grammar.cpp has the spellings.
enum class Keyword : std::uint8_t {
  // The graph.
  Group,
  Transform,
  Lights,
  Define,
  Instance,
  Repeat,
  If,
  Else,
  Let,
  Param,
  Include,
  Edition,
  Settings,
  Background,
  Count,
  Count2003,
  // Materials.
  Materials,
  Material,
  MaterialIndex,
  Checkerboard,
  Noise,
  Marble,
  Wood,
  // Shapes.
  Sphere,
  Box,
  Cylinder,
  Cone,
  Capsule,
  Disk,
  Torus,
  Plane,
  Triangle,
  TriangleMesh,
  Grid,
  // Lights and cameras.
  DirectionalLight,
  PointLight,
  SpotLight,
  PerspectiveCamera,
  OrthographicCamera,
  // Steps.
  Translate,
  Scale,
  UniformScale,
  XRotate,
  YRotate,
  ZRotate,
  Rotate,
  Quaternion,
  Matrix,
  Matrix4f,
  LookAt,
  // Fields.
  AmbientLight,
  Amplitude,
  Angle,
  Attenuation,
  Base,
  Bounces,
  Camera,
  Caps,
  CastShadows,
  Center,
  Color,
  DiffuseColor,
  Direction,
  Duration,
  EmissiveColor,
  Encoding,
  Exponent,
  Fps,
  Frequency,
  From,
  IndexOfRefraction,
  Major,
  Max,
  Min,
  Minor,
  NormalField,
  NumCells,
  ObjFile,
  Octaves,
  Offset,
  Position,
  Radius,
  RasterizeSphere,
  ReflectiveColor,
  Samples,
  Shadows,
  Size,
  Smooth,
  Softness,
  SpecularColor,
  Texture,
  To,
  Top,
  TopRadius,
  TransparentColor,
  Up,
  UseMaterials,
  Vertex0,
  Vertex1,
  Vertex2,
  // Suites.
  Case,
  Scene,
  Reference,
  Options,
  Tolerance,
  Stray,
  // Parts of a statement, with no word of their own.
  Parameter,
  Argument,
};

constexpr bool is_step(Keyword keyword) {
  return keyword >= Keyword::Translate && keyword <= Keyword::LookAt;
}

constexpr bool is_material(Keyword keyword) {
  return keyword == Keyword::Material ||
         (keyword >= Keyword::Checkerboard && keyword <= Keyword::Wood);
}

constexpr bool is_shape(Keyword keyword) {
  return keyword >= Keyword::Sphere && keyword <= Keyword::Grid;
}

constexpr bool is_light(Keyword keyword) {
  return keyword >= Keyword::DirectionalLight && keyword <= Keyword::SpotLight;
}

constexpr bool is_camera(Keyword keyword) {
  return keyword == Keyword::PerspectiveCamera || keyword == Keyword::OrthographicCamera;
}

}  // namespace nr
