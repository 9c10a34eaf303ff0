#pragma once

#include <cstdint>

namespace nr {

/// What a statement is. Synonyms share a value; grammar.cpp has the spellings.
enum class Keyword : std::uint8_t {
  // The graph.
  Group,
  Transform,
  Lights,
  Node,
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
  MaterialComponent,
  Track,
  Joint,
  Reach,
  Skeleton,
  Clip,
  Bone,
  Skipped,  ///< An unknown word under --lenient.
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
  Model,
  RevSurface,
  BezierCurve,
  BsplineCurve,
  ObjectComponent,
  Grid,
  // Lights and cameras.
  DirectionalLight,
  PointLight,
  LightComponent,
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
  Keyframes,
  LookAt,
  // The fields of a Joint.
  Axis,
  Slide,
  JointAngle,
  JointOffset,
  Limits,
  // Fields.
  AmbientLight,
  Amplitude,
  Angle,
  Animation,
  At,
  Attenuation,
  Base,
  Blend,
  Caps,
  CastShadows,
  Center,
  Color,
  Controls,
  CubeMap,
  DiffuseColor,
  Direction,
  Effector,
  EmissiveColor,
  Exponent,
  Falloff,
  File,
  Fps,
  Frames,
  Frequency,
  From,
  Height,
  Ignored,  ///< A course has it, and it changes nothing.
  Index,
  IndexOfRefraction,
  Interpolation,
  Key,
  Loop,
  Major,
  Max,
  Min,
  Minor,
  NormalField,
  NumCells,
  ObjFile,
  Octaves,
  Offset,
  Orientation,
  Pole,
  Position,
  Radius,
  RasterizeSphere,
  ReflectiveColor,
  Rotation,
  Setting,  ///< Any field of a Settings block.
  Size,
  Smooth,
  Softness,
  SpecularColor,
  Target,
  Texture,
  To,
  Top,
  TopRadius,
  TransparentColor,
  Type,
  Up,
  UseMaterials,
  Vertex0,
  Vertex1,
  Vertex2,
  Width,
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

constexpr bool is_joint_field(Keyword keyword) {
  return keyword >= Keyword::Axis && keyword <= Keyword::Limits;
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
