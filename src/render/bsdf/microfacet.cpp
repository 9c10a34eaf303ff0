#include "render/bsdf/microfacet.h"

#include <array>
#include <mutex>

#include "render/bsdf/lighting.h"

namespace nr {
namespace {

// The table's axes are the square root of the cosine, the roughness, and the logarithm of eta.
constexpr std::size_t kAlbedoSteps = 32;
constexpr double kStepsInLogEta = 128;
constexpr std::size_t kEtaSteps = 512;

/// A row is worked out when it is first needed, since a scene needs only a few.
struct AlbedoRow {
  std::once_flag is_made;
  std::array<std::array<float, 2>, kAlbedoSteps + 1> by_cosine{};
};

FacetAlbedo integrate_albedo(double cosine, double roughness, std::optional<double> eta) {
  // These are two Fibonacci numbers, which make an even lattice.
  constexpr int kPoints = 987;
  constexpr int kStride = 610;
  const Ggx ggx{std::max(roughness * roughness, 1e-4)};
  const Vector out{std::sqrt(1 - cosine * cosine), 0, cosine};
  FacetAlbedo sum;
  for (int i = 0; i < kPoints; ++i) {
    const Vector facet =
        ggx.visible_normal(out, {(i + 0.5) / kPoints, (i * kStride % kPoints + 0.5) / kPoints});
    const double share = eta ? fresnel(dot(out, facet), *eta) : 1;
    if (const Vector in = mirrored(-out, as_normal(facet)); in.z > 0) {
      sum.reflected += share * ggx.unshadowed(out, in) / kPoints;
    }
    const auto in = eta ? refracted(-out, as_normal(facet), 1 / *eta) : std::nullopt;
    if (in && in->z < 0) {
      sum.transmitted += (1 - share) * ggx.unshadowed(out, *in) / kPoints;
    }
  }
  return sum;
}

/// The step past the last eta stands for facets that reflect all light.
const AlbedoRow& albedo_row(std::size_t roughness_step, std::size_t eta_step) {
  static std::array<std::array<AlbedoRow, kAlbedoSteps + 1>, kEtaSteps + 2> rows;
  AlbedoRow& row = rows[eta_step][roughness_step];
  std::call_once(row.is_made, [&] {
    const double eta = std::exp((static_cast<double>(eta_step) - 0.5 * kEtaSteps) / kStepsInLogEta);
    for (std::size_t i = 0; i <= kAlbedoSteps; ++i) {
      const double root = std::max(static_cast<double>(i) / kAlbedoSteps, 0.01);
      const FacetAlbedo albedo =
          integrate_albedo(root * root, static_cast<double>(roughness_step) / kAlbedoSteps,
                           eta_step <= kEtaSteps ? std::optional(eta) : std::nullopt);
      row.by_cosine[i] = {static_cast<float>(albedo.reflected),
                          static_cast<float>(albedo.transmitted)};
    }
  });
  return row;
}

}  // namespace

FacetAlbedo facet_albedo(double cosine, double roughness, std::optional<double> eta) {
  const auto split = [](double share) {
    const double place = std::clamp(share, 0.0, kBelowOne) * kAlbedoSteps;
    const auto step = static_cast<std::size_t>(place);
    return std::pair(step, place - static_cast<double>(step));
  };
  const auto [column, across] = split(std::sqrt(cosine));
  const auto [first_row, down] = split(roughness);
  const std::size_t eta_step =
      eta ? static_cast<std::size_t>(std::clamp(
                std::log(*eta) * kStepsInLogEta + 0.5 * kEtaSteps + 0.5, 0.0, double{kEtaSteps}))
          : kEtaSteps + 1;
  FacetAlbedo albedo;
  for (std::size_t row = 0; row < 2; ++row) {
    const auto& values = albedo_row(first_row + row, eta_step).by_cosine;
    for (std::size_t i = 0; i < 2; ++i) {
      const double weight = (row == 0 ? 1 - down : down) * (i == 0 ? 1 - across : across);
      albedo.reflected += weight * double{values[column + i][0]};
      albedo.transmitted += weight * double{values[column + i][1]};
    }
  }
  return albedo;
}

}  // namespace nr
