// The camera, the lights and the background, as a course has them.
#pragma once

#include <span>

#include "courses/export/geometry/expansion.h"
#include "courses/export/plain/scene.h"
#include "courses/export/translation.h"
#include "scene/stage.h"

namespace nr {

/// Sets the scene's camera; its size must be set already.
void set_plain_camera(const Stage& stage, std::span<const PlacedShape> shapes,
                      const Translation& translation, PlainScene& scene);

/// Sets the scene's lights, its ambient light and its background. `background_at` is the place for
/// warnings about the last two.
void set_plain_lighting(const Stage& stage, std::span<const PlacedShape> shapes,
                        const Span& background_at, const Translation& translation,
                        PlainScene& scene);

}  // namespace nr
