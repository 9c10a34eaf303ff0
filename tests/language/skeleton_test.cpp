// Skeleton, Clip and Bone, through the language.

#include "support/catch.h"
#include "support/posed.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

/// Hips that go 1 along z in each of two seconds, and an arm of length 2 that rises from +x.
const std::string kStickBvh = R"(HIERARCHY
ROOT hips { OFFSET 0 0 0  CHANNELS 1 Zposition
  JOINT arm { OFFSET 0 1 0  CHANNELS 1 Zrotation  End Site { OFFSET 2 0 0 } } }
MOTION
Frames: 3
Frame Time: 1
0 0
1 90
2 0
)";

std::string stick_with(const Sandbox& box, const std::string& inside) {
  return "Skeleton { file \"" + box.write("stick.bvh", kStickBvh).string() + "\" " + inside + " }";
}

TEST_CASE("language: a BVH file is its own clip, and each bone is a node at its near end") {
  const Sandbox box;
  const std::string text = stick_with(box, "");
  CHECK(near(place_at(text, "arm", 1), {0, 1, 1}));
  CHECK(near(place_at(text, "arm_End", 1), {0, 3, 1}));
  CHECK(near(place_at(text, "arm_End", 0.5), {std::sqrt(2), 1 + std::sqrt(2), 0.5}));
  CHECK(near(place_at(text, "arm_End", 9), {2, 1, 2}));
}

TEST_CASE("language: a Clip's fields choose its frames, its rate and its loop") {
  const Sandbox box;
  CHECK(near(place_at(stick_with(box, "Clip { frames 1 2 }"), "arm_End"), {0, 3, 1}));
  CHECK(near(place_at(stick_with(box, "Clip { fps 4 }"), "arm_End", 0.25), {0, 3, 1}));
  CHECK(near(place_at(stick_with(box, "Clip { loop 0 }"), "arm_End", 5), {0, 3, 5}));
}

TEST_CASE("language: in a Bone block +y runs along the bone, for its length") {
  const Sandbox box;
  const std::string text = stick_with(
      box, "Bone arm { Sphere { center 0 (length / 2) 0  radius (length / 8) } } Bone * { }");
  CHECK(scene_of(text).root->summary().primitives == 1);
  CHECK(Probe(text).must_hit({1, 5, 0}, {0, -1, 0}).t == Approx(3.75));
  CHECK(Probe(scene_of(text, {1, {}})).must_hit({0, 5, 1}, {0, -1, 0}).t == Approx(2.75));
}

TEST_CASE("language: a wrong bone or range of frames says what there is") {
  const Sandbox box;
  CHECK_THAT(messages_of(stick_with(box, "Bone amr { }")),
             holds("no bone named 'amr'") && holds("'arm'"));
  CHECK_THAT(messages_of(stick_with(box, "Clip { frames 1 3 }")), holds("numbered 0 to 2"));
}

TEST_CASE("language: a BVH file alone is drawn as a figure") {
  const Sandbox box;
  box.write("stick.bvh", kStickBvh);
  const Outcome outcome = box.nestray("stick.bvh --size 40x40 --strict");
  CHECK(outcome.out == "stick.png\n");
  CHECK_THAT(outcome.err, holds("2 primitives"));
}

}  // namespace
}  // namespace nr::test
