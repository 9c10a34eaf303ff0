// The path integrator, against closed forms and against Whitted's.

#include <fmt/format.h>

#include "render/render.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/light.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kPath = "Settings { integrator path } ";
const std::string kDark = "Background { color 0 0 0 } ";
/// This looks at one point of a white floor, from just above it.
const std::string kSpot =
    "PerspectiveCamera { center 0 0.01 0.01  lookAt 0 0 0  angle 0.001 } "
    "Material { diffuseColor 1 1 1 } Plane { } ";

Color mean_of(const std::string& text, int side = 8, int samples = 256) {
  return mean_color(floats_of(square_view(text, side, samples)));
}

/// Returns the form factor of a rectangle that has a corner straight above the point, at height 1.
double corner_factor(double a, double b) {
  const double across_a = std::sqrt(1 + a * a);
  const double across_b = std::sqrt(1 + b * b);
  return (a / across_a * std::atan(b / across_a) + b / across_b * std::atan(a / across_b)) /
         (2 * kPi);
}

/// Writes one random graph twice: with shared definitions, and with every instance written out.
struct GlowingGraph {
  explicit GlowingGraph(int seed) : dice(seed) {
    std::string below;
    std::string below_written;
    for (int level = 0; level < 3; ++level) {
      std::string body = leaf();
      std::string body_written = body;
      for (int i = 0; i < 2 && level > 0; ++i) {
        const std::string open = "Group { " + paint() + " Transform { " + steps();
        body += open + below + " } }\n";
        body_written += open + below_written + " } }\n";
      }
      // So much dust keeps a definition in a BVH of its own.
      shared += fmt::format(
          "Define d{} {{ {} Material {{ }} Repeat i 1500 {{ Sphere {{ center 0 0 (i / 1500) radius "
          "1e-9 }} }} }}\n",
          level, body);
      below = fmt::format(" Instance d{} ", level);
      below_written = " Group { " + body_written + " } ";
    }
    const std::string top =
        "Material { diffuseColor 0.3 0.3 0.3  emissiveColor 1 1 1 } Transform { Translate 0 2.5 0 ";
    shared += top + below + "}";
    written = top + below_written + "}";
  }

  std::string paint() {
    const std::array<std::string, 4> paints{
        "", "Material { diffuseColor 0.5 0.5 0.5 }",
        "Material { diffuseColor 0 0 0  emissiveColor 4 1 0.2 }",
        "Checkerboard { size 0.3  material lit  material unlit }"};
    return paints[dice.pick(paints.size())];
  }
  std::string steps() {
    const Vector move = dice.vector(1.2);
    const double side = dice.one_in(2) ? -1 : 1;
    const double stretch = dice.between(0.4, 1.2);
    const double turn = dice.between(0, 360);
    return fmt::format("Translate {} {} {}  Scale {} 0.6 0.9  Rotate 1 2 3 {} ", move.x, move.y / 2,
                       move.z, side * stretch, turn);
  }
  std::string leaf() {
    const std::array<std::string, 6> leaves{
        "Sphere { radius 0.4 }",
        "Box { }",
        "Rectangle { }",
        "Torus { major 0.4  minor 0.15 }",
        "Cone { radius 0.4 }",
        "TriangleMesh { obj_file \"" + in_project("tests/pictures/gem.obj").string() + "\" }"};
    const std::string placed = steps();
    return "Transform { " + placed + leaves[dice.pick(leaves.size())] + " }\n";
  }

  Dice dice;
  std::string shared;
  std::string written;
};

}  // namespace

TEST_CASE("a material that absorbs nothing vanishes in a white furnace") {
  const std::string material =
      GENERATE("Material { diffuseColor 1 1 1 }", "Material { reflectiveColor 1 1 1 }",
               "Material { transparentColor 1 1 1  indexOfRefraction 1.5 }",
               "Material { diffuseColor 1 1 1  specularColor 1 1 1  exponent 5  reflectiveColor "
               "0.5 0.5 0.5 }",
               "PhysicalMaterial { color 1 1 1  specular 0 }",
               "PhysicalMaterial { color 1 1 1  roughness 0 }",
               "PhysicalMaterial { color 1 1 1  roughness 0.2 }",
               "PhysicalMaterial { color 1 1 1  indexOfRefraction 20 }",
               "PhysicalMaterial { color 1 1 1  roughness 1  indexOfRefraction 2.4 }",
               "PhysicalMaterial { color 1 1 1  metallic 1  roughness 0.1 }",
               "PhysicalMaterial { color 1 1 1  metallic 1  roughness 0.55 }",
               "PhysicalMaterial { color 1 1 1  metallic 1  roughness 1 }",
               "PhysicalMaterial { color 1 1 1  transmission 1  roughness 0 }",
               "PhysicalMaterial { color 1 1 1  transmission 1  roughness 0.3 }",
               "PhysicalMaterial { color 1 1 1  transmission 1  roughness 1 }",
               "PhysicalMaterial { color 1 1 1  transmission 1  thin on  roughness 0 }",
               "PhysicalMaterial { color 1 1 1  transmission 1  thin on  roughness 0.7 }",
               "PhysicalMaterial { color 1 1 1  translucency 0.5 }",
               "PhysicalMaterial { color 1 1 1  metallic 0.4  transmission 0.5  clearcoat 1  "
               "clearcoatRoughness 0.3 }",
               "PhysicalMaterial a { color 1 1 1  metallic 1 } Material b { } Marble { material a  "
               "material b }");
  CAPTURE(material);
  const std::string furnace =
      kPath + "Background { color 1 1 1 } OrthographicCamera { center 0 0 5  size 2 } ";
  CHECK(mean_of(furnace + material + " Sphere { }", 16).g == Approx(1).margin(0.005));
}

TEST_CASE("a closed room that glows and reflects half shows twice its glow") {
  const std::string room =
      "PerspectiveCamera { } Material { diffuseColor 0.5 0.5 0.5  emissiveColor 1 1 1 } Transform "
      "{ Scale 3 1 -2 " +
      std::string(GENERATE("Sphere { }", "Box { }")) + " }";
  CHECK(mean_of(kPath + room).r == Approx(2).epsilon(0.005));
  CHECK(mean_of("Settings { integrator path  bounces 0 } " + room).r == Approx(1.5).epsilon(0.005));
  CHECK(mean_of("Settings { integrator path  bounces 1 } " + room).r ==
        Approx(1.75).epsilon(0.005));
}

TEST_CASE("a sphere's light has its closed form") {
  // It gives its radiance, times the square of its radius over its distance, times the cosine.
  const std::string lamp =
      "Material { diffuseColor 0 0 0  emissiveColor 5 5 5 } Sphere { center 3 4 0  radius 2 }";
  CHECK(mean_of(kPath + kDark + kSpot + lamp).r == Approx(5 * 4.0 / 25 * 0.8).epsilon(0.002));
}

TEST_CASE("an area light has its closed form in both integrators, and is dark behind") {
  const std::string settings = GENERATE("Settings { integrator path } ", "Settings { samples 9 } ");
  const std::string floor = settings + kDark + kSpot;
  const double wanted = 3 * 4 * corner_factor(1, 0.25);
  CHECK(mean_of(floor + "AreaLight { center 0 1 0  size 2 0.5  color 3 3 3 }").r ==
        Approx(wanted).epsilon(0.002));
  // So stretched a light is noisy, and takes more pixels to come within the tolerance.
  CHECK(mean_of(floor + "Transform { Translate 0 1 0  Scale -2 7 0.5  AreaLight { color 3 3 3 } }",
                32)
            .r == Approx(wanted).epsilon(0.002));
  // One that lies in a ceiling is neither hidden nor shadowed by it.
  CHECK(mean_of(floor + "Material { diffuseColor 0 0 0 } Plane { offset 1 } AreaLight { center 0 1 "
                        "0  size 2 0.5  color 3 3 3 }")
            .r == Approx(wanted).epsilon(0.002));
  CHECK(mean_of(floor + "AreaLight { center 0 1 0  direction 0 1 0 }").r == 0);
  const std::string seen =
      settings +
      "PerspectiveCamera { center 0 0 1  angle 5 } AreaLight { color 2 3 4  direction 0 0 ";
  CHECK(near(mean_of(seen + "1 }", 1, 1), {2, 3, 4}));
  CHECK(near(mean_of(seen + "-1 }", 1, 1), {}));
}

TEST_CASE("a glowing shape that lies flush with a wall gives all its light") {
  const std::string lamp =
      "Material { diffuseColor 0 0 0 } Plane { offset 1 } Material { diffuseColor 0 0 0  "
      "emissiveColor 1 1 1 } Rectangle { center 0 1 0  size 4 4 }";
  CHECK(mean_of(kPath + kDark + kSpot + lamp).r == Approx(4 * corner_factor(2, 2)).epsilon(0.003));
}

TEST_CASE("glowing shapes in one place shine as one") {
  const std::string glow =
      kPath + kDark + kSpot + "Material { diffuseColor 0 0 0  emissiveColor 1 1 1 } ";
  const std::string shapes =
      GENERATE("Rectangle { center 0 1 0 } Rectangle { center 0 1 0  normal 0 -1 0 }",
               "Box { min -0.5 1 -0.5  max 0.25 2 0.5 } Box { min -0.25 1 -0.5  max 0.5 2 0.5 }");
  CHECK(mean_of(glow + shapes).r == Approx(4 * corner_factor(0.5, 0.5)).epsilon(0.005));
}

TEST_CASE("a white floor under water gives back no more sunlight than it gets") {
  const std::string pool = kPath + kDark +
                           "OrthographicCamera { center 0 3 0  direction 0 -1 0 } DirectionalLight "
                           "{ } Material { } Plane { } "
                           "Material { transparentColor 1 1 1  indexOfRefraction 1.33 } Box { min "
                           "-999 -1 -999  max 999 0.2 999 }";
  CHECK(mean_of(pool, 16).r == Approx(1).margin(0.01));
}

TEST_CASE("walls that are almost white still converge") {
  const std::string room =
      "PerspectiveCamera { } Material { diffuseColor 0.995 0.995 0.995  emissiveColor 0.005 0.005 "
      "0.005 } Plane { offset -1 } Plane { offset 1 }";
  CHECK(mean_of(kPath + room, 8, 128).r == Approx(1).margin(0.1));
}

TEST_CASE("direct light on matt surfaces agrees between the integrators") {
  const std::string lights = GENERATE(
      "PointLight { position 1 4 2  attenuation 0.5 0.1 0.02 } DirectionalLight { direction 1 -1 0 "
      " color 0.2 0.3 0.4 }",
      "SpotLight { position 0 4 0  angle 70  softness 0.5  radius 0.6 } DirectionalLight { "
      "direction 1 -1 0  spread 30 }",
      "AreaLight { center 1 3 0  size 2 1  color 9 8 7 }",
      "Repeat i 9 { PointLight { position (i - 4) 3 1  attenuation 1 0 (i % 3)  color 0.1 (0.03 * "
      "i) 0.1 } }");
  const std::string scene = kDark + lights +
                            " PerspectiveCamera { center 0 4 6  lookAt 0 0 0 } Material { "
                            "diffuseColor 0.8 0.6 0.4 } Plane { } Sphere { center 0 1 0 }";
  CAPTURE(lights);
  const Picture whitted = floats_of(square_view("Settings { sampling sobol } " + scene, 16, 512));
  const Picture path =
      floats_of(square_view("Settings { integrator path  bounces 0 } " + scene, 16, 512));
  CHECK(mean_color(whitted).r > 0.1);
  CHECK(mean_color(path).r == Approx(mean_color(whitted).r).epsilon(0.002));
  CHECK(rms_difference(whitted, path) < 0.005);
}

TEST_CASE("matt surfaces are shaded in SIMD as they are one by one") {
  const auto picture_with = [](const std::string& mirror) {
    return floats_of(square_view(
        kPath +
            "PerspectiveCamera { center 0 2 6  lookAt 0 1 0 } AreaLight { center 1 3 0  color 9 8 "
            "7 } "
            "PointLight { position -2 3 2  radius 0.3 } Material { diffuseColor 0.8 0.6 0.4 " +
            mirror +
            " } Rectangle { size 9 9 } Sphere { center 0 1 0 } Box { min -2 0 -2  max 2 3 -1.5 }",
        16, 16));
  };
  CHECK(rms_difference(picture_with(""), picture_with("reflectiveColor 1e-30 0 0")) < 1e-6);
}

TEST_CASE("a mirror's caustic has its closed form, and less noise where rays are aimed at it") {
  const std::string floor = GENERATE("", "reflectiveColor 1e-30 0 0");
  // The light's image is 1.5 above the floor, from 0.3 to 0.6 along x.
  const double wanted = 50 * 2 * (corner_factor(0.4, 0.2) - corner_factor(0.2, 0.2));
  const auto error_with = [&](const std::string& mirror) {
    const Picture picture = floats_of(square_view(
        "Settings { integrator path  bounces 1 } " + kDark +
            "PerspectiveCamera { center 0 0.01 0.01  lookAt 0 0 0  angle 0.001 } "
            "AreaLight { center 0.45 0.5 0  direction 0 1 0  size 0.3 0.6  color 50 50 50 } "
            "Material { diffuseColor 1 1 1 " +
            floor +
            " } Plane { } "
            "Material m { diffuseColor 0 0 0  reflectiveColor 1 1 1 } "
            "Checkerboard both { material m  material m }  Material " +
            mirror + " Rectangle { center 0.3 1 0  size 0.4 0.5 }",
        32, 256));
    CHECK(mean_color(picture).r == Approx(wanted).epsilon(0.02));
    double sum = 0;
    for (int i = 0; i < 32 * 32; ++i) {
      sum += std::pow(picture.stored(i % 32, i / 32).r - wanted, 2);
    }
    return sum;
  };
  // No rays are aimed at a pattern.
  CHECK(error_with("m") < 0.5 * error_with("both"));
}

TEST_CASE("a soft light keeps its strength, and its shadow's middle is half lit") {
  const std::string floor = GENERATE("Settings { integrator path } ", "") + kDark + kSpot;
  const std::string edge = "Material { diffuseColor 0 0 0 } Box { min 0 1 -9  max 9 1.001 9 }";
  for (const std::string light :
       {"PointLight { position 0 2 0  radius 0.5 }", "DirectionalLight { spread 20 }"}) {
    const std::string lit = floor + light;
    CHECK(mean_of(lit).r == Approx(1));
    CHECK(mean_of(lit + edge).r == Approx(0.5).margin(0.005));
  }
  CHECK(mean_of(floor + "PointLight { position 4 0.3 0  radius 2 }").r ==
        Approx(0.3 / std::hypot(4, 0.3)).epsilon(1e-3));
}

TEST_CASE("a sun passes straight through glass, and a sky through a sheet") {
  const std::string pane =
      "Material { diffuseColor 0 0 0  transparentColor 0.5 1 1  indexOfRefraction 1.5 } Box { min "
      "-99 1 -99  max 99 1.1 99 }";
  CHECK(near(mean_of("Settings { integrator path  bounces 0 } DirectionalLight { } " + kDark +
                     kSpot + pane),
             {0.25, 1, 1}));
  const std::string lamp =
      "Material { diffuseColor 0 0 0  emissiveColor 5 5 5 } Sphere { center 3 4 0  radius 2 } ";
  const std::string sheet =
      "PhysicalMaterial { color 0.5 1 1  transmission 1  thin on  roughness 0  indexOfRefraction 1 "
      "} Plane { offset 1 }";
  CHECK(near(mean_of(kPath + kDark + kSpot + lamp + sheet), {0.32, 0.64, 0.64}, 0.005));
  CHECK(
      mean_of(kPath + kDark + kSpot + lamp + "Material { castShadows off } Plane { offset 1 }").r ==
      Approx(0.64).epsilon(0.003));
}

TEST_CASE("glass absorbs by the distance inside, and reflects at both faces") {
  const std::string slab = kPath +
                           "Background { color 1 1 1 } OrthographicCamera { size 0.1 } "
                           "PhysicalMaterial { color 1 1 1  transmission 1  roughness 0 "
                           "absorptionColor 0.5 1 1  absorptionDistance 0.5 } Box { }";
  // With R = 0.04 at each face and T = 0.25 between them, all the passes add up to this.
  CHECK(mean_of(slab).r == Approx(0.04 + 0.96 * 0.96 * 0.25 / (1 - 0.04 * 0.25)).epsilon(0.005));
}

TEST_CASE("a gradient and a map light the scene, and transforms turn them") {
  // The mean height of a direction, weighed by its cosine, is two thirds.
  CHECK(
      near(mean_of(kPath + kSpot + "Background { color 0 0 3  horizon 3 0 0 }"), {1, 0, 2}, 0.005));
  const Sandbox sandbox;
  std::string rows;
  for (int i = 0; i < 256 * 128; ++i) {
    rows += std::string(3, i / 256 < 32 ? '\xff' : '\0');
  }
  const std::string map = "Background { strength 4  map \"" +
                          sandbox.write("cap.ppm", "P6 256 128 255\n" + rows).string() + "\" }";
  CHECK(messages_of("Transform { YRotate 90 " + map + " } Sphere { }").empty());
  // A cap of 45 degrees around the zenith has a form factor of a half.
  CHECK(mean_of(kPath + kSpot + map).r == Approx(2).epsilon(0.005));
  CHECK(mean_of(kPath + kSpot + "Transform { XRotate 30 " + map + " }").r ==
        Approx(2 * std::cos(radians(30))).epsilon(0.005));
  CHECK(mean_of(kPath + kSpot + "Transform { XRotate 180 " + map + " }").r == 0);
}

TEST_CASE("a normal map tilts the light as the tilted surface would") {
  const Sandbox sandbox;
  // Its normal is 0.6 along u, which on a floor is x, and 0.8 outward.
  const std::string map = sandbox.write("tilt.ppm", "P3 1 1 10\n8 5 9\n").string();
  const std::string scene = kPath + kDark +
                            "PerspectiveCamera { center 0 1 0  lookAt 0 0 0  angle 1 } "
                            "PhysicalMaterial { color 1 1 1  specular 0  normalTexture \"" +
                            map + "\" } ";
  CHECK(mean_of(scene + "Plane { } DirectionalLight { direction -3 -4 0 }").r ==
        Approx(1).margin(0.005));
  CHECK(mean_of(scene +
                "Transform { Scale -1 1 1  Plane { } } DirectionalLight { direction -3 -4 0 }")
            .r == Approx(0.28).margin(0.01));
}

TEST_CASE("random graphs of emitters agree with their expansions, and with no sampling of lights") {
  const int seed = GENERATE(range(1, 9));
  CAPTURE(seed);
  const GlowingGraph graph(seed);
  const std::string stage =
      kPath + kDark +
      "Material lit { emissiveColor 0 2 3 } Material unlit { diffuseColor 0.2 0.2 0.2 } "
      "PerspectiveCamera { center 0 0.2 0  lookAt 0 0 0  angle 170 } Material { diffuseColor 0.8 "
      "0.8 0.8 } Plane { } ";
  View view = square_view(stage + graph.shared, 8, 4096);
  REQUIRE(view.world->statistics().aggregates >= 3);
  const Color shared = mean_color(floats_of(view));
  CHECK(near(shared, mean_of(stage + graph.written, 8, 4096), 0.01 * length(shared)));
  view.emitters = nullptr;
  view.options.sampling.count = 32768;
  CHECK(near(shared, mean_color(floats_of(view)), 0.02 * length(shared)));
}

TEST_CASE("4^14 lamps light a floor as one does, with at most four times its error") {
  const std::string stage = kPath + kDark +
                            "PerspectiveCamera { center 0 0.5 0  lookAt 0 0 0  angle 140 } "
                            "Material { diffuseColor 1 1 1 } Plane { } ";
  // Each lamp fills a quarter of its cell, and is four times as bright.
  const View many = square_view(stage + R"(
      Define lamps(n) {
        If (n == 0) { AreaLight { size 0.5 0.5  color 4 4 4 } } Else {
          Repeat i 4 {
            Transform { Translate (i % 2 / 2 - 0.25) 0 (floor(i / 2) / 2 - 0.25)  UniformScale 0.5  Instance lamps(n - 1) }
          }
        }
      }
      Transform { Translate 0 1 0  Instance lamps(14) })",
                                24, 64);
  const std::string one = stage + "AreaLight { center 0 1 0 }";
  const Picture right = floats_of(square_view(one, 24, 4096));
  const Picture picture = floats_of(many);
  CHECK(mean_color(picture).r == Approx(mean_color(right).r).epsilon(0.003));
  CHECK(rms_difference(picture, right) <
        4 * rms_difference(floats_of(square_view(one, 24, 64)), right));
}

TEST_CASE("many dim lights cost few shadow rays, and give the same light") {
  const std::string scene = kDark +
                            "PerspectiveCamera { center 0 0.5 0  lookAt 0 0 0  angle 120 } "
                            "Material { diffuseColor 1 1 1 } Plane { } "
                            "Repeat i 3600 { PointLight { position (i % 60 - 30) 1 (floor(i / 60) "
                            "- 30)  attenuation 0 0 10 } }";
  const Rendered thinned = render_colors(square_view(scene, 16, 1), {.is_float = true});
  CHECK(thinned.rays.shadow < 16 * 16 * 360);
  CHECK(rms_difference(thinned.picture, floats_of(square_view("Settings { shadows off } " + scene,
                                                              16, 1))) < 0.25 / 255);
}

}  // namespace nr::test
