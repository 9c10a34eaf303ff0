#pragma once

#include <cstdint>

namespace nr {

/// What a statement is. Synonyms share a value; grammar.cpp has the spellings.
enum class Keyword : std::uint8_t {
  // The graph.
  Group,
  Transform,
  Lights,
  Union,
  Intersection,
  Difference,
  Node,
  Define,
  Instance,
  Children,
  Function,
  Print,
  Assert,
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
  Part,
  Skipped,  ///< An unknown word under --lenient.
  // Materials.
  Materials,
  Material,
  MaterialIndex,
  PhysicalMaterial,
  Checkerboard,
  Noise,
  Marble,
  Wood,
  // Shapes.
  FirstShape,  ///< Each of `shape_statements` has a value from here on.
  LastShape = FirstShape + 23,
  TriangleMesh,
  Model,
  RevSurface,
  BezierCurve,
  BsplineCurve,
  Polyline,
  Extrude,
  Text,
  Mesh,
  ObjectComponent,
  AreaLight,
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
  Attach,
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
  Blend,
  Characters,
  Color,
  Controls,
  CubeMap,
  Direction,
  Effector,
  Falloff,
  File,
  Font,
  Fps,
  Frames,
  Frequency,
  From,
  Height,
  Hide,
  Hole,
  Ignored,  ///< A course has it, and it changes nothing.
  Index,
  Interpolation,
  Key,
  Loop,
  Map,
  NormalTexture,
  NumCells,
  ObjFile,
  Octaves,
  Only,
  Orientation,
  Pole,
  Radius,
  RasterizeSphere,
  Replace,
  Rotation,
  RoughnessTexture,
  Setting,  ///< Any field of a Settings block.
  Size,
  Smooth,
  Target,
  Texture,
  To,
  Type,
  Up,
  UseMaterials,
  Width,
  // Fields that only --lenient reads.
  Finish,
  Weights,
  LensRadius,
  FocusDistance,
  Intensity,
  HalfAngle,
  RoundSize,
  Area,
  Corner,
  Edge,
  Vertex,
  Side,
  SecondSide,
  // Suites.
  Case,
  Scene,
  Reference,
  Options,
  Tolerance,
  Stray,
  Statistical,
  Marks,
  Suite,
  // Parts of a statement, with no word of their own.
  Parameter,
  Argument,
  Result,  ///< A Function's expression, which follows its parameters.
  /// A field that only its reader names has a value from here on.
  FirstNamedField,
};

constexpr bool is_step(Keyword keyword) {
  return keyword >= Keyword::Translate && keyword <= Keyword::LookAt;
}

constexpr bool is_joint_field(Keyword keyword) {
  return keyword >= Keyword::Axis && keyword <= Keyword::Limits;
}

constexpr bool is_private_field(Keyword keyword) {
  return keyword >= Keyword::Finish && keyword <= Keyword::SecondSide;
}

constexpr bool is_material(Keyword keyword) {
  return keyword == Keyword::Material ||
         (keyword >= Keyword::PhysicalMaterial && keyword <= Keyword::Wood);
}

constexpr bool is_shape(Keyword keyword) {
  return keyword >= Keyword::FirstShape && keyword <= Keyword::Grid;
}

constexpr bool is_light(Keyword keyword) {
  return keyword >= Keyword::DirectionalLight && keyword <= Keyword::SpotLight;
}

constexpr bool is_camera(Keyword keyword) {
  return keyword == Keyword::PerspectiveCamera || keyword == Keyword::OrthographicCamera;
}

/// Whether it adds a child to its block, or may.
constexpr bool makes_node(Keyword keyword) {
  return is_shape(keyword) || is_light(keyword) || is_camera(keyword) ||
         (keyword >= Keyword::Group && keyword <= Keyword::Node) || keyword == Keyword::Instance ||
         keyword == Keyword::Children || keyword == Keyword::Repeat || keyword == Keyword::Joint ||
         keyword == Keyword::Skeleton || keyword == Keyword::Background;
}

}  // namespace nr
