// Reads the frames of an AMC file.
#include <fmt/format.h>

#include <unordered_map>

#include "base/suggest.h"
#include "formats/mocap/acclaim/acclaim.h"
#include "formats/mocap/words.h"
#include "math/angle.h"
#include "math/quaternion.h"

namespace nr {
namespace {

class AmcReader {
 public:
  AmcReader(const SourceFile& file, const SkeletonFile& skeleton)
      : words_(file, MocapSyntax::Acclaim),
        bones_(skeleton.skeleton.bones),
        rig_(*skeleton.rig),
        skeleton_name_(quote(skeleton.path.filename().string())),
        degrees_per_unit_(rig_.degrees_per_unit),
        moves_(bones_.size()),
        times_given_(bones_.size()) {
    for (std::size_t index = 0; index < bones_.size(); ++index) {
      if (!bones_[index].is_end) {
        index_of_.emplace(lower_case(bones_[index].name), index);
      }
    }
  }

  Clip read() {
    while (words_.peek().text().starts_with(':')) {
      read_setting(words_.next());
    }
    if (!at_frame_number()) {
      fail(words_.peek(),
           "the first frame should start here, with its number on a line of its own; add it, or "
           "copy the file again if it is cut short");
    }
    check_clip_size(words_.peek(), count_frames(), bones_.size());
    while (at_frame_number()) {
      read_frame(words_.next());
    }
    return std::move(clip_);
  }

 private:
  void read_setting(const Span& keyword) {
    const auto meant = closest_word(
        keyword.text(), {":FULLY-SPECIFIED", ":DEGREES", ":RADIANS", ":SAMPLES-PER-SECOND"});
    if (spells(keyword, ":fully-specified")) {
      is_fully_specified_ = true;
    } else if (spells(keyword, ":degrees")) {
      degrees_per_unit_ = 1;
    } else if (spells(keyword, ":radians")) {
      degrees_per_unit_ = degrees(1);
    } else if (spells(keyword, ":samples-per-second")) {
      read_rate(words_.next_on_line());
    } else if (meant) {
      fail(keyword, fmt::format("an AMC file has no setting {}; did you mean {}?",
                                quote(keyword.text()), quote(*meant)));
    }
    words_.skip_line();
  }

  void read_rate(const Span& word) {
    clip_.fps = required_mocap_number(word, "':SAMPLES-PER-SECOND'");
    if (clip_.fps <= 0) {
      fail(word, "':SAMPLES-PER-SECOND' must be above 0, such as 120");
    }
  }

  bool at_frame_number() const {
    MocapWords ahead = words_;
    return mocap_number(ahead.next()) && is_missing(ahead.next_on_line());
  }

  double count_frames() const {
    MocapWords ahead = words_;
    double count = 0;
    for (Span first = ahead.next(); !is_missing(first); first = ahead.next()) {
      count += mocap_number(first) ? 1 : 0;
      ahead.skip_line();
    }
    return count;
  }

  void read_frame(const Span& number) {
    check_order(number);
    frame_number_ = number;
    is_given_.assign(bones_.size(), false);
    while (!is_missing(words_.peek()) && !at_frame_number()) {
      read_bone_line(words_.next());
    }
    check_all_given();
    clip_.frames.push_back(acclaim_pose(bones_, rig_, moves_));
  }

  void check_order(const Span& number) const {
    const std::optional<double> before = mocap_number(frame_number_);
    if (before && mocap_number(number) != *before + 1) {
      fail(number, fmt::format("frame {} follows frame {}; number the frames one after another, or "
                               "copy the file again if it is cut short",
                               number.text(), frame_number_.text()));
    }
  }

  /// Without :FULLY-SPECIFIED a frame may leave a bone out. But when only the last of several does,
  /// the file is cut short.
  bool is_expected(std::size_t index) const {
    if (is_fully_specified_) {
      return !rig_.bones[index].dofs.empty();
    }
    const std::size_t earlier = clip_.frames.size();
    return earlier > 1 && times_given_[index] == earlier && is_missing(words_.peek());
  }

  void check_all_given() const {
    for (std::size_t index = 0; index < bones_.size(); ++index) {
      if (is_given_[index] || !is_expected(index)) {
        continue;
      }
      const std::string advice =
          is_missing(words_.peek())
              ? "the file ends in this frame, so copy it again if it is cut short"
              : "add its line, or check that this motion is for " + skeleton_name_;
      fail(frame_number_, fmt::format("frame {} lacks {}; {}", frame_number_.text(),
                                      bone_called(bones_[index].name), advice));
    }
  }

  std::size_t find_bone(const Span& written) const {
    const std::string name(written.text());
    const auto found = index_of_.find(lower_case(name));
    if (found != index_of_.end()) {
      return found->second;
    }
    std::vector<std::string_view> names;
    for (const Bone& bone : bones_) {
      if (!bone.is_end) {
        names.emplace_back(bone.name);
      }
    }
    fail(written, fmt::format("{} has no {}{}", skeleton_name_, bone_called(name),
                              suggestion(name, names, "; use the skeleton of this motion")));
  }

  void read_bone_line(const Span& name) {
    const std::size_t index = find_bone(name);
    if (is_given_[index]) {
      fail(name, fmt::format("frame {} has {} twice; remove one, or add the next frame's number",
                             frame_number_.text(), bone_called(bones_[index].name)));
    }
    is_given_[index] = true;
    ++times_given_[index];
    values_.clear();
    for (Span word = words_.next_on_line(); !is_missing(word); word = words_.next_on_line()) {
      values_.push_back(word);
    }
    if (values_.size() != rig_.bones[index].dofs.size()) {
      refuse_count(name, index);
    }
    moves_[index] = move_of(index);
  }

  [[noreturn]] void refuse_count(const Span& name, std::size_t index) const {
    std::vector<std::string> dofs;
    for (const MocapChannel& dof : rig_.bones[index].dofs) {
      dofs.emplace_back(dof.name);
    }
    const bool is_cut_short = values_.size() < dofs.size() && is_missing(words_.peek());
    fail(name,
         fmt::format("{} has {} here, but {} gives it {}; {}", bone_called(bones_[index].name),
                     counted(static_cast<double>(values_.size()), "value"), skeleton_name_,
                     dofs.empty() ? "none" : listed(dofs),
                     is_cut_short ? "the file ends here, so copy it again if it is cut short"
                                  : "correct the line, or use the skeleton of this motion"));
  }

  /// Each turn is about the bone's unturned axes, so the first listed acts first.
  AcclaimMove move_of(std::size_t index) const {
    AcclaimMove move;
    auto word = values_.begin();
    for (const MocapChannel& dof : rig_.bones[index].dofs) {
      const std::optional<double> value = mocap_number(*word);
      if (!value) {
        refuse_mocap_number(*word,
                            fmt::format("{} of {}", dof.name, bone_called(bones_[index].name)));
      }
      if (dof.kind == MocapChannel::Kind::Translation) {
        move.translation = move.translation + *value * dof.axis;
      } else if (dof.kind == MocapChannel::Kind::Rotation) {
        move.rotation = turn_about(dof.axis, *value * degrees_per_unit_) * move.rotation;
      } else {
        move.stretch = *value;
      }
      ++word;
    }
    return move;
  }

  MocapWords words_;
  const std::vector<Bone>& bones_;
  const AcclaimRig& rig_;
  std::string skeleton_name_;
  std::unordered_map<std::string, std::size_t> index_of_;  ///< Keys are names in lower case.
  double degrees_per_unit_;
  bool is_fully_specified_ = false;
  Span frame_number_;
  std::vector<AcclaimMove> moves_;  ///< A bone that a frame leaves out stays as it was.
  std::vector<std::size_t> times_given_;
  std::vector<bool> is_given_;  ///< Marks the bones that this frame has given.
  std::vector<Span> values_;    ///< Holds the numbers of the current line.
  Clip clip_;
};

}  // namespace

Clip read_amc(const SourceFile& file, const SkeletonFile& skeleton) {
  return AmcReader(file, skeleton).read();
}

}  // namespace nr
