#include "inspect/explain.h"

#include <nlohmann/json.hpp>

#include "job/load.h"
#include "render/render.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

Vector vector_of(const nlohmann::json& json) {
  return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
}

std::vector<std::filesystem::path> scene_files() {
  std::vector<std::filesystem::path> paths{in_project("tests/pictures/optics.txt")};
  for (const auto& entry : std::filesystem::directory_iterator(in_project("scenes"))) {
    if (entry.path().extension() == ".txt") {
      paths.push_back(entry.path());
    }
  }
  return paths;
}

}  // namespace

TEST_CASE("inspect: explain's colour is the one-sample render's pixel, in every example scene") {
  Job job;
  job.scene = GENERATE(from_range(scene_files()));
  job.size = {120, 90};
  job.samples = 1;
  INFO(job.scene);
  Files files;
  Diagnostics diagnostics;
  const Scene scene = load_scene(job, files, diagnostics);
  const View view = view_of(job, scene);
  const Picture bytes = render_colors(view, {.encoding = encoding_of(scene.settings)}).picture;
  const Picture floats = render_colors(view, {.is_float = true}).picture;
  Dice dice(9);
  for (int i = 0; i < 200; ++i) {
    const Pixel pixel{static_cast<int>(dice.pick(120)), static_cast<int>(dice.pick(90))};
    const Explanation explanation = explain(
        view, {.encoding = encoding_of(scene.settings), .rounding = view.rules.rounding}, pixel);
    const auto& told = explanation.bytes;
    REQUIRE(Color{told[0] / 255.0, told[1] / 255.0, told[2] / 255.0} ==
            bytes.stored(pixel.x, pixel.y));
    // The terms that it shows add up to that colour.
    REQUIRE(near(explanation.rays[0].color, floats.stored(pixel.x, pixel.y)));
  }
}

TEST_CASE(
    "inspect: explain shows each frame, the normal's way back, the shadow and the mirror ray") {
  const Sandbox box;
  box.write("s.txt", R"(Background { color 0 0 1 }
    Material { diffuseColor 1 0 0  reflectiveColor 0 0 0.5 }
    Transform egg { Scale 2 1 1  Transform { Translate 0 -1 0  Sphere { } } }
    DirectionalLight sun { direction 0 -1 0 }
    DirectionalLight { direction -1 0 0 }
    Box wall { min 9 -0.5 -1  max 10 0 1 })");
  const std::string command = "explain s.txt --ray 1.41421356237 4 0 0 -2 0";
  const auto json = nlohmann::json::parse(box.nestray(command + " --json").out);
  CHECK(json["path"] == "/egg");
  CHECK(json["t"].get<double>() == Approx(4.292893));
  CHECK(near(vector_of(json["normal"]), {0.447214, 0.894427, 0}));
  CHECK(near(vector_of(json["local_normal"]), {0.707107, 0.707107, 0}));
  CHECK(near(vector_of(json["color"]), {0.894427, 0, 0.5}));
  REQUIRE(json["steps"].size() == 3);
  CHECK(json["steps"][1]["composite"] ==
        nlohmann::json{2, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0, 0, 0, 1});
  CHECK(near(vector_of(json["steps"][1]["ray"]["origin"]), {0.707107, 5, 0}));
  CHECK(json["lights"][0]["shadowed_by"].is_null());
  CHECK(json["lights"][1]["shadowed_by"] == "/wall");
  CHECK(near(vector_of(json["children"][0]["ray"]["direction"]), {0.8, 0.6, 0}));
  CHECK(json["children"][0]["hit"] == false);
  CHECK_THAT(
      box.nestray(command).out,
      holds("by the inverse transpose (0.3535534, 0.7071068, 0)") && holds("pixel: 228 0 128\n"));
  CHECK(box.nestray("explain s.txt").status == 2);
  CHECK_THAT(box.nestray("explain s.txt --pixel 800 0").err, holds("outside the picture"));
}

}  // namespace nr::test
