#pragma once

#include "language/rules.h"
#include "language/statements/fields.h"

namespace nr {

/// The steps of a transform so far.
struct Steps {
  Affine product = {};
  Dependencies dependencies = 0;
  bool may_be_singular = false;  ///< This holds even if no step depends on `time`.
  bool is_singular = false;
};

/// Multiplies one more step in. A step with an error changes nothing.
void apply_step(Steps& steps, Fields step, const LanguageRules& rules);

/// Multiplies in all those of a block that holds nothing else.
void apply_steps(Steps& steps, Fields block, const LanguageRules& rules);

/// What is left of a matrix that is kept as a position, a rotation and a scale. It is not singular.
Affine without_shear(const Affine& m);

}  // namespace nr
