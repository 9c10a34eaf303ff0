// Finds the mistakes that explain a picture. Every way to make each is screened on a few rows; the
// likeliest are then judged on the whole picture, alone and, if that leaves something, in pairs.
#pragma once

#include "courses/diagnose/fit.h"
#include "courses/diagnose/mistake_renderer.h"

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

Findings search_mistakes(MistakeRenderer& renderer, const Canvas& picture,
                         const FileTolerance& file_tolerance);

}  // namespace nr
