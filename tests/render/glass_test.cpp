// Media, tinted shadows, and how far rays are followed through glass.

#include <fmt/format.h>

#include "image/codecs/encode.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/glass_oracle.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

template <class Kind>
std::string words(Triple<Kind> v) {
  return fmt::format("{} {} {}", v.x, v.y, v.z);
}

/// Its faces lie on a few planes that all the boxes share, so that they often touch.
std::string box_between(const std::array<std::array<double, 4>, 3>& planes, Dice& dice) {
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t first = dice.pick(3);
    low[axis] = planes[axis][first];
    high[axis] = planes[axis][first + 1 + dice.pick(3 - first)];
  }
  const Point min{low[0], low[1], low[2]};
  const Point max{high[0], high[1], high[2]};
  // Half of them get there by another way, and so with other rounding.
  const Vector shift = dice.one_in(2) ? dice.vector(1) : Vector{};
  return fmt::format("Transform {{ Translate {} Box {{ min {} max {} }} }}", words(shift),
                     words(min - shift), words(max - shift));
}

std::string random_glassware(Dice& dice) {
  std::string text = "Material matt { diffuseColor 1 0.9 0.8 }\n";
  for (int i = 0; i < 3; ++i) {
    text += fmt::format(
        "Material m{} {{ diffuseColor 0 0 0  transparentColor {}  indexOfRefraction {} }}\n", i,
        words(Vector{0.85, 0.85, 0.85} + dice.vector(0.15)), i == 0 ? 1 : dice.between(1.1, 1.7));
  }
  std::array<std::array<double, 4>, 3> planes{};
  for (auto& along : planes) {
    along = {-1.5, dice.between(-0.9, -0.1), dice.between(0.1, 0.9), 1.5};
  }
  text += fmt::format("Transform {{ Rotate {} {}  Scale {} 1 {}\n", words(dice.vector(1)),
                      dice.between(0, 30), dice.one_in(2) ? 1 : -0.8, dice.between(0.7, 1.2));
  text += "Group { Material matt  Plane { normal 0 1 0  offset -1.5 } }\n";
  for (int i = 0; i < 6; ++i) {
    const std::string shape = i < 4 ? box_between(planes, dice)
                                    : fmt::format("Sphere {{ center {} radius {} }}",
                                                  words(dice.point(0.6)), dice.between(0.3, 0.85));
    text += fmt::format("Group {{ Material m{}  {} }}\n", dice.pick(3), shape);
  }
  return text + "}\n";
}

/// No rule says which of two overlapping solids of one size is the inner.
bool has_twins(const Oracle& oracle) {
  std::vector<double> volumes;
  for (const Oracle::Copy& copy : oracle.copies()) {
    if (const auto* box = std::get_if<Box>(copy.shape)) {
      const Vector size = box->max - box->min;
      volumes.push_back(size.x * size.y * size.z);
    }
  }
  std::sort(volumes.begin(), volumes.end());
  return std::adjacent_find(volumes.begin(), volumes.end(),
                            [](double a, double b) { return b - a < 1e-9; }) != volumes.end();
}

const std::string kClear = "Material { transparentColor 1 1 1  indexOfRefraction 1.5 }";
const std::string kWhiteAhead =
    "Background { color 1 1 1 }  PerspectiveCamera { center 0.1 0.05 30  direction 0 0 -1 }";

std::string panes(int count) {
  return fmt::format("Repeat i {} {{ Box {{ min -9 -9 i  max 9 9 (i + 0.5) }} }}", count);
}

std::string explained(const std::string& scene, const std::string& ray) {
  const Sandbox box;
  box.write("s.txt", scene);
  return box.nestray("explain s.txt --ray " + ray).out;
}

TEST_CASE("render: random nested and touching glass agrees with the oracle") {
  constexpr int kBounces = 8;
  const int seed = GENERATE(range(0, 40));
  Dice dice(seed);
  std::string text = random_glassware(dice);
  while (has_twins(Oracle(*scene_of(text).root))) {
    text = random_glassware(dice);
  }
  const Scene scene = scene_of(text);
  const GlassOracle oracle{Oracle(*scene.root), {0.5, 6, 0.3}, {0.3, 0.5, 0.7}};
  text += fmt::format(
      "PointLight {{ position {} }}  Background {{ color 0.3 0.5 0.7 }}"
      "Settings {{ bounces {} }}\n",
      words(oracle.light), kBounces);
  int tinted = 0;
  for (int i = 0; i < 40; ++i) {
    // Some cameras stand inside the glass.
    const Point eye = i % 4 == 0 ? dice.point(0.7) : Point{0, 4, 0} + dice.vector(2);
    const Vector direction = unit(dice.point(1.3) - eye);
    const std::string whole = text + fmt::format("PerspectiveCamera {{ center {} direction {} }}",
                                                 words(eye), words(direction));
    INFO(whole);
    const Color expected = oracle.color_of({eye, direction}, kBounces);
    const Color actual = middle_color(whole);
    CAPTURE(expected, actual);
    REQUIRE(near(actual, expected, 1e-4));
    tinted += expected != oracle.background && !is_black(expected) ? 1 : 0;
  }
  CHECK(tinted > 10);
}

TEST_CASE("render: a ray leaves touching slabs as it entered, and ignores a ball of their index") {
  const std::string slabs = kClear + "Box { min -9 -9 0  max 9 9 1 }" +
                            "Material { transparentColor 1 1 1  indexOfRefraction 1.3 }"
                            "Box { min -9 -9 -1  max 9 9 0 }";
  // At 30 degrees, it moves by tan(asin(0.5 / n)) in each slab and by tan 30 in each unit of air.
  const double x = 2 * 0.5773503 + 0.3535534 + 0.4166667;
  const auto target_at = [](double at) {
    return fmt::format(
        "Material {{ diffuseColor 0 0 0  emissiveColor 0 1 0 }}"
        "Sphere {{ center {} 0 -2  radius 0.001 }}",
        at);
  };
  CHECK(near(middle_color(slabs + target_at(x) +
                          "PerspectiveCamera { center 0 0 2  direction 0.5 0 -0.8660254 }"),
             {0, 1, 0}));
  const std::string ball =
      kClear + "Box { min -2 -2 -1.5  max 2 2 1.5 }" +
      "Material { transparentColor 1 0.5 1  indexOfRefraction 1.5 } Sphere { }";
  CHECK(near(middle_color(ball + target_at(0.5) +
                          "PerspectiveCamera { center 0.5 0 5  direction 0 0 -1 }"),
             {0, 0.25, 0}));
}

TEST_CASE("render: a glass curve is one solid, with two faces") {
  const std::string curve =
      "Material { diffuseColor 0 0 0  transparentColor 0.9 0.9 0.9 }"
      "BezierCurve { controls [ -2 0 0 ] [ -1 1 0 ] [ 1 -1 0 ] [ 2 0 0 ]  radius 0.5 }";
  CHECK(near(middle_color(kWhiteAhead + curve), grey(0.81)));
}

TEST_CASE("render: glass that differs in any field is another body") {
  const std::string glass = "Material { diffuseColor 0 0 0  transparentColor 0.5 0.5 0.5 ";
  const std::string outer = kWhiteAhead + glass + "} Sphere { radius 2 }" + glass;
  CHECK(near(middle_color(outer + "} Sphere { }"), grey(0.25)));
  CHECK(near(middle_color(outer + "emissiveColor 1 0 0 } Sphere { }"), {0.8125, 0.0625, 0.0625}));
}

TEST_CASE("render: a ball shows behind a window of one sheet of the same glass") {
  const std::string stage =
      "Material a { }  Material b { diffuseColor 0 0 1 }  Checkerboard { material a  material b }"
      "Plane { offset -1.1 }  PerspectiveCamera { center 0 0 9 }  Settings { shadows off }" +
      kClear + "Disk { center 0 0 3  normal 0 0 1  radius 9 }";
  CHECK(pixels_differing(picture_of(stage + "Sphere { }"), picture_of(stage)) > 50);
}

TEST_CASE("render: a texture's clear texels are holes, to its very edge and in a decal too") {
  const Sandbox box;
  Picture picture(2, 1, {true});
  picture.set(0, 0, {1, 0, 1}, 0);
  picture.set(1, 0, {0, 1, 0});
  const std::string decal = fmt::format(
      "Background {{ ambientLight 1 1 1 }} Material {{ texture \"{}\" }} Disk {{ normal 0 0 1 }}",
      box.write("t.png", encode_picture(picture, FileFormat::Png)).string());
  const auto seen_at = [&](double x, double wall) {
    return middle_color(
        decal + fmt::format("Material {{ diffuseColor 0 0 1 }} Plane {{ normal 0 0 1  offset {} }}"
                            "OrthographicCamera {{ center {} 0 5  size 1e-6 }}",
                            wall, x));
  };
  const double wall = GENERATE(0.0, -1.0);
  CHECK(near(seen_at(-0.99, wall), {0, 0, 1}));
  CHECK(near(seen_at(0.99, wall), {0, 1, 0}));
}

TEST_CASE("render: twelve panes are clear, unless the bounces are limited") {
  CHECK(near(middle_color(kWhiteAhead + kClear + panes(12)), grey(1)));
  CHECK(near(middle_color(kWhiteAhead + kClear + panes(12) + "Settings { bounces 23 }"), grey(0)));
}

TEST_CASE("render: light takes the tint that the eye sees, at any scale") {
  const double scale = GENERATE(1e-6, 1.0, 1e6);
  const std::string pane = fmt::format(
      "Transform {{ UniformScale {}  Material {{ diffuseColor 0 0 0  transparentColor 0.9 0.3 0.1 "
      "}}"
      "Box {{ min -1 -1 2  max 1 1 2.1 }} }}",
      scale);
  const std::string camera = "PerspectiveCamera {{ center 0 0 {}  direction 0 0 -1 }}";
  const Color seen = middle_color(pane + "Background { color 1 1 1 }" +
                                  fmt::format(fmt::runtime(camera), 5 * scale));
  CHECK(near(seen, {0.81, 0.09, 0.01}));
  CHECK(near(middle_color(pane + "Material { diffuseColor 1 1 1 } Plane { normal 0 0 1 }" +
                          "DirectionalLight { direction 0 0 -1 }" +
                          fmt::format(fmt::runtime(camera), scale)),
             seen));
}

TEST_CASE("render: a material with no diffuseColor gets what its mirror and glass leave") {
  const auto diffuse_of = [](const std::string& fields) {
    return Probe("Material { " + fields + " } Sphere { }").diffuse_at(0, 0);
  };
  CHECK(near(diffuse_of(""), grey(1)));
  CHECK(near(diffuse_of("transparentColor 0.7 0.1 0.1  reflectiveColor 0.1 0.1 0.1"), grey(0.2)));
  CHECK(near(diffuse_of("transparentColor 1 1 1  diffuseColor 1 1 1"), grey(1)));
}

TEST_CASE("render: alpha sees through glass") {
  Job job;
  job.size = {1, 1};
  const Scene scene = scene_of(
      kWhiteAhead + "Material { diffuseColor 0 0 0  transparentColor 0.8 0.8 0.8 }" + panes(1));
  CHECK(picture_of(scene, job, {true, true}).alpha(0, 0) == Approx(1 - 0.64));
}

TEST_CASE("render: rays that split keep to a budget, and lose no light by it") {
  const std::string scene =
      kWhiteAhead + "Material { reflectiveColor 0.5 0.5 0.5  transparentColor 0.5 0.5 0.5 }" +
      panes(6);
  CHECK(near(middle_color(scene), grey(1), 0.01));
  const auto rays_under = [&](int budget) {
    const std::string told = explained(scene, fmt::format("0 0 30 0 0 -1 --max-rays {}", budget));
    return std::count(told.begin(), told.end(), '\n');
  };
  CHECK(rays_under(4) * 4 < rays_under(64));
}

TEST_CASE("render: a course's edition follows every ray that splits, as its staff did") {
  constexpr int kFaces = 12;
  constexpr int kBounces = 12;
  // Head on, each face halves a ray. This is the share that gets out of the stack in time.
  const auto escaping = [](const auto& self, int face, int step, int bounces) -> double {
    if (face < 0 || face == kFaces) {
      return 1;
    }
    return bounces == 0 ? 0
                        : 0.5 * (self(self, face + step, step, bounces - 1) +
                                 self(self, face - step, -step, bounces - 1));
  };
  const std::string told = explained(
      kWhiteAhead + "Material { reflectiveColor 0.5 0.5 0.5  transparentColor 0.5 0.5 0.5 " +
          " diffuseColor 0 0 0 }" + panes(kFaces / 2),
      fmt::format("0 0 30 0 0 -1 --edition mit2004 --shade-back --bounces {}", kBounces));
  const std::string_view opening = "\n  colour (";
  REQUIRE(told.rfind(opening) != std::string::npos);
  CHECK(std::stod(told.substr(told.rfind(opening) + opening.size())) ==
        Approx(escaping(escaping, 0, 1, kBounces)).epsilon(1e-5));
}

}  // namespace
}  // namespace nr::test
