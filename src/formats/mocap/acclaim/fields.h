// The values that follow a keyword on its line in an ASF file. For messages, `owner` is what they
// belong to, as in "bone 'head'".
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "formats/mocap/channel.h"
#include "formats/mocap/words.h"

namespace nr {

double read_asf_number(MocapWords& words, const Span& keyword, std::string_view owner);
Vector read_asf_vector(MocapWords& words, const Span& keyword, std::string_view owner);
/// Such as `ZYX`.
std::array<Vector, 3> read_axis_order(MocapWords& words, std::string_view owner);
std::vector<MocapChannel> read_dofs(MocapWords& words, std::string_view owner);
/// tx ty tz rx ry rz
std::vector<MocapChannel> usual_root_dofs();
/// They may run over several lines. Playback is never clamped to them.
void skip_limits(MocapWords& words);

[[noreturn]] void refuse_asf_keyword(const Span& word, std::string_view owner,
                                     const std::vector<std::string_view>& known);

}  // namespace nr
