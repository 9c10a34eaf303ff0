#include "animation/keys/keys.h"

#include "math/quaternion.h"

namespace nr {
namespace {

Vector keyed_part(const Keyframes& keyframes, const Moment& moment, Vector KeyPlace::*part) {
  const std::vector<KeyPlace>& places = keyframes.places;
  return places[moment.key].*part + change_at(keyframes.timeline, moment, [&](std::size_t key) {
           return places[key + 1].*part - places[key].*part;
         });
}

/// The smooth curve is de Casteljau's construction on the sphere (Shoemake 1985).
Quaternion keyed_rotation(const Keyframes& keyframes, const Moment& moment) {
  const std::vector<KeyPlace>& places = keyframes.places;
  const Quaternion& from = places[moment.key].rotation;
  if (moment.share == 0) {
    return from;
  }
  const Quaternion& to = places[moment.key + 1].rotation;
  const auto mix = [&](const Quaternion& a, const Quaternion& b) {
    return keyframes.turns_evenly ? slerp(a, b, moment.share) : lerp(a, b, moment.share);
  };
  if (keyframes.timeline.interpolation == Interpolation::Linear) {
    return mix(from, to);
  }
  // A turn's axis is the same in the frames of both its keys, so these can be compared at a key.
  const Handles handles = smooth_handles(keyframes.timeline, moment.key, [&](std::size_t key) {
    return rotation_vector(inverse(places[key].rotation) * places[key + 1].rotation);
  });
  const Quaternion leaving = from * from_rotation_vector(handles.leaving);
  const Quaternion arriving = to * from_rotation_vector(-handles.arriving);
  const Quaternion middle = mix(leaving, arriving);
  return mix(mix(mix(from, leaving), middle), mix(middle, mix(arriving, to)));
}

}  // namespace

double value_at(const Track& track, double time) {
  const Moment moment = moment_at(track.timeline, time);
  const Vector change = change_at(track.timeline, moment, [&](std::size_t key) {
    return Vector{track.values[key + 1] - track.values[key], 0, 0};
  });
  return track.values[moment.key] + change.x;
}

Affine matrix_of(const KeyPlace& place) {
  return translation(place.translation) * rotation(place.rotation) * scaling(place.scale);
}

KeyPlace place_at(const Keyframes& keyframes, double time) {
  const Moment moment = moment_at(keyframes.timeline, time);
  return {keyed_part(keyframes, moment, &KeyPlace::translation), keyed_rotation(keyframes, moment),
          keyed_part(keyframes, moment, &KeyPlace::scale)};
}

}  // namespace nr
