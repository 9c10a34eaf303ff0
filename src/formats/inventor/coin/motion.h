// Reads transforms, and turns Inventor's and VRML's moving ones into keys.
#pragma once

#include "formats/inventor/coin/sources.h"

class SoBlinker;
class SoSFRotation;
class SoSFVec3f;

namespace nr::coin {

/// A step is one change of frame. It is a matrix, or else a place that channels move.
struct Step {
  std::string name;
  Affine matrix;
  KeyPlace rest = {};
  std::vector<ModelChannel> channels = {};

  bool moves() const { return !channels.empty(); }
};

/// Returns the keys that a TimeSensor sends to a field through an interpolator, if it does.
std::optional<ModelChannel> keys_routed_to(const SoField& field, Property property);

/// `scale` may be null.
Step step_of(const SoSFVec3f& translation, const SoSFRotation& rotation, const SoSFVec3f* scale);

/// Returns the steps of an Inventor transformation, or of VRML's Transform, outermost first.
std::vector<Step> steps_of(SoNode& node, Sources& sources);

/// Returns a step that shrinks one of a Blinker's children to nothing while it is off.
Step blink_of(const SoBlinker& blinker, int child);

/// Warns of each field that time or a script drives in a way that is not followed.
void warn_of_still_fields(SoNode& node, Sources& sources);

}  // namespace nr::coin
