// Beginners' mistakes with lists, functions, parts and references.

#include "language/mistakes.h"

namespace nr::test {

TEST_CASE("language: a mistake with a list") {
  check_each(
      {
          {"Let p 1 2 3", "1:9", "several numbers go in square brackets, as in Let p [1 2 3]"},
          {"Sphere { center (1, 2, 3) }", "1:19", "write a list in square brackets"},
          {"Let p (<1, 2, 3>)", "1:8", "a vector is written as in [1, 2, 3]"},
          {"Let p [1 2 3\nSphere { }", "1:7", "this '[' is never closed"},
          {"Let p [1 2]\nSphere { center p }", "2:17",
           "'p' is a list of 2 here, but 'center' needs 3 numbers; it was given at scene.txt:1"},
          {"Let p [1 2 3]\nSphere { radius p }", "2:17", "but 'radius' needs 1 number"},
          {"Let s 2\nTransform { Scale s  Box { } }", "2:19", "'UniformScale' takes one"},
          {"Let p [1 2 3]\nSphere { center p 0 0 }", "2:19", "'0' is one too many"},
          {"Let p [1 2 3]\nSphere { center p raduis 1 }", "2:19", "did you mean 'radius'?"},
          {"Let p [1 2 3]\nTransform { Translate p  Scael 2 2 2  Box { } }", "2:26",
           "did you mean 'Scale'?"},
          {"Let p [1 2 3]\nSphere { center p radius 1 radius 2 }", "2:28", "is given twice"},
          {"Let p [1 2 3]\nSphere { center p+p }", "2:17", "write (p+p)"},
          {"Let p [1 2 3]\nLet q p[3]", "2:8", "its items are numbered 0 to 2"},
          {"Let p [1 2 3]\nLet q (p(0))", "2:8", "for an item, write [ ]"},
          {"Let p [1 2 3]\nLet q (p.w)", "2:10", "a list's .x, .y and .z"},
          {"Let p [1 2 3]\nLet q (p + [1 2])", "2:12", "lists of one length, and the other has 3"},
          {"Let p [1 2 3]\nIf (p > 0) { Box { } }", "2:5", "compare an item such as p.y"},
          {"Let p [[1 2] [3 4]]\nLet n (length(p))", "2:15", "write count(...)"},
          {"Let p [1 2 3]\nLet n (len(p))", "2:8", "write count(list)"},
          {"Let p [1 2 3]\nRepeat x p { Box { } }", "2:10", "write Repeat x in p"},
          {"Repeat x in 5 { Box { } }", "1:13", "leave out the 'in'"},
          {"Let p [0,5 1,5 2]", "1:9", "a decimal comma"},
          {"Let p [0 : 5]", "1:10", "write range(2, 6)"},
          {"Let p [for (i = 5) i]", "1:8", "a loop in a list is a Repeat"},
          {"Let p [ Repeat i 5 (i) ]", "1:20", "go between braces"},
          {"Let v (normalize([0 0 0]))", "1:8", "test its length first"},
          {"Let s (\"leg\" + 1)", "1:9", "to join strings, write str(a, b)"},
          {"Track f { key 0 [1 2]  key 1 3 }", "1:30", "a list of 2, like the first key"},
          {"BezierCurve { controls [[0 0 0] [1 0] [2 0 0] [3 0 0]] }", "1:24",
           "item 1 is a list of 2"},
      },
      "error");
}

TEST_CASE("language: a mistake with a Function, or with a part as an argument") {
  check_each(
      {
          {"Function f(x) = x * 2", "1:15", "as in Function half(x) (x / 2)"},
          {"Function f(x) { Sphere { } }", "1:15", "one expression in parentheses"},
          {"Group { Function f(x) (x) }", "1:9", "only at a file's top level"},
          {"Function f(x) (x)\nSphere { radius f(1) }", "2:17", "write (f(...))"},
          {"Function f(x, y) (x)\nSphere { radius (f(1)) }", "2:18",
           "needs a value for 'y'; write f(x, y)"},
          {"Function f(x) (x)\nSphere { radius (f(z = 1)) }", "2:24", "no parameter named 'z'"},
          {"Function f(x) (x + y)\nSphere { }", "1:20", "unknown name 'y'"},
          {"Function f(x) (x)\nInstance f(1)", "2:10", "only a Define is drawn"},
          {"Define a { Box { } }\nLet x (a(1))  Instance a", "2:8", "draw it with Instance a(...)"},
          {"Define chair(frame) {\n  Material frame  Box { }\n}\nDefine set(wood) { Instance "
           "chair(wood) }\n"
           "Instance set(3)",
           "2:12",
           "'frame' is a number here, but Material needs a material; it was given at scene.txt:5"},
          {"Let red [1 0 0]\nMaterial red  Box { }", "2:10", "write Material { diffuseColor red }"},
          {"Material oak { }\nDefine a(part) { Instance part }\nMaterial oak  Instance a(oak)",
           "2:27", "'part' is a material here, but Instance needs a definition"},
          {"Material oak { }\nDefine a(m) { Material m  Box { } }\nInstance a(oka)", "3:12",
           "did you mean 'oak'?"},
          {"Group { Material own { } }\nMaterial own  Box { }", "2:10",
           "lasts only to that block's end"},
          {"Material oak { }\nParam m oak\nMaterial m  Box { }", "2:9",
           "a number, a list or a string"},
          {"Define a { Box { } }\nInstance a { Sphere { } }", "2:10", "has no 'Children' in it"},
          {"Define d(m) { }\nInstance d(Material { })", "2:12", "and pass that name"},
          {"Define d(p) { }\nInstance d(0 0 0)", "2:14", "a point is a list, as in [1 2 3]"},
          {"Define d(m) { Material m }\nInstance d(\"red\")", "1:24", "by its name with no quotes"},
          {"Define d(m) { }\nInstance d(Sphere)", "2:12", "put it in a Define"},
          {"Define d { Children() }\nInstance d", "1:20", "with no parentheses"},
          {"Assert 1 > 2 \"x\"", "1:10", "a test goes in parentheses"},
          {"Group { Children }", "1:9", "'Children' stands in a Define"},
          {"Let n 0\nAssert (n > 0) (str(\"n is \", n))", "2:1", "n is 0"},
      },
      "error");
}

TEST_CASE("language: a mistake with a reference") {
  check_each(
      {
          {"Group a { Group b { } }\nSphere { center (at(a/b)) }", "2:21",
           "a node's path goes in double quotes; write \"a/b\""},
          {"Group a { }\nSphere { center (at(a)) }", "2:21", "goes in double quotes; write \"a\""},
          {"Define a { }  Instance a\nSphere { center (at(a)) }", "2:21", "goes in double quotes"},
          {"Group a { Group b { } }\nTransform { Attach a/b  Box { } }", "2:20", "write \"a/b\""},
          {"Group a { }\nTransform { Attach a  Box { } }", "2:20", "write \"a\""},
          {"Group head { }\nPerspectiveCamera { center 0 0 5  lookAt head }", "2:42",
           "for where it is, write (at(\"head\"))"},
          {"Group head { }\nPerspectiveCamera { center 0 0 5  lookAt \"head\" }", "2:42",
           "write (at(\"head\"))"},
          {"Group head { }\nSphere { center at(\"head\") }", "2:17", "write (at(...))"},
          {"Group head { }\nSphere { center (at(\"haed\")) }", "2:22", "did you mean 'head'?"},
          {"Group head { }\nDefine hat { Sphere { center (at(\"head\")) } }\nInstance hat", "2:35",
           "sees only its own nodes"},
          {"Group head { }  Let p (at(\"head\"))\nDefine hat { Sphere { center p } }\nInstance hat",
           "2:30", "pass it as an argument"},
          {"Group w { }  Let i 0\nSphere { center (at(\"w[i]\")) }", "2:22",
           "build the path as in str("},
          {"Group head { }\nParam p (at(\"head\"))", "2:14", "use a Let"},
          {"Transform a { Attach \"b\" }\nTransform b { Attach \"c\" }\nTransform c { Attach \"a\" "
           "}",
           "1:22", "loop: 'b' -> 'c' -> 'a' -> 'b'"},
          {"Transform a { Translate (at(\"a/b\"))  Group b { } }", "1:30", "loop: 'a/b' -> 'a/b'"},
          {"Joint { axis 0 0 1  Transform hand { Translate 1 0 0 } }\n"
           "Transform cup { Attach \"hand\" }\nReach { effector hand  target (at(\"cup\")) }",
           "2:24", "loop: 'hand' -> 'cup' -> 'hand'"},
      },
      "error");
}

}  // namespace nr::test
