// Lists the classic mistakes. Each changes the scene, the conventions or the picture.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "courses/diagnose/canvas.h"
#include "editions/conventions.h"
#include "render/view.h"

namespace nr {

/// Changes the conventions by which the scene is read.
struct Reread {
  std::function<void(Conventions&)> apply;
};
/// Changes the scene graph.
struct Regraph {
  std::function<NodePtr(const NodePtr&)> apply;
};
/// Scales a perspective camera's angle. Two factors multiply before any tangent is taken.
struct Reangle {
  double factor = 1;
};
/// Changes the camera, the lights, or the conventions of shading.
struct Restage {
  std::function<void(View&)> apply;
};
/// Subtracts from the picture what the lights give in a changed view.
struct Darken {
  std::function<void(View&)> apply;
};
/// Loses lights at random pixels.
struct Acne {};
/// Changes the finished picture.
struct Retouch {
  std::function<void(Canvas&)> apply;
};

/// Changes act in the order of these alternatives.
using Change = std::variant<Reread, Regraph, Reangle, Restage, Darken, Acne, Retouch>;

/// Describes one way to make a mistake.
struct Way {
  std::string symptom;  ///< This sentence says what the student's program does.
  std::vector<Change> changes;
};

struct Mistake {
  std::string_view name;
  std::string_view remedy;
  std::vector<Way> ways;
  /// A broad mistake changes many things at once, so it yields to another that fits as well.
  bool is_broad = false;
};

/// Returns all the mistakes. Of two that fit a picture equally, the earlier is the likelier.
std::span<const Mistake> mistakes();

}  // namespace nr
