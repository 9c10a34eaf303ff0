// Clips played alone, in loops, and over one another.
#include <cmath>
#include <functional>

#include "animation/skeleton/skeleton.h"
#include "math/angle.h"
#include "math/quaternion.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

constexpr double kStickFps = 20;

/// Hips, and an arm 1 above them that reaches 1 along x.
const Skeleton kStick{{{"hips"}, {"arm", 0}, {"arm_End", 1, true}},
                      {{}, {{0, 1, 0}, {}}, {{1, 0, 0}, {}}}};

/// In degrees: the heading about y, and the arm's lift about z.
Pose stick_pose(Vector hips, double heading = 0, double lift = 0) {
  Pose pose = kStick.rest;
  pose[0] = {hips, turn_about({0, 1, 0}, heading)};
  pose[1].rotation = turn_about({0, 0, 1}, lift);
  return pose;
}

Playing recording_of(double seconds, const std::function<Pose(double)>& pose_at_time) {
  Clip clip{kStickFps, {}};
  const auto last = static_cast<std::size_t>(std::lround(seconds * kStickFps));
  for (std::size_t frame = 0; frame <= last; ++frame) {
    clip.frames.push_back(pose_at_time(static_cast<double>(frame) / kStickFps));
  }
  return {std::make_shared<const Clip>(clip), kStickFps, 0, last, std::nullopt};
}

/// At 1 a second along z, at a height of 1.
Playing stick_walk(double seconds) {
  return recording_of(seconds, [](double time) { return stick_pose({0, 1, time}); });
}

/// Far from the walk, and facing another way.
Playing stick_stand(double seconds, double lift) {
  return recording_of(seconds, [=](double) { return stick_pose({50, 2, 50}, 90, lift); });
}

/// Round the unit circle about (1, 0, 0), a quarter each second, facing the way it goes.
Pose stick_on_circle(double time) {
  const double angle = time * kPi / 2;
  return stick_pose({1 - std::cos(angle), 1, std::sin(angle)}, 90 * time);
}

Playing in_a_loop(Playing playing, double fade) {
  playing.loop = fade;
  return playing;
}

Playing laid_at(double start, Playing playing, double blend) {
  playing.at = start;
  playing.blend = blend;
  return playing;
}

Vector hips_at(const std::vector<Playing>& clips, double time) {
  return pose_at(kStick, clips, time)[0].translation;
}

Vector facing_at(const std::vector<Playing>& clips, double time) {
  return pose_at(kStick, clips, time)[0].rotation * Vector{0, 0, 1};
}

double lift_at(const std::vector<Playing>& clips, double time) {
  const Vector arm = pose_at(kStick, clips, time)[1].rotation * Vector{1, 0, 0};
  return degrees(std::atan2(arm.y, arm.x));
}

Vector stick_hand(const Pose& pose) {
  const Vector from_hips = pose[1].translation + pose[1].rotation * pose[2].translation;
  return pose[0].translation + pose[0].rotation * from_hips;
}

/// The furthest that the hand goes in one frame.
double longest_hand_step(const std::vector<Playing>& clips, double start, double seconds) {
  double longest = 0;
  Vector before = stick_hand(pose_at(kStick, clips, start));
  for (int frame = 1; frame <= seconds * kStickFps; ++frame) {
    const Vector hand = stick_hand(pose_at(kStick, clips, start + frame / kStickFps));
    REQUIRE(is_finite(hand));
    longest = std::max(longest, length(hand - before));
    before = hand;
  }
  return longest;
}

/// Two seconds of swaying and waving, from any place and in any direction.
Playing stick_dance(Dice& dice) {
  const Vector start = dice.vector(100);
  const double heading = dice.between(-180, 180);
  const double phase = dice.between(0, 2 * kPi);
  return recording_of(2, [=](double time) {
    const double swing = std::sin(5 * time + phase);
    const Vector way = turn_about({0, 1, 0}, heading) * Vector{0, 0, time};
    return stick_pose(Vector{start.x, 1, start.z} + way, heading + 10 * swing, 40 * swing);
  });
}

}  // namespace

TEST_CASE("animation: with no clip a skeleton is at rest") {
  CHECK(near(stick_hand(pose_at(kStick, {}, 3)), {1, 1, 0}));
}

TEST_CASE("animation: a clip plays its range at its rate, and holds both ends") {
  Playing walk = laid_at(10, stick_walk(2), 0);
  walk.first_frame = 10;
  walk.last_frame = 30;
  walk.fps = 40;
  CHECK(near(hips_at({walk}, -1e300), {0, 1, 0.5}));
  CHECK(near(hips_at({walk}, 10.26), {0, 1, 1.02}));
  CHECK(near(hips_at({walk}, 1e300), {0, 1, 1.5}));
}

TEST_CASE("animation: between frames a bone turns evenly, the short way") {
  const Playing nod = recording_of(
      1 / kStickFps, [](double time) { return stick_pose({}, 0, time > 0 ? 110 : 350); });
  CHECK(lift_at({nod}, 0.25 / kStickFps) == Approx(20));
}

TEST_CASE("animation: a looping walk goes on at its own speed") {
  const double fade = GENERATE(0.0, 0.25, 100.0);
  const std::vector<Playing> clips{in_a_loop(stick_walk(1), fade)};
  for (const double time : {0.3, 0.8, 1.0, 1.6, 7.77, 1e9 + 0.1}) {
    CHECK(near(hips_at(clips, time), {0, 1, time}, 1e-12 * time));
  }
  CHECK(near(hips_at(clips, -5), {0, 1, 0}));
  CHECK(is_finite(hips_at(clips, std::numeric_limits<double>::max())));
}

TEST_CASE("animation: a looping quarter turn goes round the whole circle") {
  const double fade = GENERATE(0.0, 0.4);
  const std::vector<Playing> clips{in_a_loop(recording_of(1, stick_on_circle), fade)};
  for (const double laps_before : {0.0, 4e6}) {
    CHECK(near(hips_at(clips, laps_before + 2), {2, 1, 0}));
    CHECK(near(hips_at(clips, laps_before + 3), {1, 1, -1}));
    CHECK(near(facing_at(clips, laps_before + 3), {-1, 0, 0}));
  }
}

TEST_CASE("animation: a loop fades its end into its start, and does not carry height on") {
  const Playing rise = recording_of(2, [](double time) {
    return stick_pose({0, time, 0}, 0, 30 * time);
  });
  const std::vector<Playing> clips{in_a_loop(rise, 0.5)};
  // A pass starts each 1.5 s. Halfway through the fade the two are at 1.75 s and 0.25 s.
  CHECK(lift_at(clips, 1.75) == Approx(30));
  CHECK(lift_at(clips, 2) == Approx(15));
  CHECK(near(hips_at(clips, 150.75), {0, 0.75, 0}));
}

TEST_CASE("animation: a loop of one frame stands still") {
  CHECK(near(hips_at({in_a_loop(stick_walk(0), 0.25)}, 9), {0, 1, 0}));
}

TEST_CASE(
    "animation: an overlay takes over where the figure is, and hands back where it leaves it") {
  const std::vector<Playing> clips{stick_walk(10), laid_at(2, stick_stand(3, 60), 1)};
  CHECK(near(hips_at(clips, 2), {0, 1, 2}));
  CHECK(lift_at(clips, 2.25) == Approx(15));
  // It slows evenly to a stop, and so goes half as far in each fade as the walk would.
  CHECK(near(hips_at(clips, 3.5), {0, 2, 2.5}));
  CHECK(near(facing_at(clips, 3.5), {0, 0, 1}));
  CHECK(lift_at(clips, 4.25) == Approx(45));
  CHECK(near(hips_at(clips, 7), {0, 1, 5}));
}

TEST_CASE("animation: after an overlay that turns, the walk goes on in the new direction") {
  const std::vector<Playing> clips{stick_walk(10), laid_at(2, recording_of(1, stick_on_circle), 0)};
  CHECK(near(hips_at(clips, 3), {1, 1, 3}));
  CHECK(near(hips_at(clips, 5), {3, 1, 3}));
  CHECK(near(facing_at(clips, 5), {1, 0, 0}));
}

TEST_CASE("animation: an overlay that loops never hands back") {
  const std::vector<Playing> clips{stick_stand(1, 60),
                                   laid_at(-1, in_a_loop(stick_walk(1), 0.25), 0)};
  CHECK(near(hips_at(clips, 999), {1050, 1, 50}));
  CHECK(lift_at(clips, 999) == Approx(0).margin(1e-9));
}

TEST_CASE("animation: where overlays overlap, the one written later is on top") {
  const std::vector<Playing> clips{stick_walk(10), laid_at(2, stick_stand(4, 60), 0),
                                   laid_at(1, stick_stand(2, 20), 0)};
  CHECK(lift_at(clips, 2.5) == Approx(20));
  CHECK(lift_at(clips, 4) == Approx(60));
  CHECK(near(hips_at(clips, 8), {0, 1, 3}));
}

TEST_CASE("animation: an overlay shorter than its fades still takes over fully") {
  const std::vector<Playing> clips{stick_walk(10), laid_at(2, stick_stand(0, 60), 1)};
  CHECK(lift_at(clips, 3) == Approx(60));
  CHECK(lift_at(clips, 3.5) == Approx(30));
}

TEST_CASE("animation: a fade does not flip when the two poses pass half a turn apart") {
  const Playing swing =
      recording_of(3, [](double time) { return stick_pose({}, 0, 150 + 40 * time); });
  const std::vector<Playing> clips{stick_walk(10), laid_at(0, swing, 1)};
  CHECK(lift_at(clips, 0.7) == Approx(0.7 * 178));
  CHECK(lift_at(clips, 0.8) == Approx(0.8 * 182));
}

TEST_CASE(
    "animation: across seams and overlays a hand is at most 1.5 times as fast as in the clips") {
  Dice dice(GENERATE(1, 2, 3, 4, 5));
  const double start = GENERATE(-1.0, 1e7);
  std::vector<Playing> clips{stick_dance(dice), stick_dance(dice), stick_dance(dice)};
  double inside = 0;
  for (const Playing& clip : clips) {
    inside = std::max(inside, longest_hand_step({clip}, 0, 2));
  }
  clips[0].loop = 0.5;
  clips[1] = laid_at(start + dice.between(0, 2), clips[1], 0.5);
  clips[2] = laid_at(start + dice.between(1, 3), in_a_loop(clips[2], 0.5), 0.5);
  CHECK(longest_hand_step(clips, start, 7) <= 1.5 * inside);
}

TEST_CASE("animation: hips that travel under a fixed root are carried on") {
  const Skeleton rig{{{"origin"}, {"hips", 0}, {"hips_End", 1, true}}, kStick.rest};
  const Playing walk = recording_of(1, [&](double time) {
    Pose pose = rig.rest;
    pose[1].translation.z = time;
    return pose;
  });
  const Pose pose = pose_at(rig, std::vector{in_a_loop(walk, 0.25)}, 10);
  CHECK(near(pose[0].translation, {0, 0, 0}));
  CHECK(near(pose[1].translation, {0, 1, 10}));
}

TEST_CASE("animation: each of several roots is carried on by itself") {
  const Skeleton pair{{{"left"}, {"right"}}, Pose(2)};
  const Playing part = recording_of(1, [](double time) {
    return Pose{{{-time, 0, 0}, {}}, {{2 * time, 0, 0}, {}}};
  });
  const Pose pose = pose_at(pair, std::vector{in_a_loop(part, 0.25)}, 10);
  CHECK(near(pose[0].translation, {-10, 0, 0}));
  CHECK(near(pose[1].translation, {20, 0, 0}));
}

TEST_CASE("animation: a figure that stands along z has x and y for its ground") {
  const Skeleton pole{{{"foot"}, {"foot_End", 0, true}}, {{}, {{0, 0, 2}, {}}}};
  const auto place_after_loops = [&](Vector velocity) {
    const Playing slide = recording_of(1, [&](double time) {
      return Pose{{time * velocity, {}}, pole.rest[1]};
    });
    return pose_at(pole, std::vector{in_a_loop(slide, 0)}, 10.5)[0].translation;
  };
  CHECK(near(place_after_loops({0, 1, 0.1}), {0, 10.5, 0.05}));
  // This one is as long in z, but leaves the plane z = 0: an animal, with y up.
  CHECK(near(place_after_loops({0, 0.1, 1}), {0, 0.05, 10.5}));
}

}  // namespace nr::test
