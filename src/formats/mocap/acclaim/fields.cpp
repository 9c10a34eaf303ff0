#include "formats/mocap/acclaim/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/suggest.h"

namespace nr {
namespace {

constexpr std::array<MocapChannel, 7> kAcclaimDofs{{{"tx", MocapChannel::Kind::Move, kAlongX},
                                                    {"ty", MocapChannel::Kind::Move, kAlongY},
                                                    {"tz", MocapChannel::Kind::Move, kAlongZ},
                                                    {"rx", MocapChannel::Kind::Turn, kAlongX},
                                                    {"ry", MocapChannel::Kind::Turn, kAlongY},
                                                    {"rz", MocapChannel::Kind::Turn, kAlongZ},
                                                    {"l", MocapChannel::Kind::Stretch, {}}}};

bool is_joint_limit(const Span& word) {
  return parse_number(word.text()) || spells(word, "inf") || spells(word, "-inf") ||
         spells(word, "+inf");
}

}  // namespace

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
    const auto* const dof = std::find_if(kAcclaimDofs.begin(), kAcclaimDofs.end(), is_named);
    if (dof == kAcclaimDofs.end()) {
      fail(word, fmt::format("{} cannot move by {}; write tx, ty, tz, rx, ry, rz or l", owner,
                             quote(word.text())));
    }
    if (std::any_of(dofs.begin(), dofs.end(), is_named)) {
      fail(word, fmt::format("{} lists {} twice; remove one", owner, quote(word.text())));
    }
    dofs.push_back(*dof);
  }
  return dofs;
}

std::vector<MocapChannel> usual_root_dofs() {
  return {kAcclaimDofs.begin(), kAcclaimDofs.begin() + 6};
}

void skip_limits(MocapWords& words) {
  while (is_joint_limit(words.peek())) {
    words.next();
  }
}

void refuse_asf_keyword(const Span& word, std::string_view owner,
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

}  // namespace nr
