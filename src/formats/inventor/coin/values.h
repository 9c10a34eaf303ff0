// Coin's values as nestray's.
#pragma once

#include <Inventor/SbLinear.h>
#include <Inventor/misc/SoProtoInstance.h>

#include <string>

#include "image/color.h"
#include "math/affine.h"

namespace nr::coin {

/// Returns null if the object is null, or of another kind.
template <class Kind, class Object>
Kind* as(Object* object) {
  return object != nullptr && object->isOfType(Kind::getClassTypeId()) ? static_cast<Kind*>(object)
                                                                       : nullptr;
}

template <class... Kinds, class Object>
bool is(Object& object) {
  return (object.isOfType(Kinds::getClassTypeId()) || ...);
}

/// A PROTO's use stands in the graph as a copy of its body, and the use has the DEF.
inline std::string name_of(const SoNode& node) {
  const SoProtoInstance* use = SoProtoInstance::findProtoInstance(&node);
  return (use != nullptr && use->getName().getLength() > 0 ? *use : node).getName().getString();
}

/// Returns the word that a file has for a type, which lacks Coin's prefix for VRML 2.
inline std::string word_for(SoType type) {
  const std::string word = type.getName().getString();
  return word.starts_with("VRML") ? word.substr(4) : word;
}

inline Vector vector_of(const SbVec3f& v) {
  return {v[0], v[1], v[2]};
}

inline Color color_of(const SbVec3f& c) {
  return {std::max(c[0], 0.0F), std::max(c[1], 0.0F), std::max(c[2], 0.0F)};
}

/// The result is a unit quaternion to the last digit, so that its matrix keeps a sphere round.
inline Quaternion turn_of(const SbRotation& rotation) {
  const float* q = rotation.getValue();
  const double size = std::hypot(length(Vector{q[0], q[1], q[2]}), q[3]);
  return size > 0 ? Quaternion{q[0] / size, q[1] / size, q[2] / size, q[3] / size} : Quaternion{};
}

/// Inventor's matrices act on row vectors. The result leaves out any perspective.
inline Affine affine_of(const SbMatrix& m) {
  const auto row = [&](int i) { return Vector{m[i][0], m[i][1], m[i][2]} / m[3][3]; };
  return from_columns(row(0), row(1), row(2), as_point(row(3)));
}

}  // namespace nr::coin
