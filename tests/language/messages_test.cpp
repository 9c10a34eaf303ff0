// Broken files of the kinds a beginner writes. Each gets one message: where, and what to do.

#include "language/mistakes.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("language: a misspelt or misplaced word") {
  check_each(
      {
          {"Cylinder {\n    raduis 0.4\n}", "2:5",
           "unknown field 'raduis' in Cylinder; did you mean 'radius'?"},
          {"Group {\n  Shpere { radius 1 }\n}", "2:3", "did you mean 'Sphere'?"},
          {"Cube { }", "1:1", "did you mean 'Box'?"},
          {"Teapot { size 2 }\nSphere { }", "1:1", "expected a shape"},
          {"Transform { Tranlsate 1 0 0  Box { } }", "1:13", "did you mean 'Translate'?"},
          {"Transform { RotateX 10  Box { } }", "1:13", "did you mean 'XRotate'?"},
          {"Sphere { color 1 0 0 }", "1:10", "set a Material before the shape"},
          {"Sphere { Material { diffuseColor 1 0 0 } radius 2 }", "1:10",
           "write it before the shape"},
          {"Sphere { Translate 1 0 0 }", "1:10", "put a Transform around it"},
          {"Box { width 2 }", "1:7", "which takes min, max and round"},
          {"Group { Translate 1 0 0  Box { } }", "1:9", "at the start of a Transform"},
          {"Sphere { }\nradius 2", "2:1", "is a field of Sphere"},
          {"Transform { Box { }  Scale 2 2 2 }", "1:22", "move it up"},
          {"Group { Define d { Box { } } }\nInstance d", "1:9", "only at a file's top level"},
          {"Group { Material red { } }\nMaterial red", "2:10", "lasts only to that block's end"},
          {"Define wheel { Box { } }\nwheel", "2:1", "write 'Instance wheel'"},
          {"Box { }\nElse { Sphere { } }", "2:1", "right after the '}' of an If"},
          {"Sphere { radius 1  radius 2 }", "1:20", "given twice"},
          {"Cylinder { caps no }", "1:17", "'on' or 'off'"},
          {"PerspectiveCam { center 0 0 5 }", "1:1", "did you mean 'PerspectiveCamera'?"},
          {"If (0) { } ElseIf (1) { } Else { }", "1:12", "as two words"},
          {"r = 2\nSphere { radius r }", "1:1", "write 'Let r 2'"},
          {"TriangleMesh { obj_file my file.obj }", "1:28", "double quotes"},
          {"\033[1mSphere\033[0m { }", "1:1", "colour code"},
          {"Edition mit2005", "1:9", "the editions are native"},
      },
      "error");
}

TEST_CASE("language: a brace, a quote or a comment that is not closed") {
  check_each(
      {
          {"Group {\n  Sphere { }\n", "1:7", "this '{' of Group is never closed"},
          {"Group {\n  Transform {\n    Box { }\n  Sphere { }\n}\n", "2:13",
           "4:3: note: the '}' probably belongs before"},
          {"Group {\n  Transform {\n    Box { }\n}\nSphere { }\n", "2:13",
           "of Transform is never closed"},
          {"Group { Sphere { radius 1 Box { } }", "1:16", "of Sphere is never closed"},
          {"Define a {\nBox { }\nDefine b {\nBox { }\n}", "1:10", "of Define is never closed"},
          {"Sphere { }\n}", "2:1", "closes nothing"},
          {"Group {\n  Sphere\n    radius 1\n  }\n}", "3:5", "expected '{' after 'Sphere'"},
          {"Sphere center 0 0 0 radius 1\nBox { }", "1:8", "between braces"},
          {"Sphere { radius (1 + 2 }", "1:17", "this '(' is never closed"},
          {"Include \"parts.txt\nBox { }", "1:9", "never closed"},
          {"Sphere { radius 2 // big }\nBox { }", "1:19", "hides the '}'"},
          {"Group { /* later\nBox { } }", "1:9", "end it with '*/'"},
      },
      "error");
}

TEST_CASE("language: a number that is missing or badly written") {
  check_each(
      {
          {"Sphere { center 0 0  radius 1 }", "1:10", "'center' needs 3 numbers, but has 2"},
          {"Transform { Translate 1 0  Box { } }", "1:13", "needs 3 numbers, but has 2"},
          {"Transform { Scale 2  Box { } }", "1:13", "'UniformScale' takes one"},
          {"Transform { Rotate 45  Box { } }", "1:13", "an axis and an angle"},
          {"Transform { Translate { 1 0 }  Box { } }", "1:13", "needs 3 numbers"},
          {"Sphere { radius 1 2 }", "1:19", "one too many"},
          {"Sphere { radius 0,5 }", "1:17", "decimal comma"},
          {"Sphere { center (1, 2, 3) }", "1:19", "parentheses hold one value"},
          {"Sphere { center 1,2,3 }", "1:17", "as in 1 2 3"},
          {"Material { diffuseColor red }", "1:25", "red, green and blue"},
          {"Material { diffuseColor #ff0000\n}", "1:25", "starts a comment"},
          {"Material { diffuseColor #36f }\nBox { }", "1:25", "the colour #36f as 0.2 0.4 1"},
          {"Background {\n  color #003366\n  ambientLight 1 1 1\n}", "2:9", "as 0 0.2 0.4"},
          {"Sphere { radius (fmod(5, 2)) }", "1:18", "write a % b"},
          {"Sphere { radius (atan(1, 2)) }", "1:18", "write atan2(y, x)"},
          {"Sphere { radius (wobble(1)) }", "1:18", "the functions are"},
          {"Sphere { radius (Math.PI) }", "1:23", "write 'PI' alone"},
          {"Let r 1\nSphere { radius (r(1 + 1)) }", "2:18", "to multiply, write '*'"},
          {"If (1 and 2) { Box { } }", "1:7", "&&"},
          {"Let a 2\nIf a > 1 { Box { } }", "2:6", "a test goes in parentheses"},
          {"Sphere { radius (2(1 + 1)) }", "1:19", "needs its '*'"},
          {"Sphere { radius = 2 }", "1:17", "no '='"},
          {"Sphere { radius 2; }", "1:17", "leave out the ';'"},
          {"Let r = 2\nSphere { radius r }", "1:7", "leave out the '='"},
          {"Let r 1\nSphere { radius 2*r }", "2:17", "write (2*r)"},
          {"Let r 1\nSphere { radius 2 * r }", "2:19", "arithmetic goes in parentheses"},
          {"Let r 1\nSphere { radius (2r) }", "2:18", "write 2 * r"},
          {"Sphere { radius sin(30) }", "1:17", "write (sin(...))"},
          {"Let n 1\nIf (n = 1) { Box { } }", "2:7", "write '=='"},
          {"Repeat 5 { Box { } }", "1:8", "Repeat i 10"},
          {"Repeat i 2.5 { Box { } }", "1:10", "whole number"},
          {"Let n 0\nSphere { radius (1 / n)  center (2 * (1 / 1)) 0 0 }", "2:20",
           "division by zero"},
          {"Let x (1 % 0)\nSphere { radius (x + 1) }  Repeat i x { }", "1:10", "division by zero"},
          {"Sphere { radius (sqrt(-1)) }", "1:18", "sqrt(-1) has no finite value"},
          {"Sphere { radius (10 ^ 999) }", "1:21", "not finite"},
          {"Sphere { radius (sqr(2)) }", "1:18", "did you mean 'sqrt'?"},
          {"Sphere { radius (lerp(1, 2)) }", "1:18", "write lerp(a, b, t)"},
      },
      "error");
}

TEST_CASE("language: a name that means nothing, or two things") {
  check_each(
      {
          {"Let height 2\nSphere { radius hieght }", "2:17", "did you mean 'height'?"},
          {"Sphere { radius r }\nLet r 1", "1:17", "move the Let above"},
          {"Define d { Sphere { radius i } }\nRepeat i 99 { Instance d }", "1:28",
           "pass it as an argument"},
          {"Define wheel { Box { } }\nInstance weel", "2:10", "did you mean 'wheel'?"},
          {"If (0) { Instance ghost }", "1:19", "make one with Define ghost"},
          {"Material rubber { }\nMaterial ruber", "2:10", "did you mean 'rubber'?"},
          {"Define a { Box { } }\nDefine a { Box { } }\nInstance a", "2:8",
           "1:8: note: the first is here"},
          {"Param a 1\nParam a 2", "2:7", "already a Param"},
          {"Param a b\nParam b a", "1:7", "depends on itself"},
          {"Define d(a) { Box { } }\nInstance d", "2:10", "needs a value for 'a'"},
          {"Define d(a) { Box { } }\nInstance d(1, 2)", "2:15", "d(a) takes 1 argument"},
          {"Define d(a) { Box { } }\nInstance d 2", "2:12", "arguments go in parentheses"},
          {"Define d { Box { } }\nInstance d { Translate 1 0 0 }", "2:14",
           "stands at the start of a Transform"},
          {"Materials { Material { } Material { } }\nMaterialIndex 2", "2:15", "runs from 0 to 1"},
          {"Materials { Material { } }\nMaterialIndex -1", "2:15", "must be 0"},
          {"MaterialIndex 0  Box { }", "1:1", "no Materials block"},
          {"Materials { Material { }\nNoise { materialIndex 0  materialIndex 1 } }", "2:40",
           "blends earlier materials"},
          {"Material a { }\nWood w { material a  material w }", "2:31", "made of itself"},
          {"Material a { }\nWood { material a }", "2:1", "blends 2 materials"},
          {"TriangleMesh { obj_file nowhere.obj }", "1:25", "cannot find the file 'nowhere.obj'"},
          {"Material { texture nowhere.png }", "1:20", "cannot find the file"},
          {"Include nowhere.txt\nInstance from_there", "1:9", "cannot find the file"},
      },
      "error");
}

TEST_CASE("language: a mistake is found in what does not run yet") {
  check_each(
      {
          {"If (time > 1) { Sphere { radius big } }", "1:33", "'big'"},
          {"If (1) { Box { } } Else { Sphere { radius (sine(1)) } }", "1:44", "unknown function"},
          {"Sphere { radius (time > 1 ? big : 1) }", "1:29", "'big'"},
          {"Repeat i (floor(time)) { Sphere { radius j } }", "1:42", "'j'"},
          {"If (time) { Sphere { radius (lerp(1, 2)) } }", "1:30", "write lerp(a, b, t)"},
          {"Define d(a) { Box { } }\nIf (time) { Instance d }", "2:22", "needs a value for 'a'"},
          {"Define d { Sphere { radius i } }\nRepeat i 0 { Instance d }", "1:28", "'i'"},
      },
      "error");
}

TEST_CASE("language: what only looks like a mistake gets no message") {
  const std::string text =
      GENERATE("If (time > 1) { Let r 2 }\nIf (time > 2) { Sphere { radius r } }",
               "Material { diffuseColor #f00\n1 0 0 }", "Group { # was: Box { } }\n}");
  CHECK(messages_of(text + "\nBox { }").empty());
}

TEST_CASE("language: a file in the wrong statement is told its own") {
  check_each(
      {
          {"TriangleMesh { obj_file car.GLB }", "1:25", "use Model"},
          {"Model { file car.mtl }", "1:14", "use TriangleMesh"},
          {"Model { file car.fbx }", "1:14", "export it as glTF"},
          {"Include walk.bvh", "1:9", "use Skeleton"},
          {"Material { texture car.mtl }", "1:20", "the materials of an OBJ mesh"},
      },
      "error");
}

TEST_CASE("language: a value that cannot be drawn") {
  check_each(
      {
          {"Transform { Scale 1 0 1  Box { } }", "1:13", "singular"},
          {"Transform { Translate time 0 0  Matrix 1 2 3 0  2 4 6 0  0 0 1 0  0 0 0 1  Box { } }",
           "1:33", "singular"},
          {"Transform { Rotate 0 0 0 90  Box { } }", "1:13", "write the axis first"},
          {"PerspectiveCamera { center 0 5 0  direction 0 -1 0  up 0 1 0 }", "1:53",
           "try 'up 0 0 -1'"},
          {"PerspectiveCamera { lookAt 0 0 0 }", "1:21", "move it away"},
          {"PerspectiveCamera { angle 180 }", "1:21", "try 40"},
          {"DirectionalLight { direction 0 0 0 }", "1:20", "points nowhere"},
          {"Sphere { radius -1 }", "1:10", "cannot be negative"},
          {"Box { min 1 1 1  max 0 2 2 }", "1:7", "'min' must be the smaller"},
          {"Cylinder { top 0 0 0 }", "1:12", "no length"},
          {"Triangle { vertex0 0 0 0  vertex1 1 0 0 }", "1:1", "no 'vertex2'"},
          {"Settings { samples 0 }", "1:12", "a whole number from 1"},
          {"Define a { Instance b }\nDefine b { Instance a }\nInstance a", "2:21",
           "the cycle a -> b -> a"},
          {"Define f(n) { Instance f(1 - n) }\nInstance f(0)", "1:24", "f(0) -> f(1) -> f(0)"},
          {"Define f(n) { Instance f(n + 1)  Instance f(n + 2) }\nInstance f(0)", "1:24",
           "does not end"},
          {"Repeat i 1e12 { Box { } }", "1:10", "nest definitions"},
          {"Define d { PointLight { } }\nRepeat i 20000 { Instance d }", "1:12", "20,000 lights"},
      },
      "error");
}

TEST_CASE("language: what is legal but surely unmeant") {
  check_each(
      {
          {"Define spare { Box { } }\nBox { }", "1:8", "draw it with 'Instance spare'"},
          {"Transform { Translate 1 0 0 }\nBox { }", "1:1", "goes inside its braces"},
          {"Group { numObjects 3  Material { }  Box { } }", "1:9",
           "says 3, but this block has 1 object"},
          {"Lights { numLights 1  PointLight { }  PointLight { } }", "1:10", "has 2 lights"},
          {"Materials { numMaterials 2  Material { } }", "1:13", "has 1 material"},
          {"Material { diffuseColor 255 128 0 }", "1:12", "divide these by 255"},
          {"Sphere\nBox { }", "1:1", "is read as its name"},
          {"Material red { diffuseColor 1 0 0 }  Box { }", "1:10", "write 'Material red' before"},
          {"#include \"stage.txt\"", "1:1", "write Include"},
          {"Param a 5 range 0 1", "1:7", "outside its range"},
          {"Edition mit2004\nGroup { Box { } }", "2:9", "has no material"},
          {"Transform { Matrix 1 0 0 0  0 1 0 0  0 0 1 0  5 0 0 1  Box { } }", "1:13",
           "row by row"},
      },
      "warning");
  CHECK(messages_of("Transform hand { }  Material a { }  Noise { Transform { Scale 1 0 1 }  "
                    "material a  material a }")
            .empty());
  CHECK(messages_of("Transform { UniformScale 1e-6  Sphere { } }").empty());
}

TEST_CASE("language: one run finds several errors") {
  const std::string messages =
      messages_of("Sphere { raduis 1 }\nBox { min 0 0 }\nInstance car\nDisk { radius (1/0) }");
  for (const char* place : {":1:10: error", ":2:7: error", ":3:10: error", ":4:17: error"}) {
    CHECK_THAT(messages, holds(place));
  }
  CHECK(count_of(messages, "error:") == 4);
}

TEST_CASE("language: an error shows the instances and includes that led to it") {
  const Sandbox box;
  box.write("kit.txt", "Include wheel.txt");
  box.write("wheel.txt", "\n\nDefine wheel(r) { Sphere { radius r } }");
  box.write("s.txt", "Include kit.txt\nDefine car { Instance wheel(-1) }\nInstance car");
  const Outcome outcome = box.nestray("s.txt");
  CHECK(outcome.status == 2);
  CHECK(outcome.err ==
        "wheel.txt:3:28: error: 'radius' is -1, but cannot be negative\n"
        "    3 | Define wheel(r) { Sphere { radius r } }\n"
        "      |                            ^~~~~~\n"
        "s.txt:2:14: note: in the instance of 'wheel' here\n"
        "s.txt:3:1: note: in the instance of 'car' here\n"
        "kit.txt:1:1: note: in the file included here\n"
        "s.txt:1:1: note: in the file included here\n");
}

TEST_CASE("language: an include loop is shown whole") {
  const Sandbox box;
  box.write("a.txt", "Box { }\nInclude b.txt");
  box.write("b.txt", "Group { Include \"./a.txt\" }");
  CHECK_THAT(box.nestray("check a.txt").err,
             holds("b.txt:1:18: error: this Include makes a loop: a.txt -> b.txt -> a.txt; move"));
}

TEST_CASE("language: a scene cut off or damaged anywhere gives a message, never a crash") {
  const std::string whole =
      R"(Param p 2 range 0 3  Let a (p > 1 ? sin(p) : -p)  Settings { size 9 9  camera c }
    Materials { Material m { texture "x" }  Wood { Transform { Scale 1 2 3 } materialIndex 0 material m } }
    Define d(n, k = 1) { If (n) { Instance d(n - 1, k = 2) as e } Else If (k) { MaterialIndex 1 } Else { Cone { caps off } } }
    Transform t { ZRotate { 4 } LookAt { to 1 1 1 } Repeat i 2 { Instance d(i) } PerspectiveCamera c { } })";
  for (std::size_t at = 0; at < whole.size(); ++at) {
    for (const char* splice : {"", " ", "}", "{", "(", " Else ", " 1 "}) {
      REQUIRE_THAT(messages_of(whole.substr(0, at) + splice + whole.substr(at + 1)),
                   holds("error"));
    }
    REQUIRE_NOTHROW(messages_of(whole.substr(0, at)));
  }
  CHECK_THAT(messages_of("Let a " + std::string(100'000, '(')), holds("nests too deeply"));
}

}  // namespace nr::test
