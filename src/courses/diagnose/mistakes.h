// The classic mistakes. Each is a change to the scene, the conventions or the picture.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "courses/diagnose/canvas.h"
#include "editions/conventions.h"
#include "render/view.h"

namespace nr {

/// To the conventions by which the scene is read.
struct Reread {
  std::function<void(Conventions&)> apply;
};
/// To the graph.
struct Regraph {
  std::function<NodePtr(const NodePtr&)> apply;
};
/// To a perspective camera's angle. The factors of two mistakes multiply before any tangent is
/// taken.
struct Reangle {
  double factor = 1;
};
/// To the camera, the lights, or the conventions of shading.
struct Restage {
  std::function<void(View&)> apply;
};
/// What the lights give in the changed view is taken away from the picture.
struct Darken {
  std::function<void(View&)> apply;
};
/// Lights are lost at random pixels.
struct Acne {};
/// To the finished picture.
struct Retouch {
  std::function<void(Canvas&)> apply;
};

/// In the order in which they act.
using Change = std::variant<Reread, Regraph, Reangle, Restage, Darken, Acne, Retouch>;

/// One way to make a mistake.
struct Way {
  std::string symptom;  ///< What the student's program does, as a sentence.
  std::vector<Change> changes;
};

struct Mistake {
  std::string_view name;
  std::string_view remedy;
  std::vector<Way> ways;
  /// It changes many things at once, so it yields to a mistake that fits as well.
  bool is_broad = false;
};

/// Of two that fit a picture equally, the earlier is the likelier.
std::span<const Mistake> mistakes();

}  // namespace nr
