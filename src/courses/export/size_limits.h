// How large an export may be.
#pragma once

namespace nr {

/// Each is a count of uses, since the courses' parsers load a mesh again for each.
struct ExportSize {
  double objects = 0;
  double primitives = 0;  ///< A mesh has one for each triangle.
};

/// Checks the scene's own shapes, before they are expanded.
void refuse_too_many_shapes(const ExportSize& shapes);

/// For the objects written so far. A shape may become several, or a mesh of many triangles.
void refuse_too_many_objects(const ExportSize& written);

}  // namespace nr
