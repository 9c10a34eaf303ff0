#include "math/angle.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {

TEST_CASE("language: each function gives its textbook value") {
  const auto [expression, expected] = GENERATE(table<std::string, double>({
      {"sin(30)", 0.5},
      {"cos(180)", -1},
      {"tan(45)", 1},
      {"asin(0.5)", 30},
      {"acos(0)", 90},
      {"atan2(1, -1)", 135},
      {"atan(1)", 45},
      {"degrees(pi)", 180},
      {"radians(90)", kPi / 2},
      {"sqrt(9)", 3},
      {"abs(-2)", 2},
      {"min(3,2)", 2},
      {"max(1, 5, 2)", 5},
      {"floor(-0.5)", -1},
      {"ceil(0.1)", 1},
      {"round(-2.5)", -3},
      {"round(0.5)", 1},
      {"clamp(7, 1, 3)", 3},
      {"lerp(2, 4, 0.25)", 2.5},
      {"exp(1)", 2.718281828},
      {"log(exp(2))", 2},
      {"smoothstep(1, 5, 2)", 0.15625},
      {"smoothstep(0, 1, 9)", 1},
  }));
  INFO(expression);
  CHECK(value_of("(" + expression + ")") == Approx(expected).epsilon(1e-9));
}

// Users' scenes depend on these, so they may never change. The first is the first output of
// SplitMix64 from the seed 0, E220A8397B1DCDAF, over 2^64; the second was worked out in Python.
TEST_CASE("language: random and noise keep their values") {
  CHECK(value_of("(random(0))") == Approx(0.8833108082136426).epsilon(1e-15));
  CHECK(value_of("(random(-0))") == value_of("(random(0))"));
  CHECK(value_of("(random(1, 2.5))") == Approx(0.5252787030113234).epsilon(1e-15));
  CHECK(value_of("(noise(3.14, 42, 7))") == Approx(0.13691995878400012).epsilon(1e-12));
}

TEST_CASE("language: a name means its innermost constant") {
  CHECK(value_of("x", "Let x 1  Let x (x + 1)") == 2);
  CHECK(value_of("x", "Let x 1  Group { Let x 5 }  Repeat x 3 { }") == 1);
  CHECK(value_of("x", "Let x 1  If (x) { Let x 5 } Else { Let x 6 }") == 5);
  CHECK(value_of("(pi + time)", "Let pi 3  Let time 4") == 7);
  CHECK(value_of("(min(min, 9))", "Let min 2") == 2);
  CHECK(value_of("x", "Let x 1  Param x 2") == 2);
  CHECK(value_of("x", "Param x 2  Let x 1") == 1);
  CHECK(value_of("X", "Let x 1  Let X 2") == 2);
  CHECK(value_of("a", "Let a (p + 1)  Param p (q * 2)  Param q 3") == 7);
}

TEST_CASE("language: -D overrides a Param, and all that follows from it") {
  const std::string text = "Param a 1  Param b (2 * a)  Let c (b + time)  Sphere { radius c }";
  const auto radius = [&](const Inputs& inputs) {
    return std::get<Sphere>(*scene_of(text, inputs).root->children()[0].node->shape()).radius;
  };
  CHECK(radius({}) == 2);
  CHECK(radius({0.5, {{"a", 4}}}) == 8.5);
  CHECK(radius({0, {{"a", 4}, {"b", 3}}}) == 3);
  CHECK_THROWS_WITH(radius({0, {{"c", 1}}}), holds("has no Param of that name; it has a and b"));
}

}  // namespace nr::test
