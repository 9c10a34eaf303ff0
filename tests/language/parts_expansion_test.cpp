// Random programs of lists, functions, parts as arguments and references, against the spheres that
// this file works out for them, at changing times and parameters.

#include <fmt/format.h>

#include <functional>
#include <map>

#include "editions/loader.h"
#include "scene/graph/walk.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

struct Ball {
  Point center;  ///< This is in the world, as is `rim`, its point along its own x axis.
  Point rim;
  Vector color;
};
using Balls = std::vector<Ball>;

/// What is in force at a statement.
struct State {
  double time = 0;
  Vector tint;
  Vector u;
  Vector paint;  ///< This is the colour of the material that the name `paint` holds.
  std::size_t part = 0;
  std::function<void(const Affine&, Vector, Balls&)> children;
  std::map<std::string, Affine> landmarks;  ///< Each has its frame in the world.
  Affine world;
  Vector color{0.8, 0.8, 0.8};
};

struct VectorCode {
  std::string text;
  std::function<Vector(const State&)> value;
};

struct BlockCode {
  std::string text;
  std::function<void(State&, Balls&)> run;
};

constexpr const char* kPrelude =
    "Param tint [0.2 0.4 0.6]  Param side \"left\"\n"
    "Function polar(r, a = 30) ([r * cos(a), r * sin(a), 0])\n"
    "Function sum(xs, i = 0) (i == count(xs) ? 0 : xs[i] + sum(i = i + 1, xs = xs))\n"
    "Track path { key 0 [0 0 1]  key 4 [2 1 0] }\n"
    "Material red { diffuseColor 1 0 0 }  Material tinted { diffuseColor tint }\n"
    "Define small { Sphere { radius 0.1 } }  Define large { Sphere { center tint  radius 2 } }\n"
    "Let u (tint * 2)  Let paint red  Let part small  Let radius 0.5\n";

void add_ball(const State& state, Vector center, double radius, Balls& balls) {
  balls.push_back({state.world * as_point(center),
                   state.world * as_point(center + Vector{radius, 0, 0}), state.color});
}

class PartsAuthor {
 public:
  explicit PartsAuthor(Dice& dice) : dice_(dice) {}

  BlockCode program() {
    std::string text = kPrelude;
    for (int i = 0; i < 3; ++i) {
      has_children_ = true;
      BlockCode body = unit(2);
      text += fmt::format("Define d{}(u, paint = tinted, part = large) {{\n{}Children }}\n", i,
                          body.text);
      definitions_.push_back(std::move(body));
    }
    has_children_ = false;
    const BlockCode top = unit(3);
    return {text + top.text, top.run};
  }

 private:
  VectorCode vector(int depth = 2) {
    if (depth == 0 || dice_.one_in(3)) {
      return plain_vector();
    }
    const VectorCode a = vector(depth - 1);
    const VectorCode b = vector(depth - 1);
    const auto joined = [&](const char* form, Vector (*operation)(Vector, Vector)) {
      return VectorCode{fmt::format(fmt::runtime(form), a.text, b.text),
                        [=](const State& s) { return operation(a.value(s), b.value(s)); }};
    };
    switch (dice_.pick(7)) {
      case 0:
        return joined("({} - {} / 2)", [](Vector p, Vector q) { return p - q / 2; });
      case 1:
        return joined("(cross({}, {}) / 4)", [](Vector p, Vector q) { return cross(p, q) / 4; });
      case 2:
        return joined("(lerp({}, {}, 0.25))",
                      [](Vector p, Vector q) { return 0.75 * p + 0.25 * q; });
      case 3:
        return joined("[({0}).z, length({1}), dot({0}, {1}) / 9]", [](Vector p, Vector q) {
          return Vector{p.z, length(q), dot(p, q) / 9};
        });
      case 4:
        return joined("(sum([ Repeat k 4 {{ If (k != 1) {{ k * {} }} Else {{ {} }} }} ]) / 6)",
                      [](Vector p, Vector q) { return (5 * p + q) / 6; });
      case 5:
        return joined("(concat([{}], [{}])[count(range(1, 3)) - 1])",
                      [](Vector, Vector q) { return q; });
      default:
        return joined("(max({}, clamp({}, -1, 1)))", [](Vector p, Vector q) {
          const auto one = [](double x, double y) { return std::max(x, std::clamp(y, -1.0, 1.0)); };
          return Vector{one(p.x, q.x), one(p.y, q.y), one(p.z, q.z)};
        });
    }
  }

  VectorCode plain_vector() {
    if (!landmarks_.empty() && dice_.one_in(3)) {
      const std::string name = landmarks_[dice_.pick(landmarks_.size())];
      const bool is_origin = dice_.one_in(2);
      return {fmt::format("(at(\"/{}\"{}))", name, is_origin ? "" : ", [1 0 1]"),
              [=](const State& s) {
                return as_vector(inverse(s.world).value() * s.landmarks.at(name) *
                                 (is_origin ? Point{} : Point{1, 0, 1}));
              }};
    }
    switch (dice_.pick(7)) {
      case 0:
        return {"tint", [](const State& s) { return s.tint; }};
      case 1:
        return {"(path(time))", [](const State& s) {
                  return Vector{s.time / 2, s.time / 4, 1 - s.time / 4};
                }};
      case 2:
        return {"(polar(2))", [](const State&) { return Vector{std::sqrt(3.0), 1, 0}; }};
      case 3:
        return {"(str(side, 1) == \"left1\" ? [1 0 0] : [0 0 0])", [](const State&) {
                  return Vector{1, 0, 0};
                }};
      case 4: {
        const Vector fixed = dice_.vector(1);
        return {fmt::format("[{} {} {}]", fixed.x, fixed.y, fixed.z),
                [=](const State&) { return fixed; }};
      }
      default:
        return {"u", [](const State& s) { return s.u; }};
    }
  }

  /// The second landmark may use the first, and both stand before or after those who use them.
  BlockCode unit(int depth) {
    const std::vector<std::string> outer = std::exchange(landmarks_, {});
    std::vector<BlockCode> marks;
    for (int i = 0; i < 2; ++i) {
      const std::string name = fmt::format("m{}", landmarks_made_++);
      const VectorCode offset = vector(1);
      const double speed = dice_.one_in(2) ? 40 : 0;
      marks.push_back(
          {fmt::format(
               "Transform {{ Translate {}  YRotate {}  Transform {} {{ Translate 1 0 0 }} }}\n",
               offset.text, speed > 0 ? "(40 * time)" : "0", name),
           [=](State& s, Balls&) {
             s.landmarks[name] = s.world * translation(offset.value(s)) *
                                 rotation({0, 1, 0}, speed * s.time) * translation({1, 0, 0});
           }});
      landmarks_.push_back(name);
    }
    const BlockCode body = block(depth);
    landmarks_ = outer;
    const std::string group = "Group {\n" + body.text + "}\n";
    return {dice_.one_in(2) ? marks[0].text + group + marks[1].text
                            : marks[1].text + group + marks[0].text,
            [=](State s, Balls& balls) {
              marks[0].run(s, balls);
              marks[1].run(s, balls);
              body.run(s, balls);
            }};
  }

  BlockCode block(int depth) {
    std::vector<BlockCode> statements;
    std::string text;
    for (std::size_t count = 2 + dice_.pick(3); count > 0; --count) {
      statements.push_back(depth > 0 && dice_.one_in(2) ? nesting(depth - 1) : plain_statement());
      text += statements.back().text + "\n";
    }
    return {text, [=](State& s, Balls& balls) {
              for (const BlockCode& statement : statements) {
                statement.run(s, balls);
              }
            }};
  }

  BlockCode plain_statement() {
    const VectorCode v = vector();
    switch (dice_.pick(has_children_ ? 9 : 8)) {
      case 0:
        return {"Let u " + v.text, [=](State& s, Balls&) { s.u = v.value(s); }};
      case 1:
        return {"Material paint { diffuseColor (abs(" + v.text + ")) }", [=](State& s, Balls&) {
                  const Vector color = v.value(s);
                  s.paint = {std::abs(color.x), std::abs(color.y), std::abs(color.z)};
                }};
      case 2:
        return {"Material paint", [](State& s, Balls&) { s.color = s.paint; }};
      case 3:
        return {"Instance part", [](State& s, Balls& balls) {
                  add_ball(s, s.part == 0 ? Vector{} : s.tint, s.part == 0 ? 0.1 : 2, balls);
                }};
      case 4:
        return {"Repeat i 20 { Sphere { center (i * " + v.text + ") } }",
                [=](State& s, Balls& balls) {
                  for (int i = 0; i < 20; ++i) {
                    add_ball(s, i * v.value(s), 1, balls);
                  }
                }};
      case 8:
        return {"Children", [](State& s, Balls& balls) { s.children(s.world, s.color, balls); }};
      default:
        return {"Sphere { center " + v.text + " radius radius }",
                [=](State& s, Balls& balls) { add_ball(s, v.value(s), 0.5, balls); }};
    }
  }

  BlockCode nesting(int depth) {
    if (!definitions_.empty() && dice_.one_in(3)) {
      return instance(depth);
    }
    const VectorCode v = vector();
    const BlockCode body = block(depth);
    const std::string landmark = landmarks_[dice_.pick(landmarks_.size())];
    switch (dice_.pick(4)) {
      case 0:
        return {"Transform { Scale [1 -0.8 1.1] XRotate 20 Translate " + v.text + " ZRotate 50\n" +
                    body.text + "}",
                [=](State s, Balls& balls) {
                  s.world = s.world * scaling({1, -0.8, 1.1}) * rotation({1, 0, 0}, 20);
                  s.world = s.world * translation(v.value(s)) * rotation({0, 0, 1}, 50);
                  body.run(s, balls);
                }};
      case 1:
        return {"Transform { Attach \"/" + landmark + "\"\n" + body.text + "}",
                [=](State s, Balls& balls) {
                  s.world = s.landmarks.at(landmark);
                  body.run(s, balls);
                }};
      case 2:
        return {"Repeat u in [" + v.text + ", tint] {\n" + body.text + "}",
                [=](State& s, Balls& balls) {
                  for (const Vector item : {v.value(s), s.tint}) {
                    State inside = s;
                    inside.u = item;
                    body.run(inside, balls);
                  }
                }};
      default:
        return {"If ((" + v.text + ").x > 0.3137) {\n" + body.text + "}",
                [=](State& s, Balls& balls) {
                  if (v.value(s).x > 0.3137) {
                    body.run(s, balls);
                  }
                }};
    }
  }

  BlockCode instance(int depth) {
    const std::size_t index = dice_.pick(definitions_.size());
    const BlockCode definition = definitions_[index];
    const VectorCode v = vector();
    const bool passes_parts = dice_.one_in(2);
    const BlockCode own = dice_.one_in(3) ? BlockCode{"", [](State&, Balls&) {}} : unit(depth);
    return {fmt::format("Instance d{}({}{}) {}", index, v.text,
                        passes_parts ? ", part = part, paint = paint" : "",
                        own.text.empty() ? "" : "{\n" + own.text + "}"),
            [=](State& s, Balls& balls) {
              State inside = s;
              inside.u = v.value(s);
              inside.paint = passes_parts ? s.paint : s.tint;
              inside.part = passes_parts ? s.part : 1;
              inside.children = [=](const Affine& world, Vector color, Balls& drawn) {
                State around = s;
                around.world = world;
                around.color = color;
                own.run(around, drawn);
              };
              definition.run(inside, balls);
              inside.children(s.world, s.color, balls);
            }};
  }

  Dice& dice_;
  std::vector<BlockCode> definitions_;
  std::vector<std::string> landmarks_;  ///< The unit that is being written can ask for these.
  int landmarks_made_ = 0;
  bool has_children_ = false;
};

Balls balls_in(const Node& root) {
  Balls balls;
  walk_down(root, State{}, [&](const Child& child, std::uint32_t, State s) {
    s.world = s.world * child.node->parent_from_local();
    if (child.material) {
      const Color color = std::get<Phong>(child.material->look).diffuse;
      s.color = {color.r, color.g, color.b};
    }
    if (const auto* sphere = std::get_if<Sphere>(child.node->shape())) {
      add_ball(s, as_vector(sphere->center), sphere->radius, balls);
    }
    return std::optional(s);
  });
  return balls;
}

bool is_same_ball(const Ball& a, const Ball& b) {
  const double size = 1 + length(as_vector(a.center)) + length(a.color);
  return length(a.center - b.center) + length(a.rim - b.rim) + length(a.color - b.color) <
         1e-7 * size;
}

TEST_CASE("language: random programs of parts agree with their expansions, cached and fresh") {
  std::size_t compared = 0;
  for (int seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const BlockCode program = PartsAuthor(dice).program();
    INFO(program.text);
    Files files;
    Diagnostics diagnostics;
    SceneLoader loader(std::make_shared<const SourceFile>("scene.txt", program.text), {}, files,
                       diagnostics);
    double time = 0;
    Vector tint{0.2, 0.4, 0.6};
    for (int frame = 0; frame < 4; ++frame) {
      CAPTURE(seed, frame);
      const Inputs inputs{time, {{"tint", Value(std::vector<Value>{tint.x, tint.y, tint.z})}}};
      State state{time, tint, 2 * tint, {1, 0, 0}, 0, nullptr, {}, {}};
      Balls expected;
      program.run(state, expected);
      for (const Scene& scene :
           {loader.evaluate(inputs, diagnostics), scene_of(program.text, inputs)}) {
        const Balls found = balls_in(*scene.root);
        REQUIRE(found.size() == expected.size());
        REQUIRE(std::ranges::equal(found, expected, is_same_ball));
      }
      compared += expected.size();
      if (dice.one_in(3)) {
        tint = dice.vector(0.5) + Vector{0.5, 0.5, 0.5};
      } else {
        time = dice.between(0, 4);
      }
    }
  }
  CHECK(compared > 20'000);
}

}  // namespace
}  // namespace nr::test
