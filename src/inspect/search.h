// Finds the mistakes that explain a picture. Every way to make each is screened on a few rows; the
// likeliest are then judged on the whole picture, alone and, if that leaves something, in pairs.
#pragma once

#include "inspect/fit.h"
#include "inspect/studio.h"

namespace nr {

struct Trial {
  Recipe recipe;
  Fit fit;
};

struct Findings {
  Trial right;                    ///< With no mistake.
  Canvas right_render;            ///< Of that recipe.
  std::vector<Trial> explaining;  ///< The best first. Each is enough by itself.
};

Findings search_mistakes(Studio& studio, const Canvas& picture, const Leeway& leeway);

}  // namespace nr
