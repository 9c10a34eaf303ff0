// Random scenes that use every statement, against the same scenes written out flat by this file.

#include <fmt/format.h>

#include <functional>
#include <map>

#include "support/catch.h"
#include "support/dice.h"
#include "support/oracle.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

/// What is in force at a statement.
struct Here {
  std::map<std::string, double> values;
  std::string color = "0.8 0.8 0.8";
};

struct Number {
  std::string text;
  std::function<double(const Here&)> value;
};

struct Code {
  std::string text;
  std::function<std::string(Here&)> expand;
};

class Author {
 public:
  Author(int seed, const Sandbox& box) : dice_(seed), box_(box) {}

  static constexpr double kTime = 0.75;
  static constexpr double kOverride = 0.4;

  Code scene() {
    std::string head =
        "Param p 9\nLet a 0.5\nLet b (p - time)\nSettings { bounces 1 }\n"
        "Materials { Material { diffuseColor 0 1 0 }  Material { diffuseColor 0 0 1 } }\n";
    std::string tail = "Material named { diffuseColor 1 a 0 }\n";
    top_.values = {{"p", kOverride}, {"time", kTime}, {"a", 0.5}, {"b", kOverride - kTime}};
    for (int i = 0; i < 3; ++i) {
      (dice_.one_in(2) ? head : tail) += define(i);
    }
    const Code body = block(3, 6);
    const std::string view =
        "PerspectiveCamera { center 2 3 9  lookAt 0 0 0 }  PointLight { position 5 9 7  color 0.5 "
        "0.5 0.5 }\n";
    return {head + view + body.text + tail, [=, top = top_](Here& here) {
              here = top;
              return view + body.expand(here);
            }};
  }

 private:
  /// Only "a" and "b" are ever hidden, so every name is known everywhere.
  std::string local_name() { return dice_.one_in(2) ? "a" : "b"; }

  Number number(int depth = 2) {
    if (depth == 0 || dice_.one_in(4)) {
      const double literal = static_cast<double>(dice_.pick(17)) / 8 - 1;
      const std::string name = std::array{"a", "b", "p", "time", ""}[dice_.pick(5)];
      return {name.empty() ? fmt::format("{}", literal) : name,
              [=](const Here& here) { return name.empty() ? literal : here.values.at(name); }};
    }
    const Number x = number(depth - 1);
    const Number y = number(depth - 1);
    const auto joined = [&](const std::string& form, double (*operation)(double, double)) {
      return Number{fmt::format(fmt::runtime(form), x.text, y.text),
                    [=](const Here& here) { return operation(x.value(here), y.value(here)); }};
    };
    switch (dice_.pick(4)) {
      case 0:
        return joined("({} - {})", [](double u, double v) { return u - v; });
      case 1:
        return joined("(clamp({} * {}, -2, 2))",
                      [](double u, double v) { return std::clamp(u * v, -2.0, 2.0); });
      case 2:
        return joined("({} > 0.3 ? {} : 1)", [](double u, double v) { return u > 0.3 ? v : 1; });
      default:
        return joined("(min({}, {}))", [](double u, double v) { return std::min(u, v); });
    }
  }

  /// `form` has a {} for each of two numbers.
  Code with_numbers(const std::string& form) {
    const Number x = number();
    const Number y = number();
    return {fmt::format(fmt::runtime(form), x.text, y.text), [=](Here& here) {
              return fmt::format(fmt::runtime(form), x.value(here), y.value(here));
            }};
  }

  Code leaf() {
    const Code plain = with_numbers(std::array{
        "Sphere {{ center {} {} 0  radius 0.3 }}\n",
        "Cylinder {{ base {} 0 {}  top 0 1 0  radius 0.1 }}\n",
        "Cone {{ base {} -1 {}  radius 0.2 }}\n", "Capsule {{ base {} 0 {}  radius 0.1 }}\n",
        "Disk {{ center {} 0 {}  radius 0.4 }}\n",
        "Torus {{ center 0 {} {}  major 0.4  minor 0.1 }}\n",
        "Transform {{ Translate {} {} 0  Box {{ }} }}\n",
        "SpotLight {{ position {} 5 {}  color 0.1 0 0.1 }}\n"}[dice_.pick(8)]);
    return {plain.text, [=](Here& here) {
              return "Material { diffuseColor " + here.color + " } " + plain.expand(here);
            }};
  }

  Code material() {
    constexpr std::array<std::pair<const char*, const char*>, 4> kChoices{
        {{"Material named\n", "1 0.5 0"},
         {"MaterialIndex 0\n", "0 1 0"},
         {"MaterialIndex 1\n", "0 0 1"},
         {"Material { diffuseColor 0 1 1 }\n", "0 1 1"}}};
    const auto choice = kChoices[dice_.pick(4)];
    return {choice.first, [=](Here& here) {
              here.color = choice.second;
              return "";
            }};
  }

  Code let() {
    const std::string name = local_name();
    const Number x = number();
    return {fmt::format("Let {} {}\n", name, x.text), [=](Here& here) {
              here.values[name] = x.value(here);
              return "";
            }};
  }

  Code transform(int depth) {
    const Code steps =
        with_numbers(dice_.one_in(2) ? "Translate {} 0.2 {}  YRotate 40\n"
                                     : "Rotate 1 {} 0 70  Scale 0.9 -0.7 0.8  Translate 0 0 {}\n");
    const Code body = block(depth - 1);
    return {"Transform { " + steps.text + body.text + "}\n", [=](Here here) {
              const std::string written = steps.expand(here);
              return "Transform { " + written + body.expand(here) + "}\n";
            }};
  }

  Code group(int depth) {
    const Code body = block(depth - 1);
    return {"Group {\n" + body.text + "}\n", [=](Here here) { return body.expand(here); }};
  }

  Code repeat(int depth) {
    const std::string name = local_name();
    const std::size_t count = dice_.pick(4);
    const Code body = block(depth - 1);
    return {fmt::format("Repeat {} {} {{\n{}}}\n", name, count, body.text), [=](Here& here) {
              std::string text;
              for (std::size_t i = 0; i < count; ++i) {
                Here inside = here;
                inside.values[name] = static_cast<double>(i);
                text += body.expand(inside);
              }
              return text;
            }};
  }

  Code branch(int depth) {
    const Number x = number();
    const std::array bodies{block(depth - 1), block(depth - 1), block(depth - 1)};
    return {fmt::format("If ({0} > 0.55) {{\n{1}}} Else If ({0} > 0.05) {{\n{2}}} Else {{\n{3}}}\n",
                        x.text, bodies[0].text, bodies[1].text, bodies[2].text),
            [=](Here& here) {
              return bodies[x.value(here) > 0.55 ? 0 : (x.value(here) > 0.05 ? 1 : 2)].expand(here);
            }};
  }

  Code include(int depth) {
    const Code body = block(depth - 1);
    const std::string name = fmt::format("part{}.txt", files_++);
    box_.write(name, body.text);
    // A group keeps its constants out of the top level, where definitions would see them.
    return {"Group { Include \"" + name + "\" }\n", [=](Here here) { return body.expand(here); }};
  }

  std::string call(std::size_t index, int levels, double a, const std::string& color) const {
    Here inside{top_.values, color};
    inside.values["a"] = a;
    const std::string deeper = levels > 0 ? "Transform { Translate 0 0.5 0 " +
                                                call(index, levels - 1, a / 2, color) + "}\n"
                                          : "";
    return deeper + definitions_[index].expand(inside);
  }

  std::string define(int index) {
    definitions_.push_back(block(1));
    return fmt::format(
        "Define d{0}(n, a = 0.25) {{\nIf (n > 0) {{ Transform {{ Translate 0 0.5 0  Instance "
        "d{0}(n - 1, a / 2) }} }}\n{1}}}\n",
        index, definitions_.back().text);
  }

  Code instance() {
    const std::size_t index = dice_.pick(definitions_.size());
    const auto levels = static_cast<int>(dice_.pick(3));
    const Number x = number();
    const bool is_default = dice_.one_in(3);
    return {
        fmt::format("Instance d{}({}{}) as it\n", index, levels, is_default ? "" : ", " + x.text),
        [=, this](Here& here) {
          return call(index, levels, is_default ? 0.25 : x.value(here), here.color);
        }};
  }

  Code statement(int depth, bool is_top) {
    switch (dice_.pick(depth > 0 ? 10 : 5)) {
      case 0:
        return material();
      case 1:
        return is_top ? material() : let();
      case 2:
        return definitions_.empty() ? leaf() : instance();
      case 5:
        return transform(depth);
      case 6:
        return group(depth);
      case 7:
        return repeat(depth);
      case 8:
        return is_top ? transform(depth) : branch(depth);
      case 9:
        return include(depth);
      default:
        return leaf();
    }
  }

  Code block(int depth, int count = 3) {
    std::vector<Code> statements;
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += statements.emplace_back(statement(depth, count > 3)).text;
    }
    return {text, [=](Here& here) {
              std::string flat;
              for (const Code& code : statements) {
                flat += code.expand(here);
              }
              return flat;
            }};
  }

  Dice dice_;
  const Sandbox& box_;
  Here top_;
  std::vector<Code> definitions_;
  int files_ = 0;
};

Color diffuse_of(const Oracle::Copy& copy) {
  return copy.material != nullptr ? std::get<Phong>(copy.material->look).diffuse : grey(0.8);
}

}  // namespace

TEST_CASE("language: random scenes agree with their written-out expansions") {
  std::size_t shapes = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Sandbox box;
    Author author(seed, box);
    const Code code = author.scene();
    Here here;
    INFO(code.text);
    const Scene nested =
        scene_of(code.text, {Author::kTime, {{"p", Author::kOverride}}}, box / "s.txt");
    const Scene flat = scene_of(code.expand(here));
    const Oracle ours(*nested.root);
    const Oracle expected(*flat.root);
    REQUIRE(ours.copies().size() == expected.copies().size());
    for (std::size_t i = 0; i < ours.copies().size(); ++i) {
      const Oracle::Copy& a = ours.copies()[i];
      const Oracle::Copy& b = expected.copies()[i];
      REQUIRE(a.world_from_local == b.world_from_local);
      REQUIRE(exact_bounds(*a.shape, {}).min == exact_bounds(*b.shape, {}).min);
      REQUIRE(exact_bounds(*a.shape, {}).max == exact_bounds(*b.shape, {}).max);
      REQUIRE(diffuse_of(a) == diffuse_of(b));
    }
    REQUIRE(pixels_differing(picture_of(nested), picture_of(flat), 1) == 0);
    shapes += ours.copies().size();
  }
  CHECK(shapes > 1000);
}

}  // namespace nr::test
