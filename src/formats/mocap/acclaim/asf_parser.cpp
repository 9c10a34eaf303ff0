#include "formats/mocap/acclaim/asf_parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/suggest.h"
#include "formats/mocap/words.h"
#include "math/angle.h"

namespace nr {
namespace {

constexpr std::array<MocapChannel, 7> kAcclaimDofs{
    {{"tx", MocapChannel::Kind::Translation, kAlongX},
     {"ty", MocapChannel::Kind::Translation, kAlongY},
     {"tz", MocapChannel::Kind::Translation, kAlongZ},
     {"rx", MocapChannel::Kind::Rotation, kAlongX},
     {"ry", MocapChannel::Kind::Rotation, kAlongY},
     {"rz", MocapChannel::Kind::Rotation, kAlongZ},
     {"l", MocapChannel::Kind::Stretch, {}}}};

bool is_joint_limit(const Span& word) {
  return parse_number(word.text()) || spells(word, "inf") || spells(word, "-inf") ||
         spells(word, "+inf");
}

// The next functions read the values that follow a keyword on its line. For messages, `owner` is
// what they belong to, as in "bone 'head'".

double read_asf_number(MocapWords& words, const Span& keyword, std::string_view owner) {
  return required_mocap_number(words.next_on_line(),
                               fmt::format("the {} of {}", keyword.text(), owner));
}

Vector read_asf_vector(MocapWords& words, const Span& keyword, std::string_view owner) {
  const double x = read_asf_number(words, keyword, owner);
  const double y = read_asf_number(words, keyword, owner);
  const double z = read_asf_number(words, keyword, owner);
  return {x, y, z};
}

/// Reads an order of axes, such as `ZYX`.
std::array<Vector, 3> read_axis_order(MocapWords& words, std::string_view owner) {
  constexpr std::string_view kLetters = "xyz";
  constexpr std::array<Vector, 3> kAxes{kAlongX, kAlongY, kAlongZ};
  const Span word = words.next_on_line();
  const std::string order = lower_case(word.text());
  if (!std::is_permutation(order.begin(), order.end(), kLetters.begin(), kLetters.end())) {
    fail(word, fmt::format("the axis of {} needs an order here, such as XYZ or ZYX", owner));
  }
  const auto axis = [&](std::size_t turn) { return kAxes[kLetters.find(order[turn])]; };
  return {axis(0), axis(1), axis(2)};
}

std::vector<MocapChannel> read_dofs(MocapWords& words, std::string_view owner) {
  std::vector<MocapChannel> dofs;
  for (Span word = words.next_on_line(); !is_missing(word); word = words.next_on_line()) {
    const auto is_named = [&](const MocapChannel& dof) { return spells(word, dof.name); };
    const auto* const dof = std::ranges::find_if(kAcclaimDofs, is_named);
    if (dof == kAcclaimDofs.end()) {
      fail(word, fmt::format("{} cannot move by {}; write tx, ty, tz, rx, ry, rz or l", owner,
                             quote(word.text())));
    }
    if (std::ranges::any_of(dofs, is_named)) {
      fail(word, fmt::format("{} lists {} twice; remove one", owner, quote(word.text())));
    }
    dofs.push_back(*dof);
  }
  return dofs;
}

/// Limits may run over several lines. Playback is never clamped to them.
void skip_limits(MocapWords& words) {
  while (is_joint_limit(words.peek())) {
    words.next();
  }
}

[[noreturn]] void refuse_asf_keyword(const Span& word, std::string_view owner,
                                     const std::vector<std::string_view>& known) {
  if (parse_number(word.text())) {
    fail(word, fmt::format("{} has a number too many here; remove it, and write any decimals with "
                           "a point",
                           owner));
  }
  const std::string choices = "; write " + listed({known.begin(), known.end()}, "or");
  fail(word, fmt::format("{} has no field {}{}", owner, quote(word.text()),
                         suggestion(word.text(), known, choices)));
}

class AsfParser {
 public:
  explicit AsfParser(const SourceFile& file) : words_(file, MocapSyntax::Acclaim) {
    text_.bones.emplace_back().name = "root";
    root().dofs = {kAcclaimDofs.begin(), kAcclaimDofs.begin() + 6};
  }

  AsfText parse() {
    for (Span word = words_.next(); !is_missing(word); word = words_.next()) {
      read_section(word);
    }
    if (!has_hierarchy_) {
      fail(words_.next(), fmt::format("the file ends after {}, with no ':hierarchy'; add one, or "
                                      "copy the file again if it is cut short",
                                      bone_called(text_.bones.back().name)));
    }
    return std::move(text_);
  }

 private:
  AsfBone& root() { return text_.bones.front(); }

  bool in_section() const {
    const Span word = words_.peek();
    return !is_missing(word) && !word.text().starts_with(':');
  }

  void read_section(const Span& heading) {
    if (spells(heading, ":units")) {
      read_units();
    } else if (spells(heading, ":root")) {
      read_root();
    } else if (spells(heading, ":bonedata")) {
      read_bones();
    } else if (spells(heading, ":hierarchy")) {
      read_hierarchy();
    } else {
      skip_other_line(heading);
    }
  }

  /// :version, :name, :documentation, :skin and a vendor's own sections do not bear on the pose.
  void skip_other_line(const Span& first) {
    const auto meant = closest_word(first.text(), {":units", ":root", ":bonedata", ":hierarchy"});
    if (meant && first.text().starts_with(':')) {
      fail(first, fmt::format("an ASF file has no section {}; did you mean {}?",
                              quote(first.text()), quote(*meant)));
    }
    words_.skip_line();
  }

  void read_units() {
    while (in_section()) {
      const Span keyword = words_.next();
      if (spells(keyword, "angle")) {
        read_angle_unit();
      } else if (spells(keyword, "mass") || spells(keyword, "length")) {
        read_asf_number(words_, keyword, "':units'");
      } else {
        refuse_asf_keyword(keyword, "':units'", {"mass", "length", "angle"});
      }
    }
  }

  void read_angle_unit() {
    const Span word = words_.next_on_line();
    const std::string name = lower_case(word.text());
    if (!name.starts_with("deg") && !name.starts_with("rad")) {
      fail(word, "the unit of angles must be 'deg' or 'rad'");
    }
    text_.degrees_per_unit = name.starts_with("rad") ? degrees(1) : 1;
  }

  void read_root() {
    const std::string owner = bone_called("root");
    while (in_section()) {
      const Span keyword = words_.next();
      if (spells(keyword, "order")) {
        root().dofs = read_dofs(words_, owner);
      } else if (spells(keyword, "axis")) {
        root().axis.order = read_axis_order(words_, owner);
      } else if (spells(keyword, "position")) {
        text_.root_position = read_asf_vector(words_, keyword, owner);
      } else if (spells(keyword, "orientation")) {
        root().axis.about_xyz = read_asf_vector(words_, keyword, owner);
      } else {
        refuse_asf_keyword(keyword, owner, {"order", "axis", "position", "orientation"});
      }
    }
  }

  static std::string owner_of(const AsfBone& bone) {
    return bone.name.empty() ? "this bone" : bone_called(bone.name);
  }

  void read_bones() {
    while (in_section()) {
      const Span begin = words_.next();
      if (!spells(begin, "begin")) {
        fail(begin, fmt::format("{} stands outside any bone; start each bone with 'begin'",
                                quote(begin.text())));
      }
      text_.bones.push_back(read_bone(begin));
    }
  }

  AsfBone read_bone(const Span& begin) {
    AsfBone bone;
    while (!words_.take("end")) {
      if (!in_section() || spells(words_.peek(), "begin")) {
        fail(words_.peek(), fmt::format("{} lacks its 'end' here; add it, or copy the file again "
                                        "if it is cut short",
                                        owner_of(bone)));
      }
      read_field(words_.next(), bone);
    }
    const auto require = [&](bool is_there, std::string_view field) {
      if (!is_there) {
        fail(begin, fmt::format("{} has no '{}'; add one", owner_of(bone), field));
      }
    };
    require(!bone.name.empty(), "name");
    require(bone.direction.has_value(), "direction");
    require(bone.length.has_value(), "length");
    return bone;
  }

  void read_field(const Span& keyword, AsfBone& bone) {
    const std::string owner = owner_of(bone);
    if (spells(keyword, "name")) {
      bone.written = words_.next_on_line();
      bone.name = bone.written.text();
    } else if (spells(keyword, "direction")) {
      bone.direction = read_asf_vector(words_, keyword, owner);
    } else if (spells(keyword, "length")) {
      bone.length = read_asf_number(words_, keyword, owner);
    } else if (spells(keyword, "axis")) {
      bone.axis.about_xyz = read_asf_vector(words_, keyword, owner);
      bone.axis.order = read_axis_order(words_, owner);
    } else if (spells(keyword, "dof")) {
      bone.dofs = read_dofs(words_, owner);
    } else if (spells(keyword, "limits")) {
      skip_limits(words_);
    } else if (spells(keyword, "id") || spells(keyword, "bodymass") || spells(keyword, "cofmass")) {
      read_asf_number(words_, keyword, owner);
    } else {
      refuse_asf_keyword(
          keyword, owner,
          {"id", "name", "direction", "length", "axis", "dof", "limits", "bodymass", "cofmass"});
    }
  }

  void read_hierarchy() {
    has_hierarchy_ = true;
    const bool needs_end = words_.take("begin");
    std::string last = "root";
    while (in_section()) {
      const Span parent = words_.next();
      if (spells(parent, "end") && is_missing(words_.peek_on_line())) {
        return;
      }
      last = parent.text();
      for (Span child = words_.next_on_line(); !is_missing(child); child = words_.next_on_line()) {
        text_.links.push_back({parent, child});
      }
    }
    if (needs_end) {
      fail(words_.peek(), fmt::format("':hierarchy' lacks its 'end' after {}; add it, or copy the "
                                      "file again if it is cut short",
                                      bone_called(last)));
    }
  }

  MocapWords words_;
  AsfText text_;
  bool has_hierarchy_ = false;
};

}  // namespace

AsfText parse_asf(const SourceFile& file) {
  return AsfParser(file).parse();
}

}  // namespace nr
