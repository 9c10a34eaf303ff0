// What the glTF and OBJ exports share about materials.
#pragma once

#include "exports/losses.h"
#include "scene/materials/material.h"

namespace nr {

/// Returns a pattern's average, with a warning, and for no material the grey that it is drawn in.
Phong plain_look(const Material* material, const Span& used_at, Losses& losses);

/// Returns a PNG file of the texture's size, whose pixels are what `paint` makes of its texels.
std::string texture_png(const Texture& texture, const std::function<Color(Color)>& paint);

}  // namespace nr
