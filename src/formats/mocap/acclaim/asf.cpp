// Joins the bones of a parsed ASF file into a skeleton, and poses it.
#include <fmt/format.h>

#include <unordered_map>

#include "base/suggest.h"
#include "formats/mocap/acclaim/asf_parser.h"
#include "formats/mocap/words.h"
#include "math/quaternion.h"

namespace nr {
namespace {

Quaternion rotation_of(const AsfAngles& angles, double degrees_per_unit) {
  Quaternion all;
  for (const Vector& axis : angles.order) {
    all = turn_about(axis, dot(angles.about_xyz, axis) * degrees_per_unit) * all;
  }
  return all;
}

class AsfJoiner {
 public:
  explicit AsfJoiner(AsfText text) : declared_(std::move(text.bones)) {
    rig_.degrees_per_unit = text.degrees_per_unit;
    rig_.preset = {text.root_position, rotation_of(declared_[0].axis, text.degrees_per_unit)};
    for (const AsfBone& bone : declared_) {
      if (!index_of_.emplace(lower_case(bone.name), index_of_.size()).second) {
        fail(bone.written,
             fmt::format("there is a {} already; rename one of them", bone_called(bone.name)));
      }
    }
    for (const AsfLink& link : text.links) {
      join(link);
    }
  }

  SkeletonFile finish(const std::filesystem::path& path) {
    list_from_root();
    for (std::size_t index = 0; index < declared_.size(); ++index) {
      if (!declared_[index].is_seen) {
        refuse_unreached(index);
      }
    }
    Pose rest = acclaim_pose(bones_, rig_, std::vector<AcclaimMove>(bones_.size()));
    return {path,
            {std::move(bones_), std::move(rest)},
            nullptr,
            std::make_shared<const AcclaimRig>(std::move(rig_))};
  }

 private:
  std::size_t find(const Span& written) const {
    const std::string name(written.text());
    const auto found = index_of_.find(lower_case(name));
    if (found == index_of_.end()) {
      std::vector<std::string_view> names;
      names.reserve(declared_.size());
      for (const AsfBone& bone : declared_) {
        names.emplace_back(bone.name);
      }
      fail(written, fmt::format("':bonedata' has no {}{}", bone_called(name),
                                suggestion(name, names, "; add it there, or remove it here")));
    }
    return found->second;
  }

  void join(const AsfLink& link) {
    const std::size_t parent = find(link.parent);
    const std::size_t index = find(link.child);
    AsfBone& child = declared_[index];
    if (index == 0) {
      fail(link.child, "bone 'root' cannot be a child; remove it from this line");
    }
    if (child.parent) {
      fail(link.child, fmt::format("{} is a child of {} already; give it one parent",
                                   bone_called(child.name), quote(declared_[*child.parent].name)));
    }
    child.parent = parent;
    child.written_as_child = link.child;
    declared_[parent].children.push_back(index);
  }

  /// Lists the bones depth first, with children in the order written.
  void list_from_root() {
    std::vector<std::pair<std::size_t, int>> waiting{{0, -1}};
    while (!waiting.empty()) {
      const auto [index, listed_parent] = waiting.back();
      waiting.pop_back();
      AsfBone& bone = declared_[index];
      bone.is_seen = true;
      const auto listed_at = static_cast<int>(bones_.size());
      bones_.push_back({bone.name, listed_parent});
      rig_.bones.push_back({bone.direction.value_or(Vector{}), bone.length.value_or(0),
                            rotation_of(bone.axis, rig_.degrees_per_unit), bone.dofs});
      if (bone.children.empty()) {
        add_end(bone.name, listed_at);
      }
      for (auto child = bone.children.rbegin(); child != bone.children.rend(); ++child) {
        waiting.emplace_back(*child, listed_at);
      }
    }
  }

  void add_end(const std::string& owner, int listed_owner) {
    const auto is_taken = [&](const std::string& name) {
      const auto alike = index_of_.find(lower_case(name));
      return alike != index_of_.end() && declared_[alike->second].name == name;
    };
    std::string name = owner + "_End";
    for (int number = 2; is_taken(name); ++number) {
      name = fmt::format("{}_End{}", owner, number);
    }
    bones_.push_back({name, listed_owner, true});
    rig_.bones.emplace_back();
  }

  /// A bone that the root does not lead to has a chain of parents that stops short, or is a cycle.
  [[noreturn]] void refuse_unreached(std::size_t index) {
    while (declared_[index].parent && !declared_[index].is_seen) {
      declared_[index].is_seen = true;
      index = *declared_[index].parent;
    }
    const AsfBone& bone = declared_[index];
    if (bone.parent) {
      fail(bone.written_as_child,
           fmt::format("{} is its own ancestor; make it the child of a bone that leads to 'root'",
                       bone_called(bone.name)));
    }
    fail(bone.written, fmt::format("{} has no parent; list it after one in ':hierarchy'",
                                   bone_called(bone.name)));
  }

  std::vector<AsfBone> declared_;                          ///< The root is first.
  std::unordered_map<std::string, std::size_t> index_of_;  ///< Keys are names in lower case.
  std::vector<Bone> bones_;
  AcclaimRig rig_;
};

}  // namespace

Pose acclaim_pose(const std::vector<Bone>& bones, const AcclaimRig& rig,
                  std::span<const AcclaimMove> moves) {
  Pose pose(bones.size());
  // The preset places the whole recording, its path too.
  pose[0] = {rig.preset.translation + rig.preset.rotation * moves[0].translation,
             rig.preset.rotation * moves[0].rotation};
  for (std::size_t index = 1; index < bones.size(); ++index) {
    const auto parent = static_cast<std::size_t>(bones[index].parent);
    const double parent_length = rig.bones[parent].length + moves[parent].stretch;
    const Vector parent_end = parent_length * rig.bones[parent].direction;
    const Quaternion& bone_from_dofs = rig.bones[index].bone_from_dofs;
    pose[index] = {parent_end + bone_from_dofs * moves[index].translation,
                   bone_from_dofs * moves[index].rotation * inverse(bone_from_dofs)};
  }
  return pose;
}

SkeletonFile read_asf(const SourceFile& file) {
  return AsfJoiner(parse_asf(file)).finish(file.path());
}

}  // namespace nr
