// The denoiser's guides, and what it makes of them.

#include "render/guides.h"

#include <random>

#include "job/load.h"
#include "support/denoiser.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

struct Guides {
  Color albedo;
  Vector normal;
};

/// Returns the guides of one pixel, which looks along -z at the origin.
Guides guides_of(const std::string& text, const std::string& settings = "samples 1") {
  const Scene scene = scene_of("Settings { size 1 1 " + settings +
                               " }  OrthographicCamera { center 0 0 9  size 1 }\n" + text);
  const Picture picture = render_with_guides(view_of({}, scene), {}).picture;
  const auto [x, y, z] = 2 * picture.stored(0, 2) - grey(1);
  return {picture.stored(0, 1), {x, y, z}};
}

TEST_CASE("render: the guides are a rough surface's own colour and normal, whatever the light") {
  const Guides plain =
      guides_of("Material { diffuseColor 0.2 0.4 0.6 }  Disk { normal 0.6 0 -0.8 }");
  CHECK(near(plain.albedo, {0.2, 0.4, 0.6}));
  CHECK(near(plain.normal, {-0.6, 0, 0.8}));
  const Guides metal =
      guides_of("PhysicalMaterial { color 0.9 0.5 0.1  metallic 1  roughness 0.3 }  Sphere { }");
  CHECK(near(metal.albedo, {0.9, 0.5, 0.1}));
  CHECK(near(metal.normal, {0, 0, 1}));
}

TEST_CASE("render: the guides see through sharp mirrors and glass") {
  const std::string wall =
      "Material { diffuseColor 0.2 0.4 0.6 }  Disk { center -3 0 0  normal 1 0 0 }\n";
  const std::string mirror =
      GENERATE("Material { diffuseColor 0 0 0  reflectiveColor 1 0.5 1 }",
               "PhysicalMaterial { color 1 0.5 1  metallic 1  roughness 0 }");
  const Guides mirrored = guides_of(wall + mirror + " Disk { normal -1 0 1 }");
  CHECK(near(mirrored.albedo, {0.2, 0.2, 0.6}));
  CHECK(near(mirrored.normal, {1, 0, 0}));

  // By Snell's law the ray leaves this face 16.87 degrees off its line, and 3 on is 0.91 aside.
  const Guides bent = guides_of(
      "Material { diffuseColor 0.2 0.4 0.6 }  Disk { center 0.91 0 -3  normal 0 0 1  radius 0.01 "
      "}\n"
      "PhysicalMaterial { color 1 1 1  transmission 1  roughness 0 }  Disk { normal -1 0 1 }");
  CHECK(near(bent.albedo, {0.2, 0.4, 0.6}));
}

TEST_CASE("render: the guides blend at an edge as the picture does") {
  const Guides edge = guides_of(
      "Background { color 0 0 1 }  Material { diffuseColor 1 0 0 }  Box { min 0 -1 -1  max 1 1 1 }",
      "samples 64");
  CHECK(near(edge.albedo, {0.5, 0, 0.5}));
  CHECK(near(edge.normal, {0, 0, 0.5}));
}

TEST_CASE("render: denoising removes noise, and keeps a faint pattern that the albedo shows") {
  if (skips_denoising()) {
    return;
  }
  constexpr int kSide = 64;
  const auto albedo_at = [](int x, int y) { return (x / 4 + y / 4) % 2 == 0 ? 0.4 : 0.6; };
  Picture noisy(kSide, kGuidedLayers * kSide, {.is_float = true, .has_guides = true});
  std::mt19937 random(1);
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      // The light is from 0 to 8, so its mean is 4, and it is off by half of that on average.
      noisy.set(x, y,
                grey(albedo_at(x, y) * 8 * static_cast<double>(random()) / std::mt19937::max()));
      noisy.set(x, kSide + y, grey(albedo_at(x, y)));
      noisy.set(x, 2 * kSide + y, {0.5, 0.5, 1});
    }
  }
  const Picture clean = denoised(noisy, true);
  double error = 0;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      error += std::abs(clean.stored(x, y).g / (4 * albedo_at(x, y)) - 1) / (kSide * kSide);
    }
  }
  // A blur that lost the pattern would be off by a fifth.
  CHECK(error < 0.08);
}

}  // namespace
}  // namespace nr::test
