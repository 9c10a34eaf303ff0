// Between the public values and the stages' own.
#pragma once

#include "base/diagnostic.h"
#include "image/color.h"
#include "math/affine.h"
#include "nestray/error.h"

namespace nr {

inline Vector vector_from(nestray::Vec3 v) {
  return {v.x, v.y, v.z};
}

template <class Kind>
nestray::Vec3 public_vector(Triple<Kind> v) {
  return {v.x, v.y, v.z};
}

std::vector<nestray::Diagnostic> public_diagnostics(const std::vector<Diagnostic>& diagnostics);

/// Runs `work`, and throws a Failure in it as the public Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw nestray::Error(public_diagnostics(failure.diagnostics()));
  }
}

[[noreturn]] void refuse_call(std::string message);

}  // namespace nr
