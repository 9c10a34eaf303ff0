// Lists, strings, functions, and parts as arguments.

#include <fmt/format.h>

#include "editions/loader.h"
#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/posed.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

std::string text_of_expression(const std::string& expression, const std::string& before = "") {
  return text_of(scene_of(before + "\nParam result (" + expression + ")").parameters.back().value);
}

template <class Kind>
Kind only_shape(const std::string& text) {
  const Scene scene = scene_of(text);
  REQUIRE(scene.root->summary().primitives == 1);
  const auto has_shapes = [](const Child& child) { return child.node->summary().primitives > 0; };
  return std::get<Kind>(*first_leaf(*scene.root, has_shapes).shape());
}

std::size_t nodes_in_memory(const std::string& text, bool (*is_counted)(const Node&)) {
  const Scene scene = scene_of(text);
  const std::vector<const Node*> nodes = parts_bottom_up(*scene.root, [](auto&) { return true; });
  return static_cast<std::size_t>(
      std::ranges::count_if(nodes, [&](const Node* node) { return is_counted(*node); }));
}

std::size_t shapes_in_memory(const std::string& text) {
  return nodes_in_memory(text, [](const Node& node) { return node.shape() != nullptr; });
}

TEST_CASE("language: lists and strings have the values worked out by hand") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"[1 -2 +3]", "[1 -2 3]"},
      {"[a + 1, -b, 0]", "[3 -5 0]"},
      {"[a -b]", "[2 -5]"},
      {"[a - b]", "[-3]"},
      {"[a -b, 1]", "[-3 1]"},
      {"[a (b)]", "[2 5]"},
      {"[abs(-a) max (a, b), 1]", "[2 5 1]"},
      {"[[1 2][3 4] []]", "[[1 2] [3 4] []]"},
      {"[0,0,1,]", "[0 0 1]"},
      {"[ Repeat i 3 { (i * i) } 9 ]", "[0 1 4 9]"},
      {"[ Repeat i 3 { Repeat j i { [i j] } } ]", "[[1 0] [2 0] [2 1]]"},
      {"[ Repeat x in p { If (x < 2) { x x } Else If (x < 3) { } Else { -x } } ]", "[1 1 -3]"},
      {"[ Repeat i 0 { 1 } Repeat x in [] { 2 } ]", "[]"},
      {"[p.x p.y p.z p[2] [7 8][1]]", "[1 2 3 3 [7 8] [1]]"},
      {"[7 8][1] + [[1 2] [3 4]][1].x", "11"},
      {"p + [10 20 30]", "[11 22 33]"},
      {"-p * 2 - 1", "[-3 -5 -7]"},
      {"6 / p", "[6 3 2]"},
      {"p * p % 4", "[1 0 1]"},
      {"[p, 2 * p] + [10 0 0]", "[[11 2 3] [12 4 6]]"},
      {R"x([p == [1 2 3], p != p, p == 1, "a" == "a", ["a"] == ["b"]])x", "[1 0 0 1 0]"},
      {"[count(p), count([p p]), count(\"héllo\"), length([3 4]), dot(p, p)]", "[3 2 5 5 14]"},
      {"cross([1 0 0], [0 1 0])", "[0 0 1]"},
      {"cross(p, [4 5 6])", "[-3 6 -3]"},
      {"normalize([0 3e-200 4e-200])", "[0 0.6 0.8]"},
      {"concat(p, 4, [[5]])", "[1 2 3 4 [5]]"},
      {"[range(3), range(2, 4), range(3, 0, -1.5), range(4, 2)]", "[[0 1 2] [2 3] [3 1.5] []]"},
      {"count(range(0, 0.9, 0.3))", "3"},
      {"lerp([0 0], [2 4], 0.25)", "[0.5 1]"},
      {"[min(p), max(p), min(p, 2), max([p, [3 2 1]])]", "[1 3 [1 2 2] [3 2 3]]"},
      {"clamp(p, 1.5, [9 9 2])", "[1.5 2 2]"},
      {"[random(p) == random(1, 2, 3), noise(p / 7) == noise(1 / 7, 2 / 7, 3 / 7)]", "[1 1]"},
      {R"x(str("leg[", a, "] ", 0.1 + 0.2, p, 2^40))x", "leg[2] 0.3[1 2 3]1099511627776"},
      {"\"héllo\"[1]", "é"},
  };
  for (const auto& [expression, expected] : cases) {
    CAPTURE(expression);
    CHECK(text_of_expression(expression, "Let a 2  Let b 5  Let p [1 2 3]") == expected);
  }
}

TEST_CASE("language: a Function takes defaults and names, calls itself, and sees the top level") {
  const std::string functions =
      "Function f(a, b = a + 1) (10 * a + b + k)  Let k 100\n"
      "Function fib(n) (n < 2 ? n : fib(n - 1) + fib(n - 2))\n"
      "Function depth(n) (n == 0 ? 0 : 1 + depth(n - 1))\n"
      "Function length(x) (7)  Function squares(n) [ Repeat i n { i * i } ]";
  CHECK(text_of_expression("[f(1), f(1, 5), f(b = 2, a = 3)]", functions) == "[112 115 132]");
  CHECK(text_of_expression("fib(20)", functions) == "6765");
  CHECK(text_of_expression("depth(9000)", functions) == "9000");
  CHECK(text_of_expression("length(1)", functions) == "7");
  CHECK(text_of_expression("[ Repeat i 3 { squares(i) i } ]", functions) == "[[] 0 [0] 1 [0 1] 2]");
}

TEST_CASE("language: a list stands for its numbers in any field or step") {
  CHECK(near(place_at("Let p [1 2 3]  Transform t { Translate p }", "t"), {1, 2, 3}));
  CHECK(near(place_at("Let p [1 2]  Transform t { Translate -p 7 }", "t"), {-1, -2, 7}));
  CHECK(near(place_at("Let p [1 2 3]  Transform t { Translate p.z p[0] -p.y }", "t"), {3, 1, -2}));
  CHECK(near(place_at("Let z [0 0 1]  Transform t { Rotate z 90  Translate { z.z 0 0 } }", "t"),
             {0, 1, 0}));
  CHECK(near(place_at("Transform t { Matrix [[1 0 0 4] [0 1 0 5] [0 0 1 6] [0 0 0 1]] }", "t"),
             {4, 5, 6}));
  CHECK(scene_of("Let wh [30 20]  Settings { size wh  samples 2 }").settings.size ==
        PictureSize{30, 20});
  const std::string track = "Track f { key 0 [0 0 0]  key 2 [2 4 6] }";
  CHECK(near(place_at(track + "Transform t { Translate (f(time)) }", "t", 0.5), {0.5, 1, 1.5}));

  const auto size_of = [](const std::string& controls) {
    return exact_size(*scene_of("BezierCurve { controls " + controls + " radius 0.5 }").root)
        .bounds.max;
  };
  CHECK(near(size_of("[ Repeat i 4 { [i 0 0] } ]"), {3.5, 0.5, 0.5}));
  CHECK(near(size_of("[0 0 0] [-1 -0, 0] [-2, 0 -0] [ -3 -0 0, ]"), {0.5, 0.5, 0.5}));
  CHECK(near(size_of("[0 0 0][1, 0, 0], [[2 0 0] [3 0 0]]"), {3.5, 0.5, 0.5}));
}

TEST_CASE("language: a name that is spelt like a field is read by the kinds before it") {
  const std::string rod = "Define rod(base, top, radius) { Capsule { ";
  const auto listed = only_shape<Capsule>(rod + "base base  top top  radius radius } }" +
                                          "Instance rod([1 2 3], [4 5 6], 7)");
  CHECK((listed.base == Point{1, 2, 3} && listed.top == Point{4, 5, 6} && listed.radius == 7));
  const auto numbered =
      only_shape<Capsule>(rod + "top top radius radius } }  Instance rod(1, 4, 7)");
  CHECK((numbered.top == Point{4, 7, 7} && numbered.radius == 1));
  const auto both =
      only_shape<Capsule>(rod + "base top radius base  radius radius } }  Instance rod(1, 4, 7)");
  CHECK((both.base == Point{4, 7, 1} && both.radius == 7));
  const auto later = only_shape<Sphere>("Sphere { center x radius 0 }  Param x 1  Param radius 2");
  CHECK((later.center == Point{1, 2, 0} && later.radius == 1));

  CHECK(near(place_at("Define hinge(axis, angle) { Joint { axis axis  angle angle"
                      "  Transform t { Translate 1 0 0 } } }  Instance hinge([0 0 1], 90)",
                      "t"),
             {0, 1, 0}));
  CHECK(near(
      place_at("Let p [1 0 0]  Transform { Translate p UniformScale 2 Translate p Group t { } }",
               "t"),
      {3, 0, 0}));
  CHECK(near(
      place_at("Transform t { Translate x scale box }  Param x 1  Param scale 2  Param box 3", "t"),
      {1, 2, 3}));
}

TEST_CASE("language: materials and definitions are passed by their names") {
  Probe probe(
      "Material red { diffuseColor 1 0 0 }  Material blue { diffuseColor 0 0 1 }\n"
      "Define red { Box { } }  Define tile(paint, part = red) { Material paint  Instance part }\n"
      "Define mixed(tint) { Material own { diffuseColor tint }  Instance tile(own) }\n"
      "Define sized(blue) { Material blue  Sphere { radius blue } }\n"
      "Let paints [red blue]  Instance tile(red)\n"
      "Transform { Translate 2 0 0  Instance mixed([0 1 0]) }\n"
      "Transform { Translate 4 0 0  Material paints[1]  Instance ([tile red][1]) }\n"
      "Transform { Translate 6 0 0  Instance sized(0.5) }");
  CHECK(probe.diffuse_at(0, 0) == Color{1, 0, 0});
  CHECK(probe.diffuse_at(2, 0) == Color{0, 1, 0});
  CHECK(probe.diffuse_at(4, 0) == Color{0, 0, 1});
  CHECK(probe.diffuse_at(6, 0) == Color{0, 0, 1});
}

TEST_CASE("language: equal arguments of every kind give one subgraph") {
  const std::string part =
      "Material a { }  Material b { }  Define part(x) { Sphere { } }  Define other { }\n"
      "Define painted(n, tint) { Material own { diffuseColor tint }  Instance part(own) }\n";
  const auto shapes = [&](const std::string& first, const std::string& second) {
    return shapes_in_memory(part + "Instance " + first + "  Instance " + second);
  };
  CHECK(shapes("part([1 [2]])", "part([2 - 1, [2]])") == 1);
  CHECK(shapes("part([1 [2]])", "part([1 2])") == 2);
  CHECK(shapes("part(\"a1\")", "part(str(\"a\", 1))") == 1);
  CHECK(shapes("part(a)", "part(a)") == 1);
  CHECK(shapes("part(a)", "part(b)") == 2);
  CHECK(shapes("part(a)", "part(other)") == 2);
  CHECK(shapes("painted(1, [1 0 0])", "painted(2, [1 0 0])") == 1);
  CHECK(shapes("painted(1, [1 0 0])", "painted(1, [0 1 0])") == 2);
}

TEST_CASE("language: a ring of 1,000 rings of 1,000 of a block holds that block once") {
  const std::string ring =
      "Define ring(n) { Repeat i n { Transform { ZRotate (360 * i / n)  Translate n 0 0  Children "
      "} } }\n";
  const auto is_any = [](const Node&) { return true; };
  for (const char* rings : {"Instance ring(1000) { Instance ring(1000) { Sphere { } } }",
                            "Repeat i 1000 { Instance ring(1000) { Sphere { } } }"}) {
    CHECK(scene_of(ring + rings).root->summary().primitives == 1e6);
    CHECK(shapes_in_memory(ring + rings) == 1);
    CHECK(nodes_in_memory(ring + rings, is_any) < 4100);
  }
  CHECK(shapes_in_memory(
            ring + "Repeat i 6 { Let r (i % 2)  Instance ring(9) { Sphere { radius r } } }") == 2);
}

TEST_CASE("language: Children takes its frame and material from the definition") {
  const std::string pair =
      "Define pair(r = 9) { Children  Material { diffuseColor 0 0 1 }\n"
      "  Transform { Translate 4 0 0  Children } }\n"
      "Define four { Instance pair { Children  Transform { Translate 0 0 4  Children } } }\n"
      "Material { diffuseColor 1 0 0 }  Let r 0.5\n";
  const std::string text =
      pair + "Instance four { Sphere ball { radius r } }  Instance pair as empty";
  Probe probe(text);
  CHECK(probe.scene().root->summary().primitives == 4);
  CHECK(probe.diffuse_at(0, 4) == Color{1, 0, 0});
  CHECK(probe.diffuse_at(4, 4) == Color{0, 0, 1});
  CHECK(probe.must_hit({0, 9, 0}, {0, -1, 0}).t == Approx(8.5));
  CHECK(near(place_at(text, "ball[2]"), {4, 0, 0}));
  CHECK(path_of(*probe.scene().root, probe.must_hit({4, 9, 4}, {0, -1, 0}).route) ==
        "/four/pair/ball[3]");
}

TEST_CASE("language: blocks that pass their Children on are searched without being expanded") {
  const Scene scene = scene_of(
      "Define many(n) { If (n == 0) { Children } Else { Instance many(n - 1) {\n"
      "  Repeat i 10 { Transform { Translate (i * 10^n) 0 0  Children } } } } }\n"
      "Instance many(12) { Sphere ball { } }");
  CHECK(scene.root->summary().primitives == 1e12);
  CHECK_THROWS_WITH(find_node(*scene.root, "ball"), holds("1,000,000,000,000 nodes"));
}

TEST_CASE("language: -D reads its text as the kind of the Param") {
  const Sandbox box;
  box.write("a.txt", "Param n 1  Param p [1 2]  Param s \"a\"\nPrint n p (count(s)) s\nSphere { }");
  CHECK(box.nestray("check a.txt").err == "1 [1 2] 1 a\n");
  CHECK(box.nestray("check a.txt -D n=-2e1 -D 'p=[[1, -2] \"x y\"]' -D s=1.50").err ==
        "-20 [[1 -2] \"x y\"] 4 1.50\n");
  CHECK(box.nestray("check a.txt -D 's=\"a=b\"'").err == "1 [1 2] 3 a=b\n");
  for (const char* wrong : {"n=abc", "'n=[1]'", "p=3", "'p=[1 2'", "'p=[1-2]'"}) {
    const Outcome outcome = box.nestray(std::string("check a.txt -D ") + wrong);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, holds("cannot be set to"));
  }
}

TEST_CASE("language: Print writes a line once, however many passes or frames run it") {
  const Sandbox box;
  box.write("a.txt",
            "Print \"start\"\nRepeat i 2 { Print \"again\" }\nPrint (at(\"t\").x)\n"
            "Transform t { Translate (floor(time)) 0 0  Sphere { } }");
  CHECK(box.nestray("a.txt f#.png --size 2x2 --fps 2 --frames 0-2 --quiet").err ==
        "start\nagain\nagain\n0\n1\n");
}

TEST_CASE("language: a path may be a string that is worked out") {
  const Sandbox box;
  box.write("m1.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  box.write("(1).obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  CHECK(
      scene_of(
          "Define m(file) { TriangleMesh { obj_file file } }  Instance m(\"m1.obj\")\n"
          "TriangleMesh { obj_file (str(\"m\", 1, \".obj\")) }  TriangleMesh { obj_file (1).obj }",
          {}, box / "a.txt")
          .root->summary()
          .primitives == 3);
}

TEST_CASE("language: a runaway list, string or call is refused, and the message names the limit") {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"Let a (range(1e9))", "--max-list-items"},
      {"Function f(x) (f([x x]))  Let a (f(1))", "--max-list-items"},
      {"Function f(x) (f([x]))  Let a (f(1))", "more than 100 deep"},
      {"Let a [ Repeat i 1e12 { 1 } ]", "--max-list-items"},
      {"Let a [ Repeat i 1e12 { } ]", "--max-steps"},
      {"Let r (range(1e5))  Let a (concat([[0]], r) + r)", "lists of one length"},
      {"Let r (range(1e5))  Let a (concat([[r]], r) + r)", "--max-list-items"},
      {"Function f(s) (f(str(s, s)))  Let a (f(\"a\"))", "--max-string-bytes"},
      {"Function f(n) (f(n + 1))  Let a (f(0))", "--max-recursion"},
      {"Function f(n) (n < 2 ? 1 : f(n - 1) + f(n - 2))  Let a (f(90))", "--max-calls"},
      {"Let a (range(1e6))  Repeat i 1e5 { Let b (a == a) }", "--max-steps"},
      {"Let s (str(range(15000)))  Repeat i 5e6 { Let c (count(s)) }", "--max-steps"},
      {"Function f(n = f()) (n)  Let a (f())", "without end"},
  };
  for (const auto& [text, limit] : cases) {
    CHECK_THAT(messages_of(text), holds(limit));
  }
}

}  // namespace
}  // namespace nr::test
