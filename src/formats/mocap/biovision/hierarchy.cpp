// Reads the HIERARCHY of a BVH file.
#include <fmt/format.h>

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "base/suggest.h"
#include "formats/mocap/biovision/biovision.h"

namespace nr {
namespace {

constexpr std::array<MocapChannel, 6> kBiovisionChannels{
    {{"Xposition", MocapChannel::Kind::Translation, kAlongX},
     {"Yposition", MocapChannel::Kind::Translation, kAlongY},
     {"Zposition", MocapChannel::Kind::Translation, kAlongZ},
     {"Xrotation", MocapChannel::Kind::Rotation, kAlongX},
     {"Yrotation", MocapChannel::Kind::Rotation, kAlongY},
     {"Zrotation", MocapChannel::Kind::Rotation, kAlongZ}}};

std::optional<MocapChannel> biovision_channel(const Span& word) {
  for (const MocapChannel& channel : kBiovisionChannels) {
    if (spells(word, channel.name)) {
      return channel;
    }
  }
  return std::nullopt;
}

class BiovisionHierarchyReader {
 public:
  explicit BiovisionHierarchyReader(MocapWords& words) : words_(words) {}

  BiovisionHierarchy read() {
    words_.take("HIERARCHY");
    while (spells(words_.peek(), "ROOT")) {
      open_joint(words_.next());
      while (!open_.empty()) {
        read_field(words_.next());
      }
    }
    if (result_.written.empty()) {
      fail(words_.peek(), "the first bone should start here, as in 'ROOT Hips {'");
    }
    if (!words_.take("MOTION")) {
      refuse_ending(words_.peek());
    }
    name_ends();
    return std::move(result_);
  }

 private:
  struct OpenBone {
    std::size_t index;
    bool has_offset = false;
    bool has_child = false;
  };

  const Bone& bone() const { return result_.skeleton.bones[open_.back().index]; }
  std::string owner() const { return bone_called(bone().name); }

  void read_field(const Span& keyword) {
    const bool is_joint = !bone().is_end;
    if (spells(keyword, "}")) {
      close_bone(keyword);
    } else if (spells(keyword, "OFFSET")) {
      read_offset();
    } else if (is_joint && spells(keyword, "CHANNELS")) {
      read_channels();
    } else if (is_joint && spells(keyword, "JOINT")) {
      open_joint(keyword);
    } else if (is_joint && (spells(keyword, "End") || spells(keyword, "EndSite"))) {
      words_.phrase();
      open_bone(add_bone(bone().name + "_End", keyword, true));
    } else {
      refuse_field(keyword);
    }
  }

  std::size_t add_bone(const std::string& name, const Span& written, bool is_end) {
    if (!is_end && !names_.insert(name).second) {
      fail(written,
           fmt::format("there is a {} already; rename or remove one of them", bone_called(name)));
    }
    int parent = -1;
    if (!open_.empty()) {
      open_.back().has_child = true;
      parent = static_cast<int>(open_.back().index);
    }
    result_.skeleton.bones.push_back({name, parent, is_end});
    result_.skeleton.rest.emplace_back();
    result_.written.push_back(written);
    return result_.written.size() - 1;
  }

  /// Names the end sites last, so that the file's own names win any clash.
  void name_ends() {
    std::unordered_map<std::string, int> clashes;
    for (Bone& end : result_.skeleton.bones) {
      const std::string wanted = end.name;
      while (end.is_end && !names_.insert(end.name).second) {
        end.name = wanted + std::to_string(++clashes[wanted] + 1);
      }
    }
  }

  void open_joint(const Span& keyword) {
    const Span name = words_.phrase();
    if (is_missing(name)) {
      fail(keyword, fmt::format("this bone has no name; write one after {}", keyword.text()));
    }
    open_bone(add_bone(std::string(name.text()), name, false));
  }

  void open_bone(std::size_t index) {
    open_.push_back({index});
    if (!words_.take("{")) {
      fail(words_.peek(), owner() +
                              " lacks its '{' here; add it, or copy the file again if it "
                              "is cut short");
    }
  }

  void close_bone(const Span& brace) {
    if (!open_.back().has_offset) {
      fail(result_.written[open_.back().index], owner() + " has no OFFSET; add one");
    }
    if (!open_.back().has_child && !bone().is_end) {
      add_bone(bone().name + "_End", brace, true);
    }
    last_closed_ = open_.back().index;
    open_.pop_back();
  }

  void read_offset() {
    const std::string what = "the OFFSET of " + owner();
    if (open_.back().has_offset) {
      fail(words_.peek(), what + " is given twice; remove one, or add the JOINT that it is for");
    }
    const double x = required_mocap_number(words_.next(), what);
    const double y = required_mocap_number(words_.next(), what);
    const double z = required_mocap_number(words_.next(), what);
    result_.skeleton.rest[open_.back().index].translation = {x, y, z};
    open_.back().has_offset = true;
  }

  void read_channels() {
    const Span count = words_.next();
    const double promised = required_mocap_number(count, "the CHANNELS of " + owner());
    double found = 0;
    while (const std::optional<MocapChannel> channel = biovision_channel(words_.peek())) {
      words_.next();
      result_.columns.push_back({open_.back().index, *channel});
      ++found;
    }
    const Span stray = words_.peek_on_line();
    if (found < promised && !is_missing(stray) && !spells(stray, "}")) {
      fail(stray, fmt::format("{} has no channel {}; write Xposition, Xrotation, or the same for "
                              "Y or Z",
                              owner(), quote(stray.text())));
    }
    if (found != promised) {
      fail(count, fmt::format("{} lists {}, and not {}; correct the count or the list", owner(),
                              counted(found, "channel"), count.text()));
    }
  }

  [[noreturn]] void refuse_field(const Span& word) const {
    if (is_missing(word) || spells(word, "MOTION") || spells(word, "ROOT")) {
      fail(word,
           owner() + " lacks its '}' here; add it, or copy the file again if it is cut short");
    }
    if (bone().is_end) {
      fail(word, fmt::format("{} is an End Site, which holds only an OFFSET of three numbers; "
                             "write '}}' before {}",
                             owner(), quote(word.text())));
    }
    fail(word, fmt::format("{} has no field {}{}", owner(), quote(word.text()),
                           suggestion(word.text(), {"OFFSET", "CHANNELS", "JOINT"},
                                      "; write OFFSET, CHANNELS, JOINT, End Site or '}'")));
  }

  [[noreturn]] void refuse_ending(const Span& word) const {
    const std::string root = bone_called(result_.skeleton.bones[last_closed_].name);
    if (is_missing(word)) {
      fail(word, fmt::format("the file ends after {}, with no MOTION; copy it again if it is cut "
                             "short, or add 'MOTION Frames: 0'",
                             root));
    }
    fail(word, fmt::format("{} is closed, so MOTION or another ROOT should follow, and not {}; "
                           "look for a '}}' too many",
                           root, quote(word.text())));
  }

  MocapWords& words_;
  BiovisionHierarchy result_;
  std::vector<OpenBone> open_;
  std::size_t last_closed_ = 0;
  std::unordered_set<std::string> names_;
};

}  // namespace

BiovisionHierarchy read_biovision_hierarchy(MocapWords& words) {
  return BiovisionHierarchyReader(words).read();
}

}  // namespace nr
