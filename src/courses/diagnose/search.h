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
  Trial right;                    ///< This trial makes no mistake.
  Canvas right_render;            ///< This is the whole render of `right`.
  std::vector<Trial> explaining;  ///< Each is enough by itself. The best comes first.
};

Findings search_mistakes(MistakeRenderer& renderer, const Canvas& picture,
                         const FileTolerance& file_tolerance);

}  // namespace nr
