// BVH skeletons and motion.
#include "formats/mocap_reading.h"

namespace nr::test {
namespace {

const std::string kArmBvh = R"(HIERARCHY
ROOT Hips
{
  OFFSET 0 5 0
  CHANNELS 4 Xposition Yposition Zposition Zrotation
  JOINT Arm
  {
    OFFSET 2 0 0
    CHANNELS 1 Zrotation
    End Site
    {
      OFFSET 1 0 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
0 0 0 0 0
1 2 3 90 90
)";

/// Where the tip of a joint ends up. At rest the joint is at (1, 2, 3), and its tip 1 along x.
Vector tip_moved_by(const std::string& channels, const std::string& values) {
  const Capture capture("HIERARCHY ROOT a { OFFSET 0 0 0 JOINT b { OFFSET 1 2 3 CHANNELS " +
                        channels + " End Site { OFFSET 1 0 0 } } }\n" +
                        "MOTION\nFrames: 1\nFrame Time: 1\n" + values);
  return capture.origin("b_End");
}

std::string bvh_fault(const std::string& part, const std::string& by) {
  return capture_fault(rewritten(kArmBvh, part, by));
}

}  // namespace

TEST_CASE("formats: a BVH file is a skeleton and its own clip") {
  const Capture arm(kArmBvh);
  REQUIRE(arm.file.skeleton.bones.size() == 3);
  CHECK(arm.file.skeleton.bones[2].is_end);
  CHECK(near(arm.origin_at_rest("Arm_End"), {3, 5, 0}));
  CHECK(arm.clip.fps == Approx(25));
  CHECK(arm.clip.frames.size() == 2);
  CHECK(near(arm.origin("Arm", 1), {1, 4, 3}));
  CHECK(near(arm.origin("Arm_End", 1), {0, 4, 3}));
}

TEST_CASE("formats: BVH rotations multiply in the order listed") {
  // The last listed acts first: +x stays and then goes to +y, or goes to +y and on to +z.
  CHECK(near(tip_moved_by("2 Zrotation Xrotation", "90 90"), {1, 3, 3}));
  CHECK(near(tip_moved_by("2 Xrotation Zrotation", "90 90"), {1, 2, 4}));
  CHECK(near(tip_moved_by("3 Yrotation Xrotation Zrotation", "-90 90 90"), {0, 2, 3}));
}

TEST_CASE("formats: a BVH position replaces that part of the offset, wherever it is listed") {
  CHECK(near(tip_moved_by("1 Yposition", "7"), {2, 7, 3}));
  CHECK(near(tip_moved_by("3 Zposition Zrotation Xposition", "8 90 9"), {9, 3, 8}));
}

TEST_CASE("formats: a BVH file may have several roots, any names, and no End Site") {
  const Capture pair(R"(HIERARCHY
ROOT rig:Left Hand#1{ OFFSET 1 0 0 CHANNELS 0 }
ROOT Bip01 R Hand # a comment
{ OFFSET 0 0 0 CHANNELS 1 Yposition }
MOTION
Frames:1
Frame Time:.5
4)");
  CHECK(pair.file.skeleton.bones.at(2).parent == -1);
  CHECK(near(pair.origin("Bip01 R Hand_End"), {0, 4, 0}));
  CHECK(near(pair.origin("rig:Left Hand#1_End"), {1, 0, 0}));
}

TEST_CASE("formats: a BVH file is read as people save it") {
  std::string text = rewritten(kArmBvh, "1 2 3 90", "\u22121.0f +2.\n3E0 90");
  text = rewritten(rewritten(text, " ", "\u00A0"), "\n", "\u00A0\r");
  CHECK(near(Capture("\xEF\xBB\xBF" + text).origin("Arm_End", 1), {-2, 4, 3}));
}

TEST_CASE("formats: a BVH clip moves another file's bones, which keep their lengths") {
  const Capture longer(rewritten(kArmBvh, "OFFSET 2", "OFFSET 6"), kArmBvh);
  CHECK(near(longer.origin("Arm", 1), {1, 8, 3}));
  CHECK_THAT(capture_fault(kArmBvh, rewritten(kArmBvh, "Arm", "Leg")),
             holds("motion:6: 'figure' has no bone 'Leg'"));
  CHECK_THAT(capture_fault(rewritten(kArmBvh, "End Site", "JOINT Hand"), kArmBvh),
             holds("motion:2: this file lacks bone 'Hand'"));
  CHECK_THAT(capture_fault(kArmBvh, "HIERARCHY ROOT Arm { OFFSET 0 0 0 } MOTION"),
             holds("motion:1: bone 'Arm' is a root here, but a child of 'Hips'"));
}

TEST_CASE("formats: a broken BVH file names the line and the bone") {
  CHECK_THAT(bvh_fault("OFFSET 2", "OFFSET inf"), holds("figure:8: the OFFSET of bone 'Arm'"));
  CHECK_THAT(bvh_fault("OFFSET 2 0 0", ""), holds("figure:6: bone 'Arm' has no OFFSET"));
  CHECK_THAT(bvh_fault("1 Zrotation", "1 Zscale"), holds("figure:9: bone 'Arm' has no channel"));
  CHECK_THAT(bvh_fault("CHANNELS 1", "CHANNELS 1e18"), holds("figure:9: bone 'Arm' lists 1"));
  CHECK_THAT(bvh_fault("JOINT Arm", "JOINT Hips"), holds("figure:6: there is a bone 'Hips'"));
  CHECK_THAT(bvh_fault("}\nMOTION", "MOTION"), holds("figure:15: bone 'Hips' lacks its '}'"));
  CHECK_THAT(bvh_fault("0.04", "0"), holds("figure:18: 'Frame Time:' must be above 0"));
  CHECK_THAT(bvh_fault("90 90", "90 nan"), holds("figure:20: Zrotation of bone 'Arm' needs"));
  CHECK_THAT(bvh_fault("0 0 0 0 0", "0 0 0 0"), holds("figure:19: frame 0") && holds("'Arm'"));
  CHECK_THAT(bvh_fault("90 90", "90 90 0"), holds("figure:20: frame 1 has 6 values"));
}

TEST_CASE("formats: a BVH file that is cut short anywhere before its last value is an error") {
  for (std::size_t size = 0; size <= kArmBvh.rfind("90"); ++size) {
    CHECK_THAT(capture_fault(kArmBvh.substr(0, size)), holds("figure:"));
  }
  CHECK_THAT(bvh_fault("90 90", "90"),
             holds("figure:20: frame 1") && holds("Zrotation of bone 'Arm'") && holds("cut short"));
}

TEST_CASE("formats: a BVH frame count is believed only as far as there are values") {
  CHECK_THAT(bvh_fault("Frames: 2", "Frames: 4000000000000"),
             holds("figure:17: this promises 4,000,000,000,000 frames, but the file ends after 2"));
  CHECK_THAT(bvh_fault("Frames: 2", "Frames: -2"), holds("needs a whole number"));
  const Capture still("HIERARCHY ROOT a { OFFSET 0 0 0 } MOTION Frames: 9000000 Frame Time: 1");
  CHECK(still.clip.frames.empty());
}

TEST_CASE("formats: BVH frames beyond the count are played, with a warning") {
  const std::string text = rewritten(kArmBvh, "Frames: 2", GENERATE("Frames: 1", "Frames: 0"));
  const Capture arm(text);
  CHECK(arm.clip.fps == Approx(25));
  CHECK(near(arm.origin("Arm", 1), {1, 4, 3}));
  const Sandbox box;
  box.write("arm.bvh", text);
  const Outcome outcome = box.nestray("arm.bvh --size 8x8");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, holds("arm.bvh:17:9: warning:") && holds("but the file has 2"));
}

TEST_CASE("formats: a BVH joint keeps its name where an end would get the same") {
  const Capture figure(R"(HIERARCHY ROOT hip { OFFSET 0 0 0
  JOINT toe { OFFSET 1 0 0 End Site { OFFSET 1 0 0 } }
  JOINT toe_End { OFFSET 0 3 0 End Site { OFFSET 0 1 0 } }
} MOTION Frames: 0)");
  CHECK(near(figure.origin_at_rest("toe_End"), {0, 3, 0}));
  CHECK(near(figure.origin_at_rest("toe_End2"), {2, 0, 0}));
  CHECK(near(figure.origin_at_rest("toe_End_End"), {0, 4, 0}));
}

TEST_CASE("formats: BVH joints nest to any depth") {
  constexpr int kDepth = 20'000;
  std::string open = "HIERARCHY ROOT j0 { OFFSET 0 0 0\n";
  for (int depth = 1; depth <= kDepth; ++depth) {
    open += "JOINT j" + std::to_string(depth) + " { OFFSET 0 1 0\n";
  }
  const Capture chain(open + std::string(kDepth + 1, '}') + "MOTION Frames: 0");
  CHECK(near(chain.origin_at_rest("j20000"), {0, kDepth, 0}));
  CHECK_THAT(capture_fault(open), holds("figure:20001: bone 'j20000' lacks its '}'"));
}

}  // namespace nr::test
