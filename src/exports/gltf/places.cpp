#include "exports/gltf/places.h"

#include "math/quaternion.h"
#include "math/svd.h"

namespace nr {
namespace {

/// Of the two quaternions of a rotation, it keeps the one that is nearer to the last.
void append_nearest(KeyPlace place, std::vector<KeyPlace>& places) {
  Quaternion& q = place.rotation;
  if (!places.empty() && (inverse(places.back().rotation) * q).w < 0) {
    q = {-q.x, -q.y, -q.z, -q.w};
  }
  places.push_back(place);
}

}  // namespace

bool is_sheared(const Affine& matrix) {
  constexpr double kLeastCosine = 1e-6;
  const auto leans = [&](std::size_t a, std::size_t b) {
    return std::abs(dot(unit(matrix.column(a)), unit(matrix.column(b)))) > kLeastCosine;
  };
  return leans(0, 1) || leans(1, 2) || leans(2, 0);
}

KeyPlace place_of(const Affine& matrix) {
  const Vector y = unit(matrix.column(1));
  const Vector z = unit(across(matrix.column(2), y));
  const Vector x = cross(y, z);
  return {matrix.translation,
          quaternion_of(from_columns(x, y, z, {})),
          {dot(matrix.column(0), x), length(matrix.column(1)), dot(matrix.column(2), z)}};
}

SplitPlaces split_places(std::span<const Affine> matrices) {
  const bool shears = std::ranges::any_of(matrices, is_sheared);
  SplitPlaces places;
  Affine turn;
  for (const Affine& matrix : matrices) {
    if (shears) {
      turn = turn * unsheared(matrix * turn).turn;
      append_nearest({{}, inverse(quaternion_of(turn))}, places.inner);
    }
    append_nearest(place_of(matrix * turn), places.outer);
  }
  return places;
}

}  // namespace nr
