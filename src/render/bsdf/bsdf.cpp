#include "render/bsdf/bsdf.h"

#include <array>
#include <cassert>

#include "render/bsdf/lighting.h"
#include "render/bsdf/microfacet.h"

namespace nr {
namespace {

constexpr Normal kUp{0, 0, 1};

double mean_channel(Color color) {
  return (color.r + color.g + color.b) * (1.0 / 3);
}

Vector turned_over(Vector v) {
  return {v.x, v.y, -v.z};
}

bool bends_nothing(double eta) {
  return std::abs(eta - 1) < 1e-6;
}

}  // namespace

std::string_view name_of(LobeKind kind) {
  constexpr std::array<std::string_view, 9> kNames{"diffuse", "translucent", "glossy",
                                                   "coat",    "rough glass", "rough sheet",
                                                   "mirror",  "refraction",  "straight"};
  return kNames[static_cast<std::size_t>(kind)];
}

void Bsdf::start(Vector normal, Vector to_viewer) {
  basis_ = Basis(normal);
  out_ = basis_.to_local(to_viewer);
  out_.z = std::max(out_.z, 1e-9);
  lobes_.clear();
  total_weight_ = 0;
  is_rough_ = is_two_sided_ = false;
}

void Bsdf::add(const Part& lobe) {
  if (lobe.weight > 0) {
    lobes_.push_back(lobe);
    total_weight_ += lobe.weight;
    is_rough_ |= !is_specular(lobe.kind);
    is_two_sided_ |= lobe.kind == LobeKind::Translucent || lobe.kind == LobeKind::RoughGlass ||
                     lobe.kind == LobeKind::RoughSheet;
  }
}

[[gnu::flatten]] void Bsdf::add(LobeKind kind, Color color) {
  add({kind, color, mean_channel(color)});
}

void Bsdf::add_metal(Color scale, Color head_on, double roughness) {
  if (roughness < kSmooth) {
    return add(LobeKind::Mirror, scale * schlick(out_.z, head_on));
  }
  // The light that bounces between facets takes the metal's colour once more.
  const double lost = 1 / facet_albedo(out_.z, roughness, std::nullopt).reflected - 1;
  add({LobeKind::Metal, scale * (grey(1) + lost * head_on),
       mean_channel(scale) * std::max(mean_channel(schlick(out_.z, head_on)), 0.01),
       roughness * roughness, 1, head_on});
}

double Bsdf::add_coat(double scale, double eta, double roughness) {
  if (scale <= 0 || bends_nothing(eta)) {
    return 0;
  }
  if (roughness < kSmooth) {
    const double share = fresnel(out_.z, eta);
    add(LobeKind::Mirror, grey(scale * share));
    return share;
  }
  eta = std::clamp(eta, 1 / kMostRoughEta, kMostRoughEta);
  const double share = facet_albedo(out_.z, roughness, eta).reflected;
  add({LobeKind::Coat, grey(scale), scale * std::max(share, 0.01), roughness * roughness, eta});
  return share;
}

void Bsdf::add_glass(double scale, Color tint, double eta, double roughness) {
  if (roughness < kSmooth || bends_nothing(eta)) {
    return add_refraction(scale * (1 - add_coat(scale, eta, 0)) * tint, eta);
  }
  eta = std::clamp(eta, 1 / kMostRoughEta, kMostRoughEta);
  const FacetAlbedo albedo = facet_albedo(out_.z, roughness, eta);
  add({LobeKind::RoughGlass, grey(scale / (albedo.reflected + albedo.transmitted)), scale,
       roughness * roughness, eta, tint});
}

void Bsdf::add_sheet(Color color, double roughness) {
  if (roughness < kSmooth) {
    return add(LobeKind::Straight, color);
  }
  add({LobeKind::RoughSheet, (1 / facet_albedo(out_.z, roughness, std::nullopt).reflected) * color,
       mean_channel(color), roughness * roughness, 1, grey(1)});
}

void Bsdf::add_refraction(Color color, double eta) {
  if (bends_nothing(eta)) {
    return add(LobeKind::Straight, color);
  }
  const bool is_trapped = !refracted(-out_, kUp, 1 / eta);
  add({is_trapped ? LobeKind::Mirror : LobeKind::Refraction, color, mean_channel(color), 0, eta});
}

Color Bsdf::straight() const {
  Color sum;
  for (const Part& lobe : lobes_) {
    sum += lobe.kind == LobeKind::Straight ? lobe.color : Color{};
  }
  return sum;
}

BsdfValue Bsdf::evaluate(const Part& lobe, Vector in) const {
  if (lobe.kind == LobeKind::Translucent || lobe.kind == LobeKind::RoughSheet) {
    in = turned_over(in);
  }
  if (lobe.kind == LobeKind::Diffuse || lobe.kind == LobeKind::Translucent) {
    const double pdf = std::max(in.z, 0.0) * (1 / kPi);
    return {pdf * lobe.color, pdf};
  }
  const Ggx ggx{lobe.alpha};
  if (in.z > 0) {
    const Vector facet = unit(out_ + in);
    const double cosine = dot(out_, facet);
    const double pdf = ggx.visible_normal_pdf(out_, facet) / (4 * cosine);
    const bool is_dielectric = lobe.kind == LobeKind::Coat || lobe.kind == LobeKind::RoughGlass;
    const Color share =
        is_dielectric ? grey(fresnel(cosine, lobe.eta)) : schlick(cosine, lobe.tint);
    return {pdf * ggx.unshadowed(out_, in) * share * lobe.color,
            lobe.kind == LobeKind::RoughGlass ? pdf * share.r : pdf};
  }
  if (lobe.kind != LobeKind::RoughGlass || in.z == 0) {
    return {};
  }
  const Vector between = out_ + lobe.eta * in;
  const Vector facet = unit(between.z < 0 ? -between : between);
  if (!(dot(out_, facet) > 0 && dot(in, facet) < 0)) {
    return {};
  }
  const double pdf = ggx.visible_normal_pdf(out_, facet) *
                     (1 - fresnel(dot(out_, facet), lobe.eta)) * lobe.eta * lobe.eta *
                     -dot(in, facet) / dot(between, between);
  return {pdf * ggx.unshadowed(out_, in) * lobe.tint * lobe.color, pdf};
}

BsdfValue Bsdf::evaluate_all(Vector in, bool through_glass) const {
  BsdfValue sum;
  for (const Part& lobe : lobes_) {
    if (!is_specular(lobe.kind) &&
        (through_glass || in.z > 0 || lobe.kind == LobeKind::Translucent)) {
      const BsdfValue own = evaluate(lobe, in);
      sum.value += own.value;
      sum.pdf += own.pdf * lobe.weight;
    }
  }
  return {sum.value, sum.pdf / total_weight_};
}

BsdfValue Bsdf::evaluate(Vector to_light, bool through_glass) const {
  return evaluate_all(basis_.to_local(to_light), through_glass);
}

std::optional<Vector> Bsdf::draw(const Part& lobe, double choice, Uv u) const {
  switch (lobe.kind) {
    case LobeKind::Diffuse:
      return cosine_direction(u);
    case LobeKind::Translucent:
      return turned_over(cosine_direction(u));
    case LobeKind::Mirror:
      return mirrored(-out_, kUp);
    case LobeKind::Refraction:
      return refracted(-out_, kUp, 1 / lobe.eta);
    case LobeKind::Straight:
      return -out_;
    default:
      break;
  }
  const Normal facet = as_normal(Ggx{lobe.alpha}.visible_normal(out_, u));
  if (lobe.kind == LobeKind::RoughGlass && choice >= fresnel(dot(out_, facet), lobe.eta)) {
    const std::optional<Vector> in = refracted(-out_, facet, 1 / lobe.eta);
    return in && in->z < 0 ? in : std::nullopt;
  }
  const Vector in = mirrored(-out_, facet);
  if (!(in.z > 0)) {
    return std::nullopt;
  }
  return lobe.kind == LobeKind::RoughSheet ? turned_over(in) : in;
}

[[gnu::flatten]] std::optional<BsdfSample> Bsdf::sample(double choice, Uv u) const {
  if (lobes_.empty()) {
    return std::nullopt;
  }
  auto lobe = lobes_.begin();
  double rest = choice * total_weight_;
  for (; lobe + 1 != lobes_.end() && rest >= lobe->weight; ++lobe) {
    rest -= lobe->weight;
  }
  const std::optional<Vector> in = draw(*lobe, rest / lobe->weight, u);
  if (!in) {
    return std::nullopt;
  }
  const BsdfValue value = is_specular(lobe->kind)
                              ? BsdfValue{lobe->color, lobe->weight / total_weight_}
                              : evaluate_all(*in, true);
  assert(!(min_component(value.value) < 0));
  if (!(value.pdf > 0)) {
    return std::nullopt;
  }
  return BsdfSample{lobe->kind, basis_.to_outer(*in), (1 / value.pdf) * value.value, value.pdf};
}

}  // namespace nr
