#include "render/bsdf/lighting.h"

#include "math/angle.h"

namespace nr {

double share_in_beam(const Beam& beam, Vector direction) {
  const double off_axis = degrees(std::acos(std::clamp(dot(beam.direction, direction), -1.0, 1.0)));
  const double edge = beam.angle / 2;
  if (off_axis >= edge) {
    return 0;
  }
  const double inward = std::min((edge - off_axis) / (edge * beam.softness), 1.0);
  return inward * inward * (3 - 2 * inward);
}

Color specular_reflectance(const MaterialParameters& parameters, Normal normal, Vector to_light,
                           Vector to_eye, Highlight model) {
  if (model == Highlight::None) {
    return {};
  }
  const double cosine = model == Highlight::Phong ? dot(mirrored(-to_light, normal), to_eye)
                                                  : dot(normal, unit(to_light + to_eye));
  Color sum;
  for (const Lobe& lobe : parameters.lobes) {
    sum += std::pow(std::max(0.0, cosine), lobe.exponent) * lobe.color;
  }
  return model == Highlight::BlinnTimesCosine ? dot(normal, to_light) * sum : sum;
}

std::optional<Vector> refracted(Vector direction, Normal normal, double ratio) {
  const double cosine_in = -dot(direction, normal);
  const double cosine_out_squared = 1 - ratio * ratio * (1 - cosine_in * cosine_in);
  if (cosine_out_squared < 0) {
    return std::nullopt;
  }
  return unit(ratio * direction +
              (ratio * cosine_in - std::sqrt(cosine_out_squared)) * as_vector(normal));
}

}  // namespace nr
