#include "formats/mocap/biovision/biovision.h"

#include <fmt/format.h>

#include <map>

#include "base/suggest.h"

namespace nr {
namespace {

/// Maps joints' names to bone indices. End sites are left out, since nothing moves them.
using JointsByName = std::map<std::string_view, std::size_t>;

JointsByName joints_of(const Skeleton& skeleton) {
  JointsByName joints;
  for (std::size_t index = 0; index < skeleton.bones.size(); ++index) {
    if (!skeleton.bones[index].is_end) {
      joints.emplace(skeleton.bones[index].name, index);
    }
  }
  return joints;
}

/// Describes a bone's place, as in "a child of 'Hips'".
std::string standing_of(const Skeleton& skeleton, std::size_t bone) {
  const int parent = skeleton.bones[bone].parent;
  return parent < 0 ? "a root"
                    : "a child of " + quote(skeleton.bones[static_cast<std::size_t>(parent)].name);
}

[[noreturn]] void refuse_unknown_joint(const Span& written, std::string_view name,
                                       const JointsByName& known, const std::string& file_name) {
  std::vector<std::string_view> names;
  for (const auto& joint : known) {
    names.push_back(joint.first);
  }
  fail(written, fmt::format("{} has no {}{}", file_name, bone_called(name),
                            suggestion(name, names, "; use a clip with the same bones")));
}

/// Returns the index in the skeleton of each joint of the clip.
std::vector<std::size_t> match_joints(const BiovisionHierarchy& clip, const SkeletonFile& target) {
  const std::string file_name = quote(target.path.filename().string());
  JointsByName unmatched = joints_of(target.skeleton);
  std::vector<std::size_t> matches(clip.written.size());
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const Bone& bone = clip.skeleton.bones[index];
    if (bone.is_end) {
      continue;
    }
    const auto found = unmatched.find(bone.name);
    if (found == unmatched.end()) {
      refuse_unknown_joint(clip.written[index], bone.name, unmatched, file_name);
    }
    matches[index] = found->second;
    unmatched.erase(found);
    const int parent =
        bone.parent < 0 ? -1 : static_cast<int>(matches[static_cast<std::size_t>(bone.parent)]);
    if (parent != target.skeleton.bones[matches[index]].parent) {
      fail(clip.written[index],
           fmt::format("{} is {} here, but {} in {}; use a clip with the same bones",
                       bone_called(bone.name), standing_of(clip.skeleton, index),
                       standing_of(target.skeleton, matches[index]), file_name));
    }
  }
  if (!unmatched.empty()) {
    fail(clip.written[0], fmt::format("this file lacks {} of {}; use a clip with the same bones",
                                      bone_called(unmatched.begin()->first), file_name));
  }
  return matches;
}

}  // namespace

SkeletonFile read_biovision(const SourceFile& file, Diagnostics& warnings) {
  MocapWords words(file, MocapSyntax::Biovision);
  BiovisionHierarchy hierarchy = read_biovision_hierarchy(words);
  Clip clip = read_biovision_motion(words, hierarchy.skeleton, hierarchy.columns, warnings);
  auto own_clip = clip.frames.empty() ? nullptr : std::make_shared<const Clip>(std::move(clip));
  return {file.path(), std::move(hierarchy.skeleton), std::move(own_clip), nullptr};
}

Clip read_biovision_clip(const SourceFile& file, const SkeletonFile& skeleton,
                         Diagnostics& warnings) {
  MocapWords words(file, MocapSyntax::Biovision);
  BiovisionHierarchy hierarchy = read_biovision_hierarchy(words);
  const std::vector<std::size_t> matches = match_joints(hierarchy, skeleton);
  for (BiovisionColumn& column : hierarchy.columns) {
    column.bone = matches[column.bone];
  }
  const Span frame_count = words.peek();
  Clip clip = read_biovision_motion(words, skeleton.skeleton, hierarchy.columns, warnings);
  if (clip.frames.empty()) {
    fail(frame_count, "this file has no frames, so it can be a Skeleton's file but not a Clip's");
  }
  return clip;
}

}  // namespace nr
