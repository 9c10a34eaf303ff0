// A small ray tracer such as a student writes, in floats, that can really make each mistake. It
// shares no code with the product, and is right by the conventions of mit2004.
#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

namespace student {

using Vec = std::array<float, 3>;

struct Step {
  enum Kind { Translate, Scale, XRotate, ZRotate } kind;
  Vec numbers;  ///< A rotation's angle is the first.
};

/// The unit sphere, or the plane y = 0, under a Transform.
struct Object {
  bool is_plane = false;
  std::vector<Step> steps;
  Vec diffuse{};
  float specular = 0;
  float exponent = 1;
};

struct Light {
  bool is_point = false;
  Vec place{};  ///< A position, or the direction of travel.
  float brightness = 1;
};

/// The camera's up is 0 1 0.
struct World {
  Vec eye{};
  Vec direction{};
  float angle = 40;
  Vec background{};
  float ambient = 0;
  std::vector<Light> lights;
  std::vector<Object> objects;
};

/// Where in its pixel a ray goes.
enum class Aim { Center, BottomLeft, TopLeft, Jittered };

struct Program {
  std::set<std::string> bugs;  ///< See student.cpp for their names.
  Aim aim = Aim::Center;
  int samples = 1;
  bool rounds = false;
  int width = 64;
  int height = 48;
};

std::string scene_file(const World& world);

/// A PPM file, with shadows.
std::string picture_file(const World& world, const Program& program);

}  // namespace student
