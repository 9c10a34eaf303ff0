// Motion capture files, read from text written in a test.
#pragma once

#include <string>

#include "formats/mocap/mocap.h"
#include "math/quaternion.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {

/// A skeleton, with its own clip or the one given. The files' names say nothing of their formats.
class Capture {
 public:
  explicit Capture(const std::string& skeleton_text, const std::string& clip_text = "") {
    const Sandbox box;
    Files files;
    file = read_skeleton(box.write("figure", skeleton_text), files, warnings);
    if (!clip_text.empty()) {
      clip = read_clip(box.write("motion", clip_text), file, files, warnings);
    } else if (file.own_clip) {
      clip = *file.own_clip;
    }
  }

  /// A bone's origin in the skeleton's frame.
  Vector origin(const std::string& name, std::size_t frame = 0) const {
    return origin_in(clip.frames.at(frame), name);
  }
  Vector origin_at_rest(const std::string& name) const {
    return origin_in(file.skeleton.rest, name);
  }

  SkeletonFile file;
  Clip clip;
  Diagnostics warnings;

 private:
  Vector origin_in(const Pose& pose, const std::string& name) const {
    const std::vector<Bone>& bones = file.skeleton.bones;
    int bone = 0;
    while (bones.at(static_cast<std::size_t>(bone)).name != name) {
      ++bone;
    }
    Vector origin;
    for (; bone >= 0; bone = bones[static_cast<std::size_t>(bone)].parent) {
      const BonePlace& place = pose[static_cast<std::size_t>(bone)];
      origin = place.translation + place.rotation * origin;
    }
    return origin;
  }
};

/// "motion:7: why", or "" if the files are read.
inline std::string capture_fault(const std::string& skeleton_text,
                                 const std::string& clip_text = "") {
  try {
    const Capture capture(skeleton_text, clip_text);
  } catch (const Failure& failure) {
    const Place place = failure.diagnostics().front().remark.place.value_or(Place{});
    const std::string name = std::filesystem::path(place.file).filename().string();
    return name + ":" + std::to_string(place.line) + ": " + failure.reason();
  }
  return "";
}

/// With each `part`, of which there must be one, replaced.
inline std::string rewritten(std::string text, const std::string& part, const std::string& by) {
  std::size_t at = text.find(part);
  REQUIRE(at != std::string::npos);
  for (; at != std::string::npos; at = text.find(part, at + by.size())) {
    text.replace(at, part.size(), by);
  }
  return text;
}

}  // namespace nr::test
