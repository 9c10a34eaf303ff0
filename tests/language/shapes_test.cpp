// Polyline and Mesh, and the mistakes in the statements that take lists or text.

#include "language/mistakes.h"
#include "support/meshes.h"
#include "support/sandbox.h"

namespace nr::test {

TEST_CASE("shapes: a Polyline alone is a tube with round corners") {
  Probe probe("Polyline { controls [[0 0] [2 0 0] [2 0 0] [2 2]]  radius 0.5 }");
  CHECK(probe.must_hit({1, 0, 3}, {0, 0, -1}).t == Approx(2.5));
  CHECK(probe.must_hit({5, -4, 0}, {-3, 4, 0}).t == Approx(4.5));
  CHECK_FALSE(probe.hit({1, 1, 3}, {0, 0, -1}));
}

TEST_CASE("shapes: a turned Polyline is closed and faces out, from the axis or as a loop") {
  // By Pappus, each volume is the profile's area times the way that its centroid goes.
  const auto [controls, volume] =
      GENERATE(table<std::string, double>({{"[0 0] [1 0] [1 2] [0 2]", 2 * kPi},
                                           {"[0 3] [-1 0] [0 0]", kPi},
                                           {"[0 0] [1 0] [1 2] [0 2] [0 0]", 2 * kPi},
                                           {"[1 0] [1 1] [2 1] [2 0] [1 0]", 3 * kPi},
                                           {"[1 0] [3 2] [2 1.01] [1 0]", 0.04 * kPi},
                                           {"[1 0] [2 0.99] [3 2] [1 0]", 0.04 * kPi}}));
  INFO(controls);
  const Mesh mesh = mesh_of("RevSurface { profile Polyline { controls " + controls + " } }");
  CHECK(is_watertight(mesh));
  CHECK(volume_within(mesh) == Approx(volume).epsilon(2e-4));
}

TEST_CASE("shapes: a turned Polyline has sharp corners, however slight") {
  Probe probe("RevSurface { profile Polyline { controls [1 0] [1 1] [1.01 2] } }");
  CHECK(near(probe.must_hit({5, 0.99, 0}, {-1, 0, 0}).shading, {1, 0, 0}));
  CHECK(near(probe.must_hit({5, 1.01, 0}, {-1, 0, 0}).shading, unit(Vector{1, -0.01, 0})));
}

TEST_CASE("shapes: a closed Mesh faces out, whichever way its faces run") {
  // This is a prism over a dart, whose area is 1.
  const std::string faces =
      GENERATE("[[3 2 1 0] [4 5 6 7] [0 1 5 4] [1 2 6 5] [2 3 7 6] [3 0 4 7]]",
               "[0 1 2 3] [7 6 5 4] [4 5 1 0] [5 6 2 1] [6 7 3 2] [7 4 0 3]",
               "[[0 1 2 3] [4 5 6 7] [0 1 5 4] [5 6 2 1] [2 3 7 6] [7 4 0 3 3]]");
  const std::string text =
      "Mesh { faces " + faces + " points [ Repeat z 2 { [0 0 z] [1 1 z] [2 0 z] [1 2 z] } ] }";
  CHECK(is_watertight(mesh_of(text)));
  CHECK(volume_within(mesh_of(text)) == Approx(1));
  CHECK_FALSE(Probe(text).hit({1, 0.5, 5}, {0, 0, -1}));
}

TEST_CASE("shapes: a Mesh's shell that runs against the outer one is a cavity") {
  const std::string sign = GENERATE("1", "-1");
  const Mesh mesh = mesh_of("Let t (" + sign + R"( * [[1 1 1] [1 -1 -1] [-1 1 -1] [-1 -1 1]])
      Let f [[0 1 2] [0 3 1] [0 2 3] [1 3 2]]
      Mesh { points (6 * t) (-1 * t)  faces f (f + 4) })");
  CHECK(volume_within(mesh) == Approx((216 - 1) * 8.0 / 3));
}

TEST_CASE("shapes: an open Mesh keeps its winding, and is flat unless it is smooth") {
  const std::string roof = "Mesh { points [-1 0 0] [0 1 -1] [0 1 1] [1 0 0]  faces [0 1 2] [3 2 1]";
  CHECK(
      near(Probe(roof + "}").must_hit({1e-9, 5, 0}, {0, -1, 0}).outward, unit(Vector{-1, -1, 0})));
  CHECK(near(Probe(roof + "smooth on }").must_hit({1e-9, 5, 0}, {0, -1, 0}).shading, {0, -1, 0}));
}

TEST_CASE("shapes: an outline, a hole and a round box may grow from nothing") {
  const std::string text = R"(Let t [[0 0] [1 0] [0 1]]
      Extrude { outline (time * t) }  Extrude { outline (4 * t)  hole (time * t + 1) }
      Box { min 0 0 0  max time 1 1  round 0.2 })";
  // A prism over a triangle has 8 triangles, and 24 with a hole. The box is one primitive.
  CHECK(scene_of(text, {1, {}}).root->summary().primitives == 8 + 24 + 1);
  CHECK(Probe(text).must_hit({1.1, 1.1, 5}, {0, 0, -1}).t == Approx(4));
}

TEST_CASE("shapes: each mistake gets one message, at its place") {
  check_each(
      {{"Extrude { }", "1:1", "needs an outline"},
       {"Extrude { outline [[0 0] [1 1] [1 0] [0 1]] }", "1:11",
        "the outline meets itself: the edge from [1 0] to [0 1] crosses the one from [0 0] to [1 "
        "1]"},
       {"Extrude { outline [[0 0] [1 0] [2 0]] }", "1:11", "touches"},
       {"Extrude { outline [[0 0] [1 0] [0 0]] }", "1:11", "3 or more different points, but has 2"},
       {"Extrude { outline [0 0 1 0 0 1] }", "1:19", "a point needs 2 numbers"},
       {"Extrude { outline [[0 0 0] [1 0 0] [0 0 1]] }", "1:19", "[0 0 1] is not in it"},
       {"Extrude { outline [[0 0] [9 0] [0 9]]\nhole [[1 1] [9 1] [1 2]] }", "2:1",
        "hole 1 meets the outline"},
       {"Extrude { outline [[0 0] [9 0] [0 9]]\nhole [[8 8] [9 8] [8 9]] }", "2:1",
        "starts at [8 8], lies outside"},
       {"Extrude { outline [[0 0] [9 0] [0 9]] hole [[1 1] [6 1] [1 6]]\nhole [[2 2] [3 2] [2 3]] "
        "}",
        "2:1", "inside another hole"},
       {"Extrude { outline [[0 0] [9 0] [0 9]] hole [[1 1] [3 1] [1 3]]\nhole [[2 2] [4 2] [2 4]] "
        "}",
        "2:1", "hole 2 meets hole 1"},
       {"Extrude { outline [[0 0] [1 0] [0 1]]\ndepth -1 }", "2:1", "cannot be negative"},
       {"Extrude { outline [[0 0] [1 0] [0 1]]\nheight 2 }", "2:1", "did you mean 'depth'?"},
       {"Text { }", "1:1", "text \"hello\""},
       {"Text { text \"a中\" }", "1:14", "'DejaVuSans.ttf' has no letter '中' (U+4E2D)"},
       {"Text { text \"caf\xE9\" }", "1:14", "UTF-8"},
       {"Text { text ([1 2]) }", "1:13", "a string in double quotes, or a number"},
       {"Text { \"hi\" }", "1:8", "as in text \"hi\""},
       {"Text { text Hello world }", "1:19", "go in quotes"},
       {"Text { text a  font Arial }", "1:21", "'Arial'"},
       {"Text { text a  align middle }", "1:22", "'left', 'center' or 'right'"},
       {"Polyline { controls [0 0 0] }", "1:12", "needs 2 or more points, but has 1"},
       {"RevSurface { profile Polyline {\ncontrols [-1 0] [1 1] } }", "2:1",
        "one side of the y axis"},
       {"RevSurface { profile Polyline {\ncontrols [1 0] [2 1] [2 0] [1 1] [1 0] } }", "2:1",
        "crosses"},
       {"Mesh { points [0 0 0] }", "1:1", "needs points and faces"},
       {"Mesh { obj_file a.obj }", "1:8", "TriangleMesh"},
       {"Mesh { points [0 0 0] [1 0 0] [0 1 0]\nfaces [[1 2 3]] }", "2:7",
        "the face [1 2 3] names the point 3, but they are counted from 0 to 2"},
       {"Mesh { points [0 0 0] [1 0 0] [0 1 0]\nfaces [[0 1]] }", "2:7", "3 or more"},
       {"Mesh { points [0 0 0] [1 0 0] [0 1 0]\nfaces [] }", "2:1", "no face"},
       {"Box { round 0.6 }", "1:7", "at most 0.5, half of the shortest side"},
       {"Box { radius 0.1 }", "1:7", "did you mean 'round'?"},
       {"Grid { round 0.1 }", "1:8", "unknown field"}},
      "error");
}

TEST_CASE("shapes: triangles that a statement makes count against the limit on nodes") {
  const auto [text, is_refused] = GENERATE(table<std::string, bool>(
      {{"Extrude { outline [ Repeat i 900 { [cos(0.4 * i), sin(0.4 * i)] } ] }", true},
       {"RevSurface { profile Polyline { controls [ Repeat i 200000 { [1 i] } ] } }", true},
       {"Text { text \"@&8OSGabcdegs\" }", true},
       {"Text { text \"OOOOOOOOOOOOO\" }", false}}));
  const Sandbox box;
  box.write("s.txt", text);
  const Outcome outcome = box.nestray("check s.txt --max-nodes 1000");
  INFO(text << outcome.err);
  CHECK(outcome.status == (is_refused ? 2 : 0));
  CHECK(count_of(outcome.err, "--max-nodes") == (is_refused ? 1 : 0));
}

}  // namespace nr::test
