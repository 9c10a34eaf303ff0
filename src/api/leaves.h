// A leaf or a material from code, read by the very functions that read one from a scene file.
#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "nestray/leaves.h"
#include "nestray/material.h"
#include "scene/builder.h"

namespace nr {

/// A value that holds colours from a file differs with the scene's encoding. It is read at once
/// under the linear one, so that a fault shows where the value is made.
template <class Value>
struct FromCode {
  Value linear;
  std::vector<Diagnostic> warnings;
  std::function<Value()> read_srgb;  ///< This is null where the encoding plays no part.
  mutable std::once_flag is_srgb_read;
  mutable Value srgb;

  const Value& under(Encoding encoding) const {
    if (encoding == Encoding::Linear || !read_srgb) {
      return linear;
    }
    std::call_once(is_srgb_read, [&] { srgb = read_srgb(); });
    return srgb;
  }
};

// Each throws a Failure.
std::unique_ptr<const FromCode<NodePtr>> read_leaf(const nestray::Leaf& leaf,
                                                   const std::string& name);
std::unique_ptr<const FromCode<MaterialPtr>> read_material(const nestray::Phong& phong);
std::unique_ptr<const FromCode<MaterialPtr>> read_material(
    const nestray::PhysicalMaterial& physical);

/// A program decides for itself how many nodes it makes, so this builder has no limit on them.
SceneBuilder builder_for_code();

}  // namespace nr
