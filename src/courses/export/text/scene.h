#pragma once

#include <string>

#include "courses/export/dialect.h"
#include "courses/export/plain/scene.h"

namespace nr {

/// Writes the grammar with counts, which all the courses but one share. Each object gets a line.
std::string counted_text(const PlainScene& scene, const Dialect& dialect);

/// Writes the grammar of nodes and components.
std::string component_text(const PlainScene& scene, const Dialect& dialect);

// What the two grammars share.

std::string camera_block(const PlainScene& scene, const Dialect& dialect);
std::string background_block(const PlainScene& scene, const Dialect& dialect);
std::string materials_block(const PlainScene& scene, const Dialect& dialect);
std::string fields_text(const Plane& plane);
std::string fields_text(const Triangle& triangle);
std::string fields_text(const DirectionalLight& light);

}  // namespace nr
