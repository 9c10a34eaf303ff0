// ASF skeletons and AMC motion.
#include "formats/mocap_reading.h"

namespace nr::test {
namespace {

/// An arm along x: 2 to the elbow, and 1 more to its end.
const std::string kArmAsf = R"(:version 1.10
:units
  length 0.45
  angle deg
:root
  order TX TY TZ RX RY RZ
  axis XYZ
  position 0 0 0
  orientation 0 0 0
:bonedata
  begin
    name upper
    direction 1 0 0
    length 2
    axis 0 0 0 XYZ
    dof rx ry rz
  end
  begin
    name lower
    direction 1 0 0
    length 1
    dof rz
  end
:hierarchy
  begin
    root upper
    upper lower
  end
)";

const std::string kArmAmc = R"(:FULLY-SPECIFIED
:DEGREES
1
root 0 0 0 0 0 0
upper 0 0 0
lower 0
2
root 1 2 3 0 0 0
upper 0 0 90
lower 90
)";

std::string arm_with(const std::string& part, const std::string& by) {
  return rewritten(kArmAsf, part, by);
}

/// Where the elbow is in a frame of these lines.
Vector elbow_of(const std::string& asf, const std::string& lines) {
  return Capture(asf, "1\n" + lines).origin("lower");
}

}  // namespace

TEST_CASE("formats: an ASF bone starts where its parent ends, in the file's own units") {
  const Capture arm(kArmAsf, kArmAmc);
  REQUIRE(arm.file.skeleton.bones.size() == 4);
  CHECK(arm.file.skeleton.bones[3].is_end);
  CHECK(near(arm.origin_at_rest("lower_End"), {3, 0, 0}));
  CHECK(arm.clip.frames.size() == 2);
  CHECK(arm.clip.fps == 120);
  CHECK(near(arm.origin("upper", 1), {1, 2, 3}));
  CHECK(near(arm.origin("lower", 1), {1, 4, 3}));
  CHECK(near(arm.origin("lower_End", 1), {0, 4, 3}));
}

TEST_CASE("formats: an ASF bone keeps its name where an end would get the same") {
  const Capture arm(rewritten(kArmAsf, "upper", "lower_End"));
  CHECK(near(arm.origin_at_rest("lower_End"), {0, 0, 0}));
  CHECK(near(arm.origin_at_rest("lower_End2"), {3, 0, 0}));
}

TEST_CASE("formats: an ASF bone's turns act in the order of its dofs") {
  // About x, +x stays, and then goes to +y. The other way, +y goes on to +z.
  CHECK(near(elbow_of(kArmAsf, "upper 90 0 90"), {0, 2, 0}));
  CHECK(near(elbow_of(arm_with("rx ry rz", "rz rx"), "upper 90 90"), {0, 0, 2}));
}

TEST_CASE("formats: an ASF axis turns a bone's dofs, in its own order, and not its children's") {
  const std::string about_z = "upper 0 0 90";
  // XYZ takes the z axis to -y and then +x, along the bone. ZYX leaves it at -y.
  CHECK(near(elbow_of(arm_with("0 0 0 XYZ", "90 0 90 XYZ"), about_z), {2, 0, 0}));
  CHECK(near(elbow_of(arm_with("0 0 0 XYZ", "90 0 90 ZYX"), about_z), {0, 0, 2}));
  const Capture bent(arm_with("0 0 0 XYZ", "90 0 0 XYZ"), "1\nlower 90");
  CHECK(near(bent.origin("lower_End"), {2, 1, 0}));
}

TEST_CASE("formats: an AMC file's angles are in its skeleton's unit unless it names one") {
  const std::string radians = arm_with("angle deg", "angle rad");
  const std::string quarter = "1\nupper 0 0 1.57079632679";
  CHECK(near(Capture(radians, quarter).origin("lower"), {0, 2, 0}));
  CHECK(near(Capture(kArmAsf, ":RADIANS\n" + quarter).origin("lower"), {0, 2, 0}));
  CHECK(near(Capture(radians, ":DEGREES\n1\nupper 0 0 90").origin("lower"), {0, 2, 0}));
  const std::string tilted = rewritten(radians, "0 0 0 XYZ", "1.57079632679 0 0 XYZ");
  CHECK(near(Capture(tilted, quarter).origin("lower"), {0, 0, 2}));
}

TEST_CASE("formats: an ASF root's position and orientation place the whole recording") {
  const std::string moved = arm_with("position 0 0 0", "position 10 0 0");
  const std::string turned = rewritten(moved, "orientation 0 0 0", "orientation 90 0 90");
  CHECK(near(Capture(turned).origin_at_rest("lower"), {10, 2, 0}));
  CHECK(near(elbow_of(turned, "root 1 0 0 0 0 0"), {10, 3, 0}));
  const Capture reversed(rewritten(turned, "axis XYZ", "axis ZYX"));
  CHECK(near(reversed.origin_at_rest("lower"), {10, 0, 2}));
  const std::string reordered = arm_with("TX TY TZ RX RY RZ", "RZ RX TZ TX");
  CHECK(near(elbow_of(reordered, "root 90 90 5 7"), {7, 0, 7}));
}

TEST_CASE("formats: an ASF bone may slide and stretch") {
  const std::string sliding = arm_with("rx ry rz", "ty l");
  CHECK(near(elbow_of(sliding, "upper 3 0.5"), {2.5, 3, 0}));
  CHECK(near(elbow_of(rewritten(sliding, "0 0 0 XYZ", "90 0 0 XYZ"), "upper 3 0"), {2, 0, 3}));
}

TEST_CASE("formats: ASF comments, notes and limits do not bear on the pose") {
  std::string asf = arm_with("rx ry rz", "rx, ry, rz # all\nlimits (-inf inf)\n(0 1)\n(-5.0, 5.0)");
  asf = rewritten(asf, ":root", ":documentation\n begin at the root\n# end\n:skin a.obj\n:root");
  CHECK(near(elbow_of(asf, "# raised\nupper 0 0 90 # past its limit"), {0, 2, 0}));
}

TEST_CASE("formats: an AMC frame may reorder its bones, and one left out stays as it was") {
  const Capture arm(kArmAsf, ":SAMPLES-PER-SECOND 60\n1\nlower 90\nupper 0 0 90\n2\nlower 0\n");
  CHECK(arm.clip.fps == 60);
  CHECK(near(arm.origin("lower_End", 0), {-1, 2, 0}));
  CHECK(near(arm.origin("lower_End", 1), {0, 3, 0}));
}

TEST_CASE("formats: ASF and AMC files are read as people save them") {
  const auto saved = [](const std::string& text) {
    return "\xEF\xBB\xBF" + rewritten(rewritten(text, "\n", "\r\n"), " ", "\u00A0\t") + "\x1A";
  };
  const Capture arm(saved(kArmAsf), saved(rewritten(kArmAmc, "1 2 3", "\u22121. +2 .3E1")));
  CHECK(near(arm.origin("lower_End", 1), {-2, 4, 3}));
  const Capture latin(arm_with("lower", "\xE9paule"), rewritten(kArmAmc, "lower", "\xE9paule"));
  CHECK(near(latin.origin("\xE9paule_End", 1), {0, 4, 3}));
}

TEST_CASE("formats: a broken ASF file names the line and the bone") {
  const auto fault = [](const std::string& part, const std::string& by) {
    return capture_fault(arm_with(part, by));
  };
  CHECK_THAT(fault("length 2", "length nan"), holds("figure:14: the length of bone 'upper'"));
  CHECK_THAT(fault("length 2", "length 1e200"), holds("figure:14: '1e200' is too large"));
  CHECK_THAT(fault("length 2", "length 2,5"), holds("figure:14: bone 'upper' has a number too"));
  CHECK_THAT(fault("length 2", ""), holds("figure:11: bone 'upper' has no 'length'"));
  CHECK_THAT(fault("0 XYZ", "0 XXZ"), holds("figure:15: the axis of bone 'upper' needs an order"));
  CHECK_THAT(fault("dof rz", "dof rw"), holds("figure:22: bone 'lower' cannot move by 'rw'"));
  CHECK_THAT(fault("name lower", "name upper"), holds("figure:19: there is a bone 'upper'"));
  CHECK_THAT(fault("upper lower", "upper lowr"), holds("figure:27: ':bonedata' has no bone"));
  CHECK_THAT(fault("upper lower", ""), holds("figure:19: bone 'lower' has no parent"));
  CHECK_THAT(fault("root upper", "lower upper"), holds("figure:26: bone 'upper' is its own"));
  CHECK_THAT(fault("root upper", "root upper lower"), holds("figure:27: bone 'lower' is a child"));
}

TEST_CASE("formats: an ASF file that is cut short anywhere is an error") {
  for (std::size_t size = 0; size + 1 < kArmAsf.size(); ++size) {
    CHECK_THAT(capture_fault(kArmAsf.substr(0, size)), holds("figure:"));
  }
  CHECK_THAT(capture_fault(kArmAsf.substr(0, kArmAsf.find("length 1"))),
             holds("figure:20: bone 'lower' lacks its 'end'"));
}

TEST_CASE("formats: an AMC file that does not fit its skeleton names the line and the bone") {
  const auto fault = [](const std::string& part, const std::string& by) {
    return capture_fault(kArmAsf, rewritten(kArmAmc, part, by));
  };
  CHECK_THAT(fault("lower 90", "tail 90"), holds("motion:10: 'figure' has no bone 'tail'"));
  CHECK_THAT(fault("lower 0", "lower 0 0"), holds("motion:6: bone 'lower' has 2 values"));
  CHECK_THAT(fault("lower 0", ""), holds("motion:3: frame 1 lacks bone 'lower'"));
  CHECK_THAT(fault("lower 0", "upper 0 0 0"), holds("motion:6: frame 1 has bone 'upper' twice"));
  CHECK_THAT(fault("lower 90", "lower NaN"), holds("motion:10: rz of bone 'lower' needs a finite"));
  CHECK_THAT(fault("\n2\n", "\n999999999999\n"), holds("motion:7: frame 999999999999 follows"));
  CHECK_THAT(fault(":DEGREES", ":RADIAN"), holds("motion:2: an AMC file has no setting"));
}

TEST_CASE("formats: an AMC file that is cut short names the line and the bone") {
  CHECK_THAT(capture_fault(kArmAsf, kArmAmc.substr(0, kArmAmc.find(" 90"))),
             holds("motion:9: bone 'upper' has 2 values") && holds("cut short"));
  CHECK_THAT(capture_fault(kArmAsf, kArmAmc.substr(0, kArmAmc.find("lower 90"))),
             holds("motion:7: frame 2 lacks bone 'lower'") && holds("cut short"));
  const std::string unspecified = rewritten(kArmAmc, ":FULLY-SPECIFIED", "");
  CHECK_THAT(capture_fault(kArmAsf, unspecified + "3\nroot 0 0 0 0 0 0\n"),
             holds("motion:11: frame 3 lacks bone 'upper'") && holds("cut short"));
}

TEST_CASE("formats: an AMC file too large for memory is refused before its first frame") {
  std::string bones;
  std::string children;
  std::string frames;
  for (int index = 1; index <= 4000; ++index) {
    const std::string number = std::to_string(index);
    bones += "begin\nname b" + number + "\ndirection 1 0 0\nlength 1\nend\n";
    children += " b" + number;
    frames += number + "\n";
  }
  CHECK_THAT(capture_fault(":bonedata\n" + bones + ":hierarchy\nroot" + children, frames),
             holds("motion:1: 4,000 frames of 8,001 bones are too many"));
}

TEST_CASE("formats: a motion capture file in the wrong place is told as such") {
  const std::string bvh = "HIERARCHY\nROOT a { OFFSET 0 0 0 }\nMOTION\nFrames: 0\n";
  CHECK_THAT(capture_fault(kArmAmc), holds("this is an AMC file, which holds motion but no"));
  CHECK_THAT(capture_fault(kArmAsf, kArmAsf), holds("this is an ASF file"));
  CHECK_THAT(capture_fault(kArmAsf, bvh), holds("this is a BVH file, but the skeleton"));
  CHECK_THAT(capture_fault(bvh, kArmAmc), holds("this is an AMC file, but the skeleton"));
  CHECK_THAT(capture_fault("v 0 0 0"), holds("is not motion capture"));
  CHECK_THAT(capture_fault(""), holds("is empty"));
}

}  // namespace nr::test
