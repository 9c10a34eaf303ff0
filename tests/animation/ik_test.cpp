// Joints and Reach, through the language. Every pose was worked out on paper.

#include <fmt/format.h>

#include <cmath>

#include "support/catch.h"
#include "support/dice.h"
#include "support/posed.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kHinge = "axis 0 0 1";
const std::string kBall = "axis 1 0 0  axis 0 1 0  axis 0 0 1";
constexpr double kMet = 1e-5;

/// Two unit bones along x, and then `inside` in the same group.
std::string two_bones(const std::string& inside, const std::string& shoulder = kHinge,
                      const std::string& elbow = kHinge) {
  return fmt::format(R"(Group arm {{
    Joint shoulder {{ {} Transform {{ Translate 1 0 0
      Joint elbow {{ {} Transform hand {{ Translate 1 0 0  Sphere {{ radius 0.1 }} }} }} }} }}
    {} }})",
                     shoulder, elbow, inside);
}

std::string reaching(const std::string& fields) {
  return "Reach { effector hand " + fields + " }";
}

TEST_CASE("animation: a joint's degrees of freedom compose in the order written") {
  const auto tip = [](const std::string& fields) {
    return place_at("Joint { " + fields + " Transform tip { Translate 1 0 0 } }", "tip");
  };
  CHECK(near(tip("axis 0 0 1 angle 90  axis 0 1 0 angle 90"), {0, 0, -1}));
  CHECK(near(tip("axis 0 1 0 angle 90  axis 0 0 1 angle 90"), {0, 1, 0}));
  CHECK(near(tip("axis 0 0 5 angle 90  slide 2 0 0 offset 3"), {0, 4, 0}));
  CHECK(near(tip("axis 0 0 1 angle 170 limits 0 90"), {0, 1, 0}));
  CHECK_THAT(messages_of("Joint { axis 0 0 1 angle 170 limits 0 90  Box { } }"),
             holds("outside its limits"));
}

TEST_CASE("animation: the second bone bends toward the pole") {
  for (const std::string& shoulder : {kHinge, kBall, kHinge + " angle -40"}) {
    const std::string up = two_bones(reaching("target 1 1 0  pole 0 1 0"), shoulder);
    CHECK(near(place_at(up, "hand"), {1, 1, 0}, kMet));
    CHECK(near(place_at(up, "elbow"), {0, 1, 0}, kMet));
    const std::string down = two_bones(reaching("target 1 1 0  pole 1 -3 0"), shoulder);
    CHECK(near(place_at(down, "elbow"), {1, 0, 0}, kMet));
    CHECK_THAT(messages_of(up), !holds("reach"));
  }
}

TEST_CASE("animation: a ball joint swivels its elbow toward the pole") {
  const std::string text = two_bones(reaching("target 1.2 0 0  pole 5 3 4"), kBall);
  CHECK(near(place_at(text, "elbow"), {0.6, 0.48, 0.64}, kMet));
}

TEST_CASE("animation: a target out of reach gives the nearest pose, and the distance") {
  const std::string far =
      two_bones(reaching("target 3 0 0  pole 0 1 0"), kHinge + " angle 50", kHinge + " angle 20");
  CHECK(near(place_at(far, "hand"), {2, 0, 0}, 1e-4));
  CHECK_THAT(messages_of(far),
             holds("warning: the target is out of reach") && holds("distance of 1"));
  CHECK(near(place_at(two_bones(reaching("target -3 4 0")), "hand"), {-1.2, 1.6, 0}, 1e-4));
  CHECK(near(place_at(two_bones(reaching("target 1 1 7")), "hand"), {1, 1, 0}, 1e-4));
}

TEST_CASE("animation: a straight arm folds to a target on its own line") {
  for (const double x : {1.0, 0.0, -1.5}) {
    const std::string text = two_bones(reaching(fmt::format("target {} 0 0", x)));
    CHECK(near(place_at(text, "hand"), {x, 0, 0}, kMet));
  }
}

TEST_CASE("animation: limits come before the target, and the target before the pole") {
  const std::string one_way =
      two_bones(reaching("target 1 1 0  pole 0 1 0"), kHinge, kHinge + " limits 0 150");
  CHECK(near(place_at(one_way, "hand"), {1, 1, 0}, kMet));
  CHECK(near(place_at(one_way, "elbow"), {1, 0, 0}, kMet));
  const std::string stiff =
      two_bones(reaching("target -9 9 0"), kHinge + " limits -10 90", kHinge + " limits -90 0");
  CHECK(near(place_at(stiff, "hand"), {0, 2, 0}, 1e-4));
}

TEST_CASE("animation: with no pole the written angles choose the bend") {
  const auto elbow_from = [](const std::string& shoulder, const std::string& elbow) {
    return place_at(two_bones(reaching("target 1 1 0"), kHinge + shoulder, kHinge + elbow),
                    "elbow");
  };
  CHECK(near(elbow_from(" angle 10", " angle 20"), {1, 0, 0}, kMet));
  CHECK(near(elbow_from(" angle 70", " angle -20"), {0, 1, 0}, kMet));
}

TEST_CASE("animation: a slide reaches, and 'from' leaves the joints above it alone") {
  const std::string crane = two_bones(reaching("target 0 5 0"), kHinge, "slide 1 0 0 limits 0 9");
  CHECK(near(place_at(crane, "hand"), {0, 5, 0}, kMet));
  const std::string forearm = two_bones(reaching("from elbow  target 1 5 0"));
  CHECK(near(place_at(forearm, "hand"), {1, 1, 0}, 1e-4));
}

TEST_CASE("animation: an orientation is met as well as a place") {
  // With the hand at (1, 1, 0) and turned by a quarter, the wrist is at (1, 0, 0).
  const std::string text = R"(Joint a { axis 0 0 1  Transform { Translate 1 0 0
      Joint b { axis 0 0 1  Transform { Translate 1 0 0
        Joint wrist { axis 0 0 1  Transform hand { Translate 1 0 0 } } } } } }
      Reach { effector hand  target 1 1 0  orientation 0 0 1 1 })";
  CHECK(near(place_at(text, "wrist"), {1, 0, 0}, kMet));
  CHECK(near(frame_at(text, "hand") * Vector{1, 0, 0}, {0, 1, 0}, kMet));
}

TEST_CASE("animation: a target is in its group's frame, and moves only that use of a definition") {
  const std::string text = "Define limb { " + two_bones("") + R"( }
      Transform { Translate 0 0 5  UniformScale 2
        Instance limb as left  Instance limb as right
        Reach { effector left/arm/shoulder/elbow/hand  target 0 1 0 } })";
  CHECK(near(place_at(text, "left/arm/shoulder/elbow/hand"), {0, 2, 5}, kMet));
  CHECK(near(place_at(text, "right/arm/shoulder/elbow/hand"), {4, 0, 5}));
}

TEST_CASE("animation: two effectors share the joint that carries them both") {
  // Each arm is one rigid bone, so only the slide's one value of 3 serves both.
  const std::string text = R"(Joint body { slide 0 1 0
      Transform { Translate 1 0 0  Joint { axis 0 0 1  Transform one { Translate 1 0 0 } } }
      Transform { Translate -1 0 0  Joint { axis 0 0 1  Transform two { Translate -1 0 0 } } } }
      Reach { effector one  target 1.6 3.8 0 }
      Reach { effector two  target -1.8 2.4 0 })";
  CHECK(near(place_at(text, "body"), {0, 3, 0}, kMet));
  CHECK(near(place_at(text, "one"), {1.6, 3.8, 0}, kMet));
  CHECK(near(place_at(text, "two"), {-1.8, 2.4, 0}, kMet));
}

TEST_CASE("animation: any place that a limited arm can be posed at is reached, at any scale") {
  Dice dice(7);
  for (int i = 0; i < 60; ++i) {
    const auto joint = [&](const char* axis, double low, double high, bool is_posed) {
      return fmt::format(" axis {} angle {} limits {} {}", axis,
                         is_posed ? dice.between(low, high) : 0, low, high);
    };
    const auto arm = [&](const std::string& inside) {
      const bool is_posed = inside.empty();
      return two_bones(inside,
                       joint("0 1 0", -120, 120, is_posed) + joint("0 0 1", -60, 100, is_posed),
                       joint("0 0 1", -150, 0, is_posed));
    };
    const Point target = place_at(arm(""), "hand");
    const double scale = std::pow(1000, i % 3 - 1);
    const std::string text =
        fmt::format("Transform {{ UniformScale {} {} }} Reach {{ effector hand  target {} {} {} }}",
                    scale, arm(" "), scale * target.x, scale * target.y, scale * target.z);
    CHECK(near(place_at(text, "hand"), scale * as_vector(target), scale * kMet));
  }
}

TEST_CASE("animation: the shipped arm follows its ball smoothly") {
  const Sandbox box;
  const std::filesystem::path path = in_project("scenes/reach.txt");
  const std::string text = box.read(path.string());
  using Places = std::array<Point, 3>;
  const auto places_at = [&](double time) {
    const Scene scene = scene_of(text, {time, {}}, path);
    const auto place = [&](const char* name) {
      return find_node(*scene.root, name).world_from_local * Point{};
    };
    const Point ball = std::get<Sphere>(*find_node(*scene.root, "ball").node->shape()).center;
    CHECK(near(place("grip"), as_vector(ball), kMet));
    return Places{place("elbow"), place("wrist"), place("grip")};
  };
  // The ball makes at most 0.04 in a step. A flip of the elbow or the wrist would make far more.
  constexpr double kStep = 1.0 / 48;
  Places before = places_at(0);
  for (int step = 1; step <= 4 * 48; ++step) {
    const Places now = places_at(step * kStep);
    for (std::size_t i = 0; i < now.size(); ++i) {
      CHECK(length(now[i] - before[i]) < 0.06);
    }
    before = now;
  }
}

TEST_CASE("animation: a limb with degrees of freedom to spare moves smoothly too") {
  const std::string circle = "target (1 + 0.3 * cos(time)) (0.8 * sin(time)) (0.5 * cos(time))";
  for (const std::string pole : {"", " pole 0 0 -3"}) {
    const std::string text = two_bones(reaching(circle + pole), kBall, kHinge + " angle 30");
    Point before = place_at(text, "elbow");
    for (int degrees = 2; degrees <= 360; degrees += 2) {
      const Point now = place_at(text, "elbow", degrees);
      CHECK(length(now - before) < 0.08);  // The target makes at most 0.03.
      before = now;
    }
  }
}

TEST_CASE("animation: an arm that holds its hand level does not dodge its wrist's gimbal lock") {
  const std::string ball =
      "Joint { axis 0 1 0  axis 0 0 1  axis 1 0 0  Transform { Translate 1 0 0 ";
  const std::string arm = ball +
                          "Joint elbow { axis 0 0 1  angle 20  Transform { Translate 1 0 0 " +
                          ball + "Transform hand { } } } } } } }";
  const std::string circle =
      "target (2 + 0.3 * cos(time)) (0.6 * sin(time)) (0.7 * cos(time))  orientation 0 0 0 1";
  for (const std::string pole : {"", " pole 0 -3 0", " pole 0 3 0"}) {
    const std::string goal = circle + pole;
    const std::string text = arm + reaching(goal);
    CHECK_THAT(messages_of(text), !holds("reach"));
    Point before = place_at(text, "elbow");
    for (int degrees = 1; degrees <= 360; ++degrees) {
      const Point now = place_at(text, "elbow", degrees);
      CHECK(length(now - before) < 0.03);  // The target makes at most 0.014.
      before = now;
    }
  }
}

/// Returns the farthest that the node `name` moves in one degree, as `time` goes once round.
double longest_move(const std::string& text, const std::string& name) {
  double longest = 0;
  Point before = place_at(text, name);
  for (int degrees = 1; degrees <= 360; ++degrees) {
    const Point now = place_at(text, name, degrees);
    longest = std::max(longest, length(now - before));
    before = now;
  }
  return longest;
}

/// Returns five bones of length 0.4, written straight along x, with the joints j0 to j4.
std::string tail(const std::string& axes) {
  std::string text = "Transform hand { }";
  for (int i = 4; i >= 0; --i) {
    text = fmt::format("Joint j{} {{ {} Transform {{ Translate 0.4 0 0  {} }} }}", i, axes, text);
  }
  return text;
}

TEST_CASE("animation: a straight tail folds the same way wherever its target goes") {
  const std::string circle = "target (0.9 + 0.4 * cos(time)) (0.6 * sin(time)) 0";
  CHECK(longest_move(tail(kHinge) + reaching(circle), "j2") < 0.03);  // The target makes 0.011.
}

TEST_CASE("animation: a limb follows its pole smoothly all the way round") {
  const std::string goal = reaching("target 1.2 0.1 0.2  pole 0 (3 * cos(time)) (3 * sin(time))");
  CHECK(longest_move(two_bones(goal, kBall, kHinge + " angle 30"), "elbow") < 0.03);
  CHECK(longest_move(tail("axis 0 1 0  axis 0 0 1") + goal, "j2") < 0.03);
}

TEST_CASE("animation: a pose that meets its target as written stays as it is") {
  const std::string text = tail(kHinge + " angle 90") + reaching("target 0 0.4 0");
  CHECK(near(place_at(text, "j2"), {-0.4, 0.4, 0}, 1e-12));
  CHECK(near(place_at(tail(kBall) + reaching("target 2 0 0"), "j2"), {0.8, 0, 0}, 1e-12));
}

TEST_CASE("animation: limbs with no joint in common are posed apart, in any order") {
  const std::string text = "Define limb { " + two_bones("") + R"( }
      Instance limb as left  Instance limb as right
      Reach { effector right/arm/shoulder/elbow/hand  from elbow  target 1 -1 0 }
      Reach { effector left/arm/shoulder/elbow/hand  target 0 1 0 })";
  CHECK(near(place_at(text, "left/arm/shoulder/elbow/hand"), {0, 1, 0}, kMet));
  CHECK(near(place_at(text, "right/arm/shoulder/elbow/hand"), {1, -1, 0}, kMet));
}

TEST_CASE("animation: a Reach that has nothing to move says why") {
  CHECK_THAT(messages_of("Transform hand { Box { } } " + reaching("target 1 0 0")),
             holds("error: no Joint lies between"));
  CHECK_THAT(messages_of(two_bones("Reach { effector hnad  target 1 0 0 }")),
             holds("error:") && holds("'hnad'") && holds("'hand'"));
  CHECK_THAT(messages_of(two_bones(reaching("target 1 1 0  orientation 1 0 0 0"))),
             holds("the orientation is out of reach"));
}

}  // namespace
}  // namespace nr::test
