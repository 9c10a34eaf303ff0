#include "courses/export/plain/pictures.h"
#include "courses/export/plain/stage.h"

namespace nr {
namespace {

/// The median over a sample of the shapes, and more than 0. Where a course can match a light at
/// only one distance, this is the one.
double usual_distance(Point from, std::span<const PlacedShape> shapes) {
  constexpr std::size_t kSample = 256;
  std::vector<double> distances;
  for (std::size_t i = 0; i < shapes.size(); i += 1 + shapes.size() / kSample) {
    const Shape& shape = *shapes[i].node->shape();
    double distance = 0;
    if (const auto* own = std::get_if<Plane>(&shape)) {
      const Plane plane = shapes[i].world_from_local * *own;
      distance = std::abs(dot(plane.normal, from) - plane.offset);
    } else {
      distance = length(quick_extent(shape, shapes[i].world_from_local).center - from);
    }
    if (distance > 0 && std::isfinite(distance)) {
      distances.push_back(distance);
    }
  }
  std::sort(distances.begin(), distances.end());
  return distances.empty() ? 1 : distances[distances.size() / 2];
}

struct Fading {
  Vector attenuation;  ///< The course's.
  double divisor = 1;  ///< The light's colour is divided by this.
  bool is_exact = true;
};

/// The course's way of fading that equals `own` at `distance`, where the light must be positive.
Fading nearest_fading(Vector own, double distance, const Dialect& dialect) {
  const double squared = distance * distance;
  const double there = own.x + own.y * distance + own.z * squared;
  const bool has_falloff = dialect.has("falloff") || dialect.has("Component<Light>");
  if (!has_falloff) {
    return {{1, 0, 0}, there, own.y == 0 && own.z == 0};
  }
  if (!dialect.conventions->falloff_adds_one) {
    return {{0, 0, there / squared}, 1, own.x == 0 && own.y == 0};
  }
  // A constant of 0 cannot be written, but one this small changes no pixel.
  const double constant = std::min(own.x > 0 ? own.x : 1e-4 * there, there);
  return {{1, 0, (there - constant) / (constant * squared)}, constant, own.y == 0};
}

PointLight plain_point_light(PointLight light, const Span& at, std::span<const PlacedShape> shapes,
                             const Translation& translation) {
  if (light.beam) {
    translation.losses.note(at, "has no SpotLight, so this light shines all round");
    light.beam.reset();
  }
  const Dialect& dialect = translation.target;
  if (dialect.has("PointLight") && dialect.has("attenuation")) {
    return light;
  }
  const double distance = usual_distance(light.position, shapes);
  if (dot(light.attenuation, Vector{1, distance, distance * distance}) <= 0) {
    light = {light.position, {}, {1, 1, 1}, std::nullopt};  // It gives no light there.
  }
  const Fading fading = nearest_fading(light.attenuation, distance, dialect);
  if (!fading.is_exact) {
    translation.losses.note(at,
                            "fades a point light by another law, so one is as bright as before "
                            "only at the shapes' median distance");
  }
  return {light.position, (1 / fading.divisor) * light.color, fading.attenuation, std::nullopt};
}

/// Returns a light that is as bright as the rectangle along its axis, where a disc of radiance L
/// and area A shows L / (1 + pi d^2 / A) on white. It stands a little in front.
PointLight stand_in_for_area_light(const PlacedShape& placed, Color radiance) {
  const auto& rectangle = std::get<Rectangle>(*placed.node->shape());
  const Affine& matrix = placed.world_from_local;
  const Vector u = matrix * rectangle.u;
  const Vector v = matrix * rectangle.v;
  const double side = dot(cross(u, v), matrix * rectangle.normal()) < 0 ? -1 : 1;
  const Vector offset = side * std::min(length(u), length(v)) / 2 * unit(cross(u, v));
  return {matrix * rectangle.center + offset,
          radiance,
          {1, 0, kPi / (4 * length(cross(u, v)))},
          std::nullopt};
}

void add_area_lights(std::span<const PlacedShape> shapes, const Translation& translation,
                     PlainScene& scene) {
  for (const PlacedShape& placed : shapes) {
    const Material* material = placed.paint.material;
    const auto* phong = material != nullptr ? std::get_if<Phong>(&material->look) : nullptr;
    if (phong == nullptr || !phong->is_area_light) {
      continue;
    }
    const Span at = placed.node->span();
    const PointLight light = stand_in_for_area_light(placed, phong->emissive);
    if (is_finite(light.position) && is_finite(light.attenuation)) {
      translation.losses.note(
          at, "has no AreaLight, so this one is a point light in front of a pale rectangle");
      scene.lights.emplace_back(plain_point_light(light, at, shapes, translation));
    }
  }
}

void set_plain_background(const Stage& stage, const Span& at, const Translation& translation,
                          PlainScene& scene) {
  const Dialect& dialect = translation.target;
  scene.background = stage.sky.color;
  scene.ambient = stage.ambient;
  if (!dialect.has_ambient_light() && !is_black(stage.ambient)) {
    translation.losses.note(at, "has no ambient light, so what no light reaches is black");
  }
  if (stage.sky.map) {
    translation.losses.note(at, "has no map of the sky, so the background takes its mean colour");
    scene.background = stage.sky.strength * mean_texel(stage.sky.map);
  } else if (stage.sky.cube_map && (dialect.has("cubeMap") || dialect.has("cube_map"))) {
    if (stage.sky.strength != 1) {
      translation.losses.note(at, "has no strength, so the cube map is as bright as its files");
    }
    scene.cube_map = add_cube_map(*stage.sky.cube_map, at, translation);
  } else if (stage.sky.cube_map) {
    translation.losses.note(at, "has no cube map, so the background takes its mean colour");
    scene.background = stage.sky.strength * mean_sky(*stage.sky.cube_map);
  } else if (stage.sky.horizon) {
    translation.losses.note(at,
                            "has no horizon, so the background is all the colour straight ahead");
    scene.background = stage.sky.toward(stage.camera.direction);
  }
}

}  // namespace

void set_plain_lighting(const Stage& stage, std::span<const PlacedShape> shapes,
                        const Span& background_at, const Translation& translation,
                        PlainScene& scene) {
  set_plain_background(stage, background_at, translation, scene);
  for (const PlacedLight& placed : stage.lights) {
    const Span at = placed.node != nullptr ? placed.node->span() : Span{};
    const auto* point = std::get_if<PointLight>(&placed.light);
    if (point != nullptr ? point->radius > 0
                         : std::get<DirectionalLight>(placed.light).spread > 0) {
      translation.losses.note(at, "has no radius or spread, so this light's shadows are sharp");
    }
    scene.lights.push_back(point != nullptr ? plain_point_light(*point, at, shapes, translation)
                                            : placed.light);
  }
  add_area_lights(shapes, translation, scene);
  const bool overrides_ambient = translation.target.conventions->unlit == Unlit::FullAmbient;
  if (scene.lights.empty() && overrides_ambient && scene.ambient != grey(1)) {
    // A black light keeps the course from making the ambient light white.
    scene.lights.emplace_back(DirectionalLight{{0, -1, 0}, {}});
  }
}

}  // namespace nr
