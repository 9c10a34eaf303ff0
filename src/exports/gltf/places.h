// glTF moves a node by a translation, a rotation and a scale, which leaves out shear.
#pragma once

#include <span>

#include "animation/keys/keys.h"

namespace nr {

/// A shear that floats can hardly tell from none does not count.
bool is_sheared(const Affine& matrix);

/// The matrix has an inverse and no shear. A mirror's scale is negative along x.
KeyPlace place_of(const Affine& matrix);

/// Each matrix is its outer place, and then its inner one.
struct SplitPlaces {
  std::vector<KeyPlace> outer;
  std::vector<KeyPlace> inner;  ///< These only turn. There are none unless some matrix shears.
};

/// Splits one node's matrices so that their factors change little from each to the next.
SplitPlaces split_places(std::span<const Affine> matrices);

}  // namespace nr
