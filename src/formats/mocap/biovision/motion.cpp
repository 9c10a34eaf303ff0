// Reads the MOTION of a BVH file.
#include <fmt/format.h>

#include <cmath>

#include "formats/mocap/biovision/biovision.h"
#include "math/quaternion.h"

namespace nr {
namespace {

/// Consumes the rest of the line, and counts its words.
std::size_t count_words_on_line(MocapWords& words) {
  std::size_t count = 0;
  while (!is_missing(words.next_on_line())) {
    ++count;
  }
  return count;
}

class BiovisionMotionReader {
 public:
  BiovisionMotionReader(MocapWords& words, const Skeleton& skeleton,
                        const std::vector<BiovisionColumn>& columns)
      : words_(words), skeleton_(skeleton), columns_(columns) {}

  Clip read(Diagnostics& warnings) {
    Clip clip;
    read_frame_count();
    if (promised_ == 0 && is_missing(words_.peek())) {
      return clip;
    }
    clip.fps = read_rate();
    const bool adds_up = count_values() == promised_ * static_cast<double>(columns_.size());
    const double frames = adds_up ? promised_ : count_frames(warnings);
    // With no channels there are no values to confirm the frame count, and nothing moves.
    if (columns_.empty()) {
      return clip;
    }
    check_clip_size(written_count_, frames, skeleton_.bones.size());
    while (static_cast<double>(clip.frames.size()) < frames) {
      clip.frames.push_back(read_frame());
    }
    return clip;
  }

 private:
  void expect(std::string_view keyword, std::string_view example) {
    if (!words_.take(keyword)) {
      fail(words_.peek(), fmt::format("a line such as '{}' should be here; add it, or copy the "
                                      "file again if it is cut short",
                                      example));
    }
    words_.take(":");
  }

  void read_frame_count() {
    expect("Frames", "Frames: 100");
    written_count_ = words_.next_on_line();
    promised_ = required_mocap_number(written_count_, "'Frames:'");
    if (promised_ < 0 || promised_ != std::floor(promised_)) {
      fail(written_count_, "'Frames:' needs a whole number, 0 or more");
    }
  }

  double read_rate() {
    constexpr std::string_view kExample = "Frame Time: 0.0333333";
    expect("Frame", kExample);
    expect("Time", kExample);
    const Span word = words_.next_on_line();
    const double seconds = required_mocap_number(word, "'Frame Time:'");
    if (promised_ == 0 && is_missing(words_.peek())) {
      return Clip().fps;
    }
    if (seconds <= 0 || !std::isfinite(1 / seconds)) {
      fail(word, "'Frame Time:' must be above 0; it is in seconds, so 0.0333333 is 30 fps");
    }
    return 1 / seconds;
  }

  double count_values() const {
    MocapWords ahead = words_;
    double count = 0;
    while (!is_missing(ahead.next())) {
      ++count;
    }
    return count;
  }

  /// Names a column, as in "Xrotation of bone 'Head'".
  std::string name_of(const BiovisionColumn& column) const {
    return fmt::format("{} of {}", column.channel.name,
                       bone_called(skeleton_.bones[column.bone].name));
  }

  Pose read_frame() {
    Pose pose = skeleton_.rest;
    for (const BiovisionColumn& column : columns_) {
      const Span word = words_.next();
      const std::optional<double> value = mocap_number(word);
      if (!value) {
        refuse_mocap_number(word, name_of(column));
      }
      BonePlace& place = pose[column.bone];
      const Vector axis = column.channel.axis;
      if (column.channel.kind == MocapChannel::Kind::Translation) {
        place.translation = across(place.translation, axis) + *value * axis;
      } else {
        place.rotation = place.rotation * turn_about(axis, *value);
      }
    }
    return pose;
  }

  /// The values do not add up. A frame may be wrapped, but is likely to end where a line does, so
  /// the first that does not is the one at fault.
  double count_frames(Diagnostics& warnings) {
    if (columns_.empty()) {
      fail(words_.peek(), "no bone has CHANNELS, so no values should be here; add the CHANNELS");
    }
    const MocapWords start = words_;
    std::size_t frames = 0;
    while (!is_missing(words_.peek())) {
      skip_whole_frame(frames++);
    }
    const auto found = static_cast<double>(frames);
    if (found < promised_) {
      fail(written_count_,
           fmt::format("this promises {}, but the file ends after {}, before {}; copy it again if "
                       "it is cut short, or write 'Frames: {}'",
                       counted(promised_, "frame"), grouped(found), name_of(columns_[0]), frames));
    }
    warnings.warning(
        written_count_,
        fmt::format(
            "this promises {}, but the file has {}, which are all played; write 'Frames: {}'",
            counted(promised_, "frame"), grouped(found), frames));
    words_ = start;
    return found;
  }

  void skip_whole_frame(std::size_t frame) {
    const std::size_t needed = columns_.size();
    const Span start = words_.next();
    std::size_t found = 1 + count_words_on_line(words_);
    if (found > needed) {
      fail(start, fmt::format("frame {} has {} values, but the CHANNELS end after {}, with {}; "
                              "correct the line or the CHANNELS",
                              frame, found, needed, name_of(columns_.back())));
    }
    while (found < needed) {
      const Span end = words_.next_on_line();
      const bool is_last = is_missing(words_.next());
      const std::size_t more = 1 + count_words_on_line(words_);
      if (is_last || found + more > needed) {
        fail(end, fmt::format("frame {} has {} of its {} values, and stops before {}; {}", frame,
                              found, needed, name_of(columns_[found]),
                              is_last ? "the file ends here, so copy it again if it is cut short"
                                      : "correct the line or the CHANNELS"));
      }
      found += more;
    }
  }

  MocapWords& words_;
  const Skeleton& skeleton_;
  const std::vector<BiovisionColumn>& columns_;
  Span written_count_;
  double promised_ = 0;  ///< This is the declared frame count. Nothing is allocated by it.
};

}  // namespace

Clip read_biovision_motion(MocapWords& words, const Skeleton& skeleton,
                           const std::vector<BiovisionColumn>& columns, Diagnostics& warnings) {
  return BiovisionMotionReader(words, skeleton, columns).read(warnings);
}

}  // namespace nr
