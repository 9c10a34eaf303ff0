#include "formats/inventor/coin/motion.h"

#include <Inventor/SoDB.h>
#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/VRMLnodes/SoVRMLScript.h>
#include <Inventor/actions/SoGetMatrixAction.h>
#include <Inventor/engines/SoEngine.h>
#include <Inventor/lists/SoFieldList.h>
#include <Inventor/nodes/SoNodes.h>
#include <fmt/format.h>

#include "base/text.h"
#include "math/angle.h"
#include "math/quaternion.h"

namespace nr::coin {
namespace {

/// Returns the engine or node whose output reaches a field, also through a PROTO's interface.
SoFieldContainer* driver_of(const SoField& field) {
  std::set<const SoField*> seen;
  for (const SoField* at = &field; seen.insert(at).second;) {
    SoEngineOutput* output = nullptr;
    SoField* master = nullptr;
    if (at->getConnectedEngine(output)) {
      return output->getFieldContainer();
    }
    at = at->getConnectedField(master) ? master : at;
  }
  return nullptr;
}

bool is_driven_by_time(const SoField& field, std::set<const SoField*>& seen) {
  const SoFieldContainer* owner = field.getContainer();
  if (&field == SoDB::getGlobalField("realTime") ||
      (owner != nullptr && is<SoVRMLScript>(*owner))) {
    return true;
  }
  if (!field.isConnected() || !seen.insert(&field).second) {
    return false;
  }
  SoFieldList inputs;
  SoEngineOutput* output = nullptr;
  if (field.getConnectedEngine(output)) {
    if (is<SoVRMLTimeSensor>(*output->getFieldContainer())) {
      return true;
    }
    output->getFieldContainer()->getAllFields(inputs);
  } else {
    field.getConnections(inputs);
  }
  for (int i = 0; i < inputs.getLength(); ++i) {
    if (is_driven_by_time(*inputs[i], seen)) {
      return true;
    }
  }
  return false;
}

void append(Vector v, std::vector<double>& numbers) {
  numbers.insert(numbers.end(), {v.x, v.y, v.z});
}

void append(const Quaternion& q, std::vector<double>& numbers) {
  numbers.insert(numbers.end(), {q.x, q.y, q.z, q.w});
}

std::vector<double> key_values(SoFieldContainer& interpolator) {
  std::vector<double> numbers;
  SoField* values = interpolator.getField("keyValue");
  if (const auto* vectors = as<SoMFVec3f>(values)) {
    for (int i = 0; i < vectors->getNum(); ++i) {
      append(vector_of((*vectors)[i]), numbers);
    }
  } else if (const auto* turns = as<SoMFRotation>(values)) {
    for (int i = 0; i < turns->getNum(); ++i) {
      append(turn_of((*turns)[i]), numbers);
    }
  }
  return numbers;
}

/// Samples one cycle, where `value_at` takes the share of it that has passed.
template <class ValueAt>
ModelChannel cycle(Property property, double cycles_a_second, int spans, ValueAt value_at) {
  ModelChannel channel{0, property, {{}, Interpolation::Linear, true}, 0, {}};
  for (int key = 0; key <= spans; ++key) {
    const double share = static_cast<double>(key) / spans;
    channel.timeline.times.push_back(share / std::abs(cycles_a_second));
    append(value_at(share), channel.numbers);
  }
  channel.width = property == Property::Rotation ? 4 : 3;
  return channel;
}

/// A Pendulum and a Shuttle ease from 0 to 1 and back. So many chords stay within 4e-5 of that.
constexpr int kSwingSpans = 256;

double swing(double share) {
  return (1 - std::cos(2 * kPi * share)) / 2;
}

template <class Mover>
bool is_running(const Mover& mover) {
  return mover.on.getValue() && mover.speed.getValue() != 0;
}

Step rotor_step(const SoRotor& rotor) {
  SbVec3f axis;
  float angle = 0;
  rotor.rotation.getValue().getValue(axis, angle);
  const double speed = rotor.speed.getValue();
  // Blending goes the short way round, so a turn takes three spans.
  return {{}, {}, {}, {cycle(Property::Rotation, speed, 3, [&](double share) {
            return turn_about(unit(vector_of(axis)),
                              degrees(angle) + std::copysign(360 * share, speed));
          })}};
}

Step pendulum_step(const SoPendulum& pendulum) {
  const Quaternion from = turn_of(pendulum.rotation0.getValue());
  const Quaternion to = turn_of(pendulum.rotation1.getValue());
  if (!is_running(pendulum)) {
    return {{}, rotation(from)};
  }
  return {{},
          {},
          {},
          {cycle(Property::Rotation, pendulum.speed.getValue(), kSwingSpans,
                 [&](double share) { return slerp(from, to, swing(share)); })}};
}

Step shuttle_step(const SoShuttle& shuttle) {
  const Vector from = vector_of(shuttle.translation0.getValue());
  const Vector to = vector_of(shuttle.translation1.getValue());
  if (!is_running(shuttle)) {
    return {{}, translation(from)};
  }
  return {{},
          {},
          {},
          {cycle(Property::Translation, shuttle.speed.getValue(), kSwingSpans,
                 [&](double share) { return from + swing(share) * (to - from); })}};
}

/// Takes from a step what it does to one property.
Step part_of(const Step& whole, Property property) {
  Step part;
  const KeyPlace& rest = whole.rest;
  part.rest.translation = property == Property::Translation ? rest.translation : Vector{};
  part.rest.rotation = property == Property::Rotation ? rest.rotation : Quaternion{};
  part.rest.scale = property == Property::Scale ? rest.scale : Vector{1, 1, 1};
  part.matrix = matrix_of(part.rest);
  std::ranges::copy_if(whole.channels, std::back_inserter(part.channels),
                       [&](const ModelChannel& channel) { return channel.property == property; });
  return part;
}

/// The matrix is T C R O S O' C', for a centre C and an orientation O of the scale. As in Coin,
/// a field that is marked with `~` still counts.
template <class Transform>
std::vector<Step> transform_steps(const Transform& node, const SoSFVec3f& scale) {
  Step whole = step_of(node.translation, node.rotation, &scale);
  const Vector center = vector_of(node.center.getValue());
  const Quaternion orientation = turn_of(node.scaleOrientation.getValue());
  if (center == Vector{} && std::abs(orientation.w) == 1) {
    return {std::move(whole)};
  }
  return {part_of(whole, Property::Translation),
          {{}, translation(center)},
          part_of(whole, Property::Rotation),
          {{}, rotation(orientation)},
          part_of(whole, Property::Scale),
          {{}, rotation(inverse(orientation)) * translation(-center)}};
}

bool is_followed(SoNode& node, std::string_view name, const SoField& field) {
  if (is<SoPendulum, SoShuttle, SoBlinker, SoVRMLTimeSensor, SoVRMLInterpolator>(node)) {
    return true;
  }
  const bool is_keyed =
      (is<SoVRMLTransform, SoTransform>(node) && name != "center" && name != "scaleOrientation") ||
      is<SoVRMLViewpoint, SoCamera, SoVRMLCoordinate>(node);
  return is_keyed && keys_routed_to(field, Property::Weights);
}

}  // namespace

std::optional<ModelChannel> keys_routed_to(const SoField& field, Property property) {
  auto* interpolator = as<SoVRMLInterpolator>(driver_of(field));
  const auto* clock = interpolator != nullptr
                          ? as<SoVRMLTimeSensor>(driver_of(interpolator->set_fraction))
                          : nullptr;
  if (clock == nullptr || !clock->enabled.getValue()) {
    return std::nullopt;
  }
  const double seconds = clock->cycleInterval.getValue().getValue();
  const SoMFFloat& keys = interpolator->key;
  const std::vector<double> values = key_values(*interpolator);
  const auto count = static_cast<std::size_t>(keys.getNum());
  std::size_t width = is<SoSFRotation>(field) ? 4 : 3;
  width = is<SoMField>(field) && count > 0 ? values.size() / count / 3 * 3 : width;
  if (!(seconds > 0) || count == 0 || width == 0 || values.size() < count * width) {
    return std::nullopt;
  }
  ModelChannel channel{
      0, property, {{}, Interpolation::Linear, clock->loop.getValue() != 0}, width, {}};
  std::vector<double>& times = channel.timeline.times;
  // Two keys at one time make a jump. The end values hold over the rest of the cycle.
  const auto add_key = [&](double share, std::size_t key) {
    times.push_back(times.empty() ? 0
                                  : std::max(std::clamp(share, 0.0, 1.0) * seconds,
                                             std::nextafter(times.back(), kInfinity)));
    const double* value = &values[key * width];
    channel.numbers.insert(channel.numbers.end(), value, value + width);
  };
  if (keys[0] > 0) {
    add_key(0, 0);
  }
  for (std::size_t key = 0; key < count; ++key) {
    add_key(keys[static_cast<int>(key)], key);
  }
  if (times.back() < seconds) {
    add_key(1, count - 1);
  }
  return channel;
}

Step step_of(const SoSFVec3f& translation, const SoSFRotation& rotation, const SoSFVec3f* scale) {
  Step step;
  const auto follow = [&](const SoField& field, Property property) {
    if (std::optional<ModelChannel> keys = keys_routed_to(field, property)) {
      step.channels.push_back(std::move(*keys));
    }
  };
  follow(translation, Property::Translation);
  follow(rotation, Property::Rotation);
  step.rest = {vector_of(translation.getValue()), turn_of(rotation.getValue())};
  if (scale != nullptr) {
    follow(*scale, Property::Scale);
    step.rest.scale = vector_of(scale->getValue());
  }
  step.matrix = matrix_of(step.rest);
  return step;
}

std::vector<Step> steps_of(SoNode& node, Sources& sources) {
  if (const auto* transform = as<SoVRMLTransform>(&node)) {
    return transform_steps(*transform, transform->scale);
  }
  if (const auto* transform = as<SoTransform>(&node)) {
    return transform_steps(*transform, transform->scaleFactor);
  }
  if (const auto* rotor = as<SoRotor>(&node); rotor != nullptr && is_running(*rotor)) {
    return {rotor_step(*rotor)};
  }
  if (const auto* pendulum = as<SoPendulum>(&node)) {
    return {pendulum_step(*pendulum)};
  }
  if (const auto* shuttle = as<SoShuttle>(&node)) {
    return {shuttle_step(*shuttle)};
  }
  SoGetMatrixAction action{SbViewportRegion()};
  action.apply(&node);
  const SbMatrix& matrix = action.getMatrix();
  if (matrix[0][3] != 0 || matrix[1][3] != 0 || matrix[2][3] != 0) {
    sources.warn(node, "the perspective in this matrix is left out");
  }
  return {{{}, affine_of(matrix)}};
}

Step blink_of(const SoBlinker& blinker, int child) {
  // An only child takes turns with nothing.
  const int phases = std::max(blinker.getNumChildren(), 2);
  const int first = std::max(blinker.whichChild.getValue(), 0);
  ModelChannel keys = cycle(Property::Scale, blinker.speed.getValue(), phases, [&](double share) {
    return (first + std::lround(share * phases)) % phases == child ? Vector{1, 1, 1} : Vector{};
  });
  keys.timeline.interpolation = Interpolation::Step;
  return {{}, {}, {}, {std::move(keys)}};
}

void warn_of_still_fields(SoNode& node, Sources& sources) {
  SoFieldList fields;
  for (int i = 0, count = node.getFields(fields); i < count; ++i) {
    std::set<const SoField*> seen;
    SbName name;
    if (fields[i]->isConnected() && node.getFieldName(fields[i], name) &&
        !is_followed(node, name.getString(), *fields[i]) && is_driven_by_time(*fields[i], seen)) {
      sources.warn(node, fmt::format("the field {} of this {} keeps its first value, since nestray "
                                     "does not follow what drives it",
                                     quote(name.getString()), word_for(node.getTypeId())));
    }
  }
}

}  // namespace nr::coin
