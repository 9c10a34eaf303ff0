#include "language/statements/motion/keys.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "language/statements/steps.h"
#include "math/quaternion.h"

namespace nr {
namespace {

/// As a share of an axis's length. A rotation matrix that is typed with four digits stays below it.
constexpr double kTypedShear = 1e-3;

Interpolation interpolation_of(const Fields& fields) {
  const std::optional<Statement> field = fields.find(Keyword::Interpolation);
  if (!field || equal_ignoring_case(field->name(), "linear")) {
    return Interpolation::Linear;
  }
  return equal_ignoring_case(field->name(), "step") ? Interpolation::Step : Interpolation::Smooth;
}

/// Calls `read_key` with the fields of each key.
template <class ReadKey>
Timeline read_timeline(Fields& fields, std::string_view example, ReadKey read_key) {
  Timeline timeline{{}, interpolation_of(fields), fields.has(Keyword::Loop)};
  for (const Statement statement : fields.block().body()) {
    if (statement.keyword() != Keyword::Key) {
      continue;
    }
    Fields key = fields.inner(statement);
    const Computed at = fields.calculator().number_of(statement, 0);
    const double time = at.value.number();
    key.add_dependencies(at.dependencies);
    if (!at.value.is_known()) {
      key.give_up();
    }
    if (!timeline.times.empty() && time <= timeline.times.back()) {
      key.error(
          fmt::format("this key is at {:g}, and the one before it at {:g}; write the keys in "
                      "order, each at a time of its own",
                      time, timeline.times.back()));
    }
    timeline.times.push_back(time);
    read_key(key);
    fields.absorb(key);
  }
  if (timeline.times.empty()) {
    fields.error(
        fmt::format("{} has no key; add some, as in {}", quote(fields.block().word()), example));
  }
  return timeline;
}

bool only_turns(Keyword step) {
  return step == Keyword::LookAt || (step >= Keyword::XRotate && step <= Keyword::Quaternion);
}

/// The matrix as this rotation after a scale, if it is that.
std::optional<KeyPlace> split_with(const Affine& matrix, const Quaternion& turn) {
  std::array<double, 3> scale{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vector along = rotation(turn).column(axis);
    const Vector column = matrix.column(axis);
    if (length(across(column, along)) > kTypedShear * length(column)) {
      return std::nullopt;
    }
    scale[axis] = dot(column, along);
  }
  return KeyPlace{matrix.translation, turn, {scale[0], scale[1], scale[2]}};
}

/// The rotation in a matrix. Only the steps as written tell `Scale -1 -1 1` from a half turn, or
/// give the rotation under a scale of 0.
Affine rotation_in(const Affine& matrix, const Affine& written_turns, const Affine& written_scale) {
  if (is_singular(matrix)) {
    return written_turns;
  }
  const auto unmirrored = [&](std::size_t axis) {
    return std::copysign(1.0, written_scale.rows[axis][axis]) * matrix.column(axis);
  };
  const Vector y = unit(unmirrored(1));
  const Vector z = unit(across(unmirrored(2), y));
  return from_columns(cross(y, z), y, z, {});
}

KeyPlace read_key_place(Fields& key, const LanguageRules& rules) {
  Steps all{.may_be_singular = true};
  Steps turns = all;
  Steps scales = all;
  for (const Statement& step : key.all()) {
    const Keyword keyword = step.keyword();
    if (is_step(keyword)) {
      apply_step(all, key.inner(step), rules);
    }
    if (only_turns(keyword)) {
      apply_step(turns, key.inner(step), rules);
    } else if (keyword == Keyword::Scale || keyword == Keyword::UniformScale) {
      apply_step(scales, key.inner(step), rules);
    }
  }
  key.add_dependencies(all.dependencies);
  if (is_pending(all.dependencies)) {
    key.give_up();
  }
  const std::optional<KeyPlace> place = split_with(
      all.product, quaternion_of(rotation_in(all.product, turns.product, scales.product)));
  if (!place) {
    key.error(
        "this key has shear, so it cannot be split into a translation, a rotation and a scale; "
        "write its Scale after its rotations, or outside the Keyframes");
  }
  return place.value_or(KeyPlace{});
}

}  // namespace

std::optional<std::vector<Track>> read_track(Fields& fields, Value& first_key) {
  std::vector<Track> tracks;
  const auto zeroed = [](const Value& value) {
    return item_by_item({&value, 1}, [](std::span<const double> /*number*/) { return 0.0; });
  };
  const Timeline timeline = read_timeline(fields, "key 0 -30  key 1 30", [&](Fields& key) {
    const Computed computed = key.value_of(key.block(), 1);
    std::vector<double> numbers;
    if (!computed.value.is_known()) {
      return;
    }
    if (flatten(computed.value, numbers) != nullptr || numbers.empty() ||
        (first_key.is_known() && zeroed(first_key) != zeroed(computed.value))) {
      key.calculator().report_kind(computed, key.block().operand_span(1), "a key",
                                   first_key.is_known()
                                       ? kind_of(first_key) + ", like the first key"
                                       : "a number or a list of numbers");
      return key.give_up();
    }
    first_key = first_key.is_known() ? first_key : computed.value;
    tracks.resize(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      tracks[i].values.push_back(numbers[i]);
    }
  });
  for (Track& track : tracks) {
    track.timeline = timeline;
  }
  return fields.is_sound() ? std::optional(std::move(tracks)) : std::nullopt;
}

Affine keyframes_now(Fields& fields, const LanguageRules& rules) {
  Keyframes keyframes;
  keyframes.timeline = read_timeline(fields, "key 0 { }  key 1 { YRotate 90 }", [&](Fields& key) {
    keyframes.places.push_back(read_key_place(key, rules));
  });
  const std::optional<Statement> rotation = fields.block().field(Keyword::Rotation);
  keyframes.turns_evenly = !rotation || equal_ignoring_case(rotation->name(), "slerp");
  const double time = fields.time();
  if (!fields.is_sound()) {
    return {};
  }
  if (is_timed(fields.calculator().time().dependencies)) {
    fields.calculator().note_motion(keyframes.timeline.times.back(), time,
                                    keyframes.timeline.loops);
  }
  return matrix_of(place_at(keyframes, time));
}

}  // namespace nr
