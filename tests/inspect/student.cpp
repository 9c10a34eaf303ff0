#include "student.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>
#include <sstream>

namespace student {
namespace {

constexpr float kRadiansPerDegree = 3.14159265F / 180;
constexpr float kFar = 1e30F;

Vec operator+(Vec a, Vec b) {
  return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}
Vec operator*(float k, Vec a) {
  return {k * a[0], k * a[1], k * a[2]};
}
Vec operator-(Vec a, Vec b) {
  return a + -1 * b;
}
float dot(Vec a, Vec b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
Vec cross(Vec a, Vec b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
Vec unit(Vec a) {
  return (1 / std::sqrt(dot(a, a))) * a;
}

struct Matrix {
  std::array<Vec, 3> columns{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vec shift{};

  Vec turn(Vec v) const { return v[0] * columns[0] + v[1] * columns[1] + v[2] * columns[2]; }
  Vec move(Vec p) const { return turn(p) + shift; }
  Vec turn_transposed(Vec v) const {
    return {dot(columns[0], v), dot(columns[1], v), dot(columns[2], v)};
  }
  Matrix times(const Matrix& m) const {
    return {{turn(m.columns[0]), turn(m.columns[1]), turn(m.columns[2])}, move(m.shift)};
  }
};

/// `power` is 1 for the step, and -1 for its inverse.
Matrix matrix_of(const Step& step, float angle_unit, float power) {
  const float c = std::cos(power * angle_unit * step.numbers[0]);
  const float s = std::sin(power * angle_unit * step.numbers[0]);
  Matrix m;
  if (step.kind == Step::Translate) {
    m.shift = power * step.numbers;
  } else if (step.kind == Step::XRotate) {
    m.columns = {{{1, 0, 0}, {0, c, s}, {0, -s, c}}};
  } else if (step.kind == Step::ZRotate) {
    m.columns = {{{c, s, 0}, {-s, c, 0}, {0, 0, 1}}};
  } else {
    for (std::size_t i = 0; i < 3; ++i) {
      m.columns[i][i] = std::pow(step.numbers[i], power);
    }
  }
  return m;
}

struct Placed {
  const Object* object;
  Matrix forward;
  Matrix inverse;
};

struct Hit {
  float t;
  const Placed* placed;
  Vec local_normal;
};

float sphere_distance(Vec origin, Vec direction, float t_min) {
  const float a = dot(direction, direction);
  const float b = dot(origin, direction);
  const float square = b * b - a * (dot(origin, origin) - 1);
  if (square < 0) {
    return kFar;
  }
  const float nearer = (-b - std::sqrt(square)) / a;
  return nearer > t_min ? nearer : (-b + std::sqrt(square)) / a;
}

class Tracer {
 public:
  Tracer(const World& world, const Program& program) : world_(world), program_(program) {
    for (const Object& object : world.objects) {
      placed_.push_back(place(object));
    }
  }

  std::string pixel(int column, int row) {
    const int x = has("mirrored") ? program_.width - 1 - column : column;
    const int y = has("rows upward") ? row : program_.height - 1 - row;
    Vec sum{};
    for (int i = 0; i < program_.samples; ++i) {
      const float across = static_cast<float>(x) + offset(0);
      const float upward = static_cast<float>(y) + offset(1);
      sum = sum + (1 / static_cast<float>(program_.samples)) * shade(ray_through(across, upward));
    }
    if (has("bgr")) {
      std::swap(sum[0], sum[2]);
    }
    return {byte_of(sum[0]), byte_of(sum[1]), byte_of(sum[2])};
  }

 private:
  bool has(const char* bug) const { return !program_.bugs.empty() && program_.bugs.contains(bug); }

  Placed place(const Object& object) const {
    std::vector<Step> steps = object.steps;
    if (has("premultiplies")) {
      std::reverse(steps.begin(), steps.end());
    }
    const float angle_unit = has("rotates by radians") ? 1 : kRadiansPerDegree;
    Placed placed{&object, {}, {}};
    for (const Step& step : steps) {
      placed.forward = placed.forward.times(matrix_of(step, angle_unit, 1));
      placed.inverse = matrix_of(step, angle_unit, -1).times(placed.inverse);
    }
    if (has("never inverts")) {
      placed.inverse = placed.forward;
    }
    return placed;
  }

  float offset(float at_top_left) {
    if (program_.aim == Aim::Jittered) {
      return static_cast<float>(dice_() % 1000) / 1000;
    }
    if (program_.aim == Aim::Center) {
      return 0.5F;
    }
    return program_.aim == Aim::TopLeft ? at_top_left : 0;
  }

  Vec ray_through(float x, float y) const {
    const Vec forward = unit(world_.direction);
    const Vec raw_right = cross(forward, {0, 1, 0});
    const Vec right = has("raw right") ? raw_right : unit(raw_right);
    const Vec up = has("raw up") ? Vec{0, 1, 0} : cross(right, forward);
    float angle = world_.angle * (has("camera in radians") ? 1 : kRadiansPerDegree);
    angle *= has("whole angle") ? 1.0F : 0.5F;
    angle *= has("quarter angle") ? 0.5F : 1.0F;
    const auto width = static_cast<float>(program_.width);
    const auto height = static_cast<float>(program_.height);
    const float side =
        has("angle of shorter side") ? std::min(width, height) : std::max(width, height);
    float across = (2 * x - width) / side;
    float upward = (2 * y - height) / side;
    if (has("square view") || has("aspect inverted")) {
      across = (2 * x / width - 1) * (has("aspect inverted") ? height / width : 1);
      upward = 2 * y / height - 1;
    }
    return unit(forward + std::tan(angle) * (across * right + upward * up));
  }

  std::optional<Hit> intersect(Vec origin, Vec direction, float t_min, float t_max) const {
    std::optional<Hit> nearest;
    for (const Placed& placed : placed_) {
      const Matrix& into = has("ray by matrix") ? placed.forward : placed.inverse;
      const Vec o = into.move(origin);
      const Vec d = into.turn(direction);
      const float t = placed.object->is_plane ? -o[1] / d[1] : sphere_distance(o, d, t_min);
      if (t > t_min && t < t_max) {
        t_max = t;
        nearest = Hit{t, &placed, placed.object->is_plane ? Vec{0, 1, 0} : unit(o + t * d)};
      }
    }
    return nearest;
  }

  Vec normal_of(const Hit& hit) const {
    const Vec normal = has("normal by matrix")
                           ? hit.placed->forward.turn(hit.local_normal)
                           : hit.placed->inverse.turn_transposed(hit.local_normal);
    return has("long normals") ? normal : unit(normal);
  }

  Vec shade(Vec ray) const {
    const std::optional<Hit> hit = intersect(world_.eye, ray, 0, kFar);
    if (!hit) {
      return world_.background;
    }
    Vec color = (has("no ambient") ? 0 : world_.ambient) * hit->placed->object->diffuse;
    for (const Light& light : world_.lights) {
      color = color + light.brightness * lit_by(light, *hit, ray);
    }
    return color;
  }

  Vec lit_by(const Light& light, const Hit& hit, Vec ray) const {
    const Object& object = *hit.placed->object;
    const Vec point = world_.eye + hit.t * ray;
    const Vec normal = normal_of(hit);
    const Vec toward = light.is_point ? light.place - point : -1 * light.place;
    const bool is_reversed = has("all lights away") || (has("direction as L") && !light.is_point);
    const Vec to_light = (is_reversed ? -1.0F : 1.0F) * unit(toward);
    const float cosine = dot(normal, to_light);
    if (cosine <= 0) {
      return (has("negative cosine") ? cosine : 0) * object.diffuse;
    }
    const float distance = light.is_point ? std::sqrt(dot(toward, toward)) : kFar;
    if (!has("no shadows") && intersect(point, to_light, has("no epsilon") ? 0 : 1e-3F, distance)) {
      return {};
    }
    const float alignment = has("phong") ? -dot(2 * cosine * normal - to_light, ray)
                                         : dot(normal, unit(to_light - ray));
    const float shine = object.specular * std::pow(std::max(alignment, 0.0F), object.exponent);
    return cosine * object.diffuse + Vec{shine, shine, shine};
  }

  char byte_of(float value) const {
    value = std::clamp(value, 0.0F, has("wraps") ? 1e3F : 1.0F);
    value = has("gamma") ? std::pow(value, 1 / 2.2F) : value;
    value = has("inverse gamma") ? std::pow(value, 2.2F) : value;
    return static_cast<char>(static_cast<int>(255 * value + (program_.rounds ? 0.5F : 0)) % 256);
  }

  const World& world_;
  const Program& program_;
  std::vector<Placed> placed_;
  std::mt19937 dice_{7};
};

std::string text_of(Vec v) {
  std::ostringstream text;
  text << ' ' << v[0] << ' ' << v[1] << ' ' << v[2] << ' ';
  return text.str();
}

std::string grey_text(float value) {
  return text_of({value, value, value});
}

std::string text_of(const Object& object) {
  const std::array<const char*, 4> names{"Translate", "Scale", "XRotate ", "ZRotate "};
  std::ostringstream text;
  text << "Material { diffuseColor" << text_of(object.diffuse) << "specularColor"
       << grey_text(object.specular) << "exponent " << object.exponent << " }\nTransform { ";
  for (const Step& step : object.steps) {
    text << names.at(step.kind)
         << (step.kind >= Step::XRotate ? std::to_string(step.numbers[0]) + " "
                                        : text_of(step.numbers));
  }
  text << (object.is_plane ? "Plane { }" : "Sphere { }") << " }\n";
  return text.str();
}

}  // namespace

std::string scene_file(const World& world) {
  std::ostringstream text;
  text << "PerspectiveCamera { center" << text_of(world.eye) << "direction"
       << text_of(world.direction) << "up 0 1 0 angle " << world.angle << " }\nBackground { color"
       << text_of(world.background) << "ambientLight" << grey_text(world.ambient) << "}\n";
  for (const Light& light : world.lights) {
    text << (light.is_point ? "PointLight { position" : "DirectionalLight { direction")
         << text_of(light.place) << "color" << grey_text(light.brightness) << "}\n";
  }
  for (const Object& object : world.objects) {
    text << text_of(object);
  }
  return text.str();
}

std::string picture_file(const World& world, const Program& program) {
  Tracer tracer(world, program);
  std::string file =
      "P6 " + std::to_string(program.width) + " " + std::to_string(program.height) + " 255\n";
  for (int row = 0; row < program.height; ++row) {
    for (int column = 0; column < program.width; ++column) {
      file += tracer.pixel(column, row);
    }
  }
  return file;
}

}  // namespace student
