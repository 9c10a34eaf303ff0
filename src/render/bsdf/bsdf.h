// How one point scatters light toward one viewer, as a sum of lobes. Directions are unit vectors in
// the world's frame, and point away from the surface. Radiance is not scaled by the index of
// refraction, so a lamp in glass shows its own colour, as it does under Whitted's integrator.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "render/warp.h"

namespace nr {

/// Below this roughness a lobe is narrower than a tenth of a degree, and is drawn as specular.
constexpr double kSmooth = 0.03;

enum class LobeKind {
  Diffuse,
  Translucent,
  Metal,       ///< Rough, with Schlick's Fresnel.
  Coat,        ///< What a rough dielectric reflects.
  RoughGlass,  ///< It reflects and refracts.
  RoughSheet,  ///< A `Metal` lobe, turned to the far side.
  // These three are specular: each has one direction, and so no density.
  Mirror,
  Refraction,
  Straight,  ///< The ray goes on as it was, so shadow rays can follow it.
};

std::string_view name_of(LobeKind kind);

constexpr bool is_specular(LobeKind kind) {
  return kind >= LobeKind::Mirror;
}

struct BsdfValue {
  Color value;     ///< This is the BSDF times the cosine.
  double pdf = 0;  ///< `sample` has this density, by solid angle.
};

struct BsdfSample {
  LobeKind kind;
  Vector direction;
  Color weight;  ///< This is the value over the density.
  double pdf;    ///< For a specular lobe it is the chance of that lobe.
};

class Bsdf {
 public:
  /// Drops all lobes. `normal` must lean toward the viewer.
  void start(Vector normal, Vector to_viewer);

  // Each adds a lobe, or its specular limit. A roughness runs from 0 to 1, and `eta` is the index
  // of refraction beyond the surface over the index on the viewer's side.

  /// Adds a lobe that has only a colour: Diffuse, Translucent, Mirror or Straight.
  void add(LobeKind kind, Color color);
  void add_metal(Color scale, Color head_on, double roughness);
  /// Returns the share of the light that the coat reflects, for each unit of `scale`.
  double add_coat(double scale, double eta, double roughness);
  void add_glass(double scale, Color tint, double eta, double roughness);
  /// Adds what goes through a thin sheet.
  void add_sheet(Color color, double roughness);
  /// Refracts this colour whatever the angle, and mirrors it where it is trapped.
  void add_refraction(Color color, double eta);

  Vector normal() const { return basis_.z; }
  /// Whether any lobe has a density, so that sampling a light can add something.
  bool is_rough() const { return is_rough_; }
  /// Whether such a lobe takes light from the far side.
  bool is_two_sided() const { return is_two_sided_; }
  /// Whether `sample` has nothing to choose.
  bool is_single() const { return lobes_.size() == 1 && lobes_[0].kind != LobeKind::RoughGlass; }
  /// Returns the colour of the Straight lobes.
  Color straight() const;

  /// Leaves out the specular lobes, and unless `through_glass`, what rough glass lets through.
  BsdfValue evaluate(Vector to_light, bool through_glass = true) const;
  /// `choice` picks the lobe. Returns none where the light is absorbed.
  std::optional<BsdfSample> sample(double choice, Uv u) const;

 private:
  struct Part {
    LobeKind kind;
    Color color;
    double weight;  ///< It is sampled in proportion to this.
    double alpha = 0;
    double eta = 1;
    Color tint = {};  ///< A metal reflects this head on, and rough glass lets it through.
  };

  void add(const Part& lobe);
  BsdfValue evaluate(const Part& lobe, Vector in) const;
  BsdfValue evaluate_all(Vector in, bool through_glass) const;
  std::optional<Vector> draw(const Part& lobe, double choice, Uv u) const;

  Basis basis_;
  Vector out_;  ///< This points to the viewer, in the basis.
  std::vector<Part> lobes_;
  double total_weight_ = 0;
  bool is_rough_ = false;
  bool is_two_sided_ = false;
};

}  // namespace nr
