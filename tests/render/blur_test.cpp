// The lens's blur and the shutter's, and that neither depends on who draws a pixel.

#include "support/catch.h"
#include "support/light.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kDrivingCar = R"(
    PerspectiveCamera { center 0 0.6 5  lookAt 0 0.5 0  angle 35 }
    Background { color 0.2 0.3 0.4 }
    DirectionalLight { direction -1 -2 -3 }
    Define wheel { Repeat i 3 { Transform { ZRotate (120 * i)  Box { min -0.1 0 0  max 0.1 0.6 0.1 } } } }
    Transform car {
      Translate (2 * time - 0.5) 0.6 0
      Box { min -0.8 0.2 -1  max 0.8 0.8 -0.1 }
      Material { diffuseColor 1 0.5 0 }
      Transform { ZRotate (-200 * time)  Instance wheel }
    })";

}  // namespace

TEST_CASE("a blurred picture is the mean of 256 sharp ones") {
  const std::string integrator = GENERATE("whitted", "path");
  const std::string text = "Settings { shutter 0.5  sampling sobol  bounces 0  integrator " +
                           integrator + " }" + kDrivingCar;
  constexpr int kSide = 24;
  constexpr double kMostDifference = 0.004;
  Picture sum(kSide, kSide, {.is_float = true});
  for (int i = 0; i < 256; ++i) {
    View sharp = square_view(text, kSide, 8, {0.5 * (i + 0.5) / 256, {}});
    sharp.options.sampling.seed = static_cast<std::uint64_t>(i);
    sum.add(floats_of(sharp));
  }
  Picture mean(kSide, kSide, {.is_float = true});
  for (int i = 0; i < kSide * kSide; ++i) {
    mean.set(i % kSide, i / kSide, 1.0 / 256 * sum.stored(i % kSide, i / kSide));
  }
  Job job;
  job.size = {kSide, kSide};
  job.samples = 512;
  const Scene scene = scene_of(text);
  View view = view_of(job, scene);
  CHECK(rms_difference(floats_of(view), mean) > 10 * kMostDifference);
  open_shutter(view, job, scene, [&](double later) { return scene_of(text, {later, {}}); });
  CHECK(rms_difference(floats_of(view), mean) < kMostDifference);
}

TEST_CASE("a point out of focus becomes a disc of the thin lens's size") {
  // In focus at 2, a lens of 0.4 blurs what is at 4 over 0.4 world units there.
  const auto lit_at = [](const std::string& focus, double x) {
    const std::string scene =
        "Background { color 0 0 0 } PerspectiveCamera { angle 0.01  aperture 0.4 " + focus +
        " } Material { diffuseColor 0 0 0  emissiveColor 1 1 1 } Box { max 9 9 -4  min " +
        std::to_string(x) + " -9 -4.0001 }";
    return mean_color(floats_of(square_view(scene, 2, 1024))).r;
  };
  // A chord at half the radius cuts off this share of a disc.
  const double segment = 1.0 / 3 - std::sqrt(3.0) / (4 * kPi);
  CHECK(lit_at("focus 2", 0.1) == Approx(segment).margin(0.005));
  CHECK(lit_at("lookAt 0 0 -2", 0.1) == Approx(segment).margin(0.005));
  CHECK(lit_at("focus 2", 0.21) == 0);
  CHECK(lit_at("focus 4", 0.01) == 0);
  CHECK(lit_at("", -0.01) == 1);
  // The middle of this picture is empty, and what is nearest to it is in focus.
  const View view =
      square_view("PerspectiveCamera { aperture 0.3 } Box { min 0.5 -9 -5  max 9 9 -4.999 }", 8, 1);
  CHECK(std::get<Perspective>(view.stage.camera.lens).focus == Approx(4.999));
}

TEST_CASE("any threads and any shards give the same paths, also with blur") {
  const Sandbox sandbox;
  sandbox.write("car.txt", kDrivingCar + R"(
      AreaLight { center 0 3 1  color 5 5 5 }
      PointLight { position 2 2 2  radius 0.3  color 0.2 0.2 0.2 }
      Plane { }
      PhysicalMaterial { transmission 1  roughness 0.2 }
      Sphere { center 1 0.4 1  radius 0.4 }
      PerspectiveCamera { center 0 0.6 5  lookAt 0 0.5 0  aperture 0.2 })");
  const std::string options = GENERATE(
      "--integrator path", "--integrator path --shutter 1/4 --filter tent", "--shutter 0.25");
  const std::string job = "car.txt --size 100x70 --samples 5 " + options;
  REQUIRE(sandbox.nestray(job + " --threads 1 -o one.png").status == 0);
  sandbox.nestray(job + " --threads 7 -o seven.png");
  sandbox.shell("for i in 1 2 3; do nestray " + job +
                " --shard $i/3 -o $i.part; done; nestray merge 1.part 2.part 3.part -o merged.png");
  CHECK(sandbox.read("one.png") == sandbox.read("seven.png"));
  CHECK(sandbox.read("one.png") == sandbox.read("merged.png"));
  sandbox.nestray(job + " --seed 1 -o other.png");
  CHECK(sandbox.read("one.png") != sandbox.read("other.png"));
}

TEST_CASE("a suite's picture has the blur that a render has") {
  const Sandbox sandbox;
  sandbox.write("suite/car.txt", "Settings { size 32 32  shutter 0.5 }" + kDrivingCar);
  sandbox.shell(
      "nestray test suite --update; nestray suite/car.txt -o blurred.png; nestray suite/car.txt "
      "--shutter 0 -o sharp.png");
  CHECK(sandbox.nestray("diff blurred.png suite/reference/car.png --tolerance 0").status == 0);
  CHECK(sandbox.nestray("diff sharp.png suite/reference/car.png").status == 1);
}

TEST_CASE("a view that reads time blurs") {
  const Sandbox sandbox;
  sandbox.write(
      "cut.txt",
      "Background { color 0 0 0 } Material { diffuseColor 0 0 0  emissiveColor 1 1 1 } Sphere { } "
      "Settings { size 1 1  samples 64  shutter 1  view 0 0 4 (time > 0.5 ? 9 : 0) 0 0 0 1 0 5 }");
  sandbox.write("half.ppm", "P3 1 1 255 128 128 128\n");
  CHECK(sandbox.shell("nestray cut.txt && nestray diff cut.png half.ppm --tolerance 1").status ==
        0);
}

TEST_CASE("fields that need another are told so") {
  CHECK_THAT(messages_of("PerspectiveCamera { focus 2 }"), holds("with no 'aperture'"));
  CHECK_THAT(messages_of("PhysicalMaterial { absorptionColor 1 0 0 } Box { }"),
             holds("needs 'transmission'"));
  CHECK_THAT(messages_of("Material { roughness 0.3 }"), holds("PhysicalMaterial has it"));
  CHECK_THAT(messages_of("PhysicalMaterial { diffuseColor 1 0 0 }"),
             holds("did you mean 'color'?"));
}

TEST_CASE("a path-traced scene that nothing lights says so") {
  const Sandbox sandbox;
  sandbox.write("dark.txt", "Background { color 0 0 0  ambientLight 1 1 1 } Sphere { }");
  CHECK_THAT(sandbox.nestray("dark.txt --size 8x8 --integrator path").err,
             holds("nothing lights this scene"));
  CHECK_THAT(sandbox.nestray("dark.txt --size 8x8 --integrator path --alpha").err,
             holds("nothing lights"));
  CHECK_THAT(sandbox.nestray("dark.txt --size 8x8").err, !holds("nothing lights"));
}

TEST_CASE("explain follows one path, and its steps add up") {
  const Sandbox sandbox;
  sandbox.write("ball.txt",
                "Settings { integrator path } Background { color 1 1 1 } Material { diffuseColor "
                "0.5 0.25 0.5 } Sphere { }");
  const Outcome outcome = sandbox.nestray("explain ball.txt --ray 0 0 5 0 0 -1");
  CHECK_THAT(outcome.out, holds("diffuse lobe, pdf 0.") && holds("throughput (0.5, 0.25, 0.5)") &&
                              holds("the background adds (0.5, 0.25, 0.5)") &&
                              holds("pixel: 188 137 188"));
  CHECK_THAT(sandbox.nestray("explain ball.txt --ray 0 0 5 0 0 -1 --json").out,
             holds("\"diffuse\"") && holds("\"throughput\""));
}

}  // namespace nr::test
