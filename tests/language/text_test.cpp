#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("language: every way of typing one scene gives the same hit") {
  const std::string text = GENERATE(
      "Transform { Translate -2 0 0  ZRotate 45  Sphere { center 0 0 1  radius 0.5 } }",
      "group { numObjects 1 transform { Translate { -2 0 0 } ZRotate { 45 } SPHERE { RADIUS .5 "
      "Center 0 0 1 } } }",
      "Transform{Translate{-2 0 0}Sphere{center 0 0 1 radius 0.5}}",
      "Transform { Translate -2, 0, 0  Sphere { center 0, 0, 1, radius 0.5, } }",
      "# a {\nTransform { // b }\n Translate /* { c\n */ -2 0 0/* d */ Sphere { center 0 0 1 "
      "radius 5e-1 } }",
      "Transform {\u00A0Translate \u22122 0 0\r\nSphere { center 0 0 +1 radius 0.5f } }",
      "Let radius 0.5  Let Sphere 2  Transform { Translate -Sphere 0 0  Sphere Box { center 0 0 1  "
      "radius radius } }",
      "Transform { Translate(-1-1)0 -(0)  Sphere \"a ball\" { center 0 0 1  radius(1/2)} }");
  INFO(text);
  CHECK(messages_of(text).empty());
  CHECK(Probe(text).must_hit({-2, 0, 5}, {0, 0, -1}).t == Approx(3.5));
}

TEST_CASE("language: a path is a bare word or a quoted string") {
  const Sandbox box;
  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  for (const char* name : {"6.837.obj", "a(1)#2.obj", "my models/{b}.obj"}) {
    box.write(name, triangle);
  }
  const std::string text =
      R"(TriangleMesh { obj_file 6.837.obj}  TriangleMesh { obj_file a(1)#2.obj }
                              TriangleMesh { obj_file "my models\{b}.obj" })";
  CHECK(scene_of(text, {}, box / "s.txt").files.size() == 3);
}

TEST_CASE("language: operators bind as in C, with power above minus") {
  const auto [expression, expected] = GENERATE(table<std::string, double>({
      {"1 + 2 * 3", 7},
      {"2 - 3 - 4", -5},
      {"8 / 4 / 2", 1},
      {"-2^2", -4},
      {"2^3^2", 512},
      {"2^-1", 0.5},
      {"-1 % 4", 3},
      {"1 % -4", -3},
      {"7.5 % 2", 1.5},
      {"1 < 2 == 1", 1},
      {"1 || 0 && 0", 1},
      {"2 && 3", 1},
      {"0 || -7", 1},
      {"!0 + 1", 2},
      {"!2^0", 0},
      {"1e-1-1", -0.9},
      {"3 >= 3 != 0", 1},
      {"0 ? 1 : 0 ? 2 : 3", 3},
      {"1 ? 0 ? 1 : 2 : 3", 2},
      {"0 && 1/0", 0},
      {"1 || 1/0", 1},
      {"1 ? 5 : 1/0", 5},
      {"1--1", 2},
      {"2*(3+4)", 14},
  }));
  INFO(expression);
  CHECK(value_of("(" + expression + ")") == Approx(expected));
}

}  // namespace nr::test
