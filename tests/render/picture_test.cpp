#include <set>

#include "base/files/read.h"
#include "base/system/parallel.h"
#include "job/load.h"
#include "render/render.h"
#include "render/sampling.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

/// White where x > `edge`, seen with one unit to each of four pixels.
std::string half_white(const std::string& edge) {
  return "OrthographicCamera { center 2 0 5  size 4 }  Background { color 0 0 0  ambientLight 1 1 "
         "1 }\n"
         "Material { }  Box { min " +
         edge + " -9 0  max 9 9 1 }";
}

Scene table_scene() {
  return scene_of(read_bytes(in_project("scenes/table.txt")));
}

Job filtered_job() {
  Job job;
  job.size = {150, 70};
  job.samples = 3;
  job.pattern = SamplePattern::Jittered;
  job.filter = {FilterKind::Gaussian, 0.8};
  return job;
}

}  // namespace

TEST_CASE("render: 1, 2 and 7 threads give the same picture, to the last bit") {
  const Scene scene = table_scene();
  std::vector<Picture> pictures;
  for (const int threads : {1, 2, 7}) {
    with_threads(threads, [&] {
      REQUIRE(thread_count() == threads);
      pictures.push_back(picture_of(scene, filtered_job(), {.is_float = true}));
    });
  }
  CHECK((pictures[0] == pictures[1] && pictures[0] == pictures[2]));
}

TEST_CASE("render: a region is that part of the whole picture, to the last bit") {
  const Scene scene = table_scene();
  Job job = filtered_job();
  job.filter = GENERATE(Filter{}, Filter{FilterKind::Tent, 2});
  const Picture all = picture_of(scene, job, {.is_float = true});
  job.region = {53, 11, 29, 37};
  const Picture part = picture_of(scene, job, {.is_float = true});
  for (int i = 0; i < 29 * 37; ++i) {
    REQUIRE(part.stored(i % 29, i / 29) == all.stored(53 + i % 29, 11 + i / 29));
  }
}

TEST_CASE("render: rays go through pixel centres, and the view spans the longer side") {
  Job job;
  job.size = {4, 2};
  CHECK(picture_of(half_white("1.49"), job).stored(1, 0) == grey(1));
  CHECK(picture_of(half_white("1.51"), job).stored(1, 0) == grey(0));
  job.size = {2, 4};
  const Picture tall =
      picture_of(R"(PerspectiveCamera { angle 90 }  Background { color 0 0 0  ambientLight 1 1 1 }
    Material { }  Sphere { center 0.25 0.75 -1  radius 0.01 })",
                 job);
  CHECK(tall.stored(1, 0) == grey(1));
  CHECK(pixels_differing(tall, Picture(2, 4)) == 1);
}

TEST_CASE("render: a filter weighs the samples around a pixel") {
  const auto second_pixel = [](const std::string& edge, int samples, Filter filter) {
    Job job;
    job.size = {4, 1};
    job.samples = samples;
    job.filter = filter;
    return picture_of(scene_of(half_white(edge)), job, {.is_float = true}).stored(1, 0).r;
  };
  CHECK(second_pixel("1.7", 16, {}) == Approx(0.25));
  CHECK(second_pixel("2", 1, {FilterKind::Box, 1.2}) == Approx(1.0 / 3));
  CHECK(second_pixel("2", 1, {FilterKind::Tent, 2}) == Approx(0.25));
  CHECK(second_pixel("2", 1, {FilterKind::Gaussian, 0.5}) == Approx(1 / (2 + std::exp(2))));
  CHECK(second_pixel("1.5", 4, {FilterKind::Tent, 0.1}) == Approx(0.5));
}

TEST_CASE("render: jittered samples take one column and one row each, for any count") {
  const int count = GENERATE(2, 5, 9, 12, 16);
  const Sampler sampler({count, SamplePattern::Jittered, 3});
  std::set<double> columns;
  std::set<double> rows;
  for (int i = 0; i < count; ++i) {
    columns.insert(std::floor(sampler.offset(4, 7, i).x * count));
    rows.insert(std::floor(sampler.offset(4, 7, i).y * count));
  }
  CHECK(std::ssize(columns) == count);
  CHECK(rows == columns);
  CHECK(*columns.rbegin() == count - 1);
  CHECK(sampler.offset(4, 7, 0).x !=
        Sampler({count, SamplePattern::Jittered, 4}).offset(4, 7, 0).x);
}

TEST_CASE("render: alpha is the share of a pixel covered, and the colour is the shape's own") {
  Job job;
  job.size = {4, 1};
  job.samples = 4;
  const Picture picture = picture_of(scene_of(half_white("1.5")), job, {.has_alpha = true});
  CHECK(picture.alpha(0, 0) == 0);
  CHECK(picture.alpha(1, 0) == 128 / 255.0);
  CHECK(picture.stored(1, 0) == grey(1));
  CHECK(picture.alpha(2, 0) == 1);
}

TEST_CASE(
    "render: depth and normal pictures show the first surface, even behind an orthographic "
    "camera") {
  Job job;
  job.size = {3, 1};
  const Scene scene = scene_of(
      "OrthographicCamera { center 0 0 -1  size 9 }  Transform { UniformScale 0.5  Sphere { center "
      "0 -0.6 0 } }");
  const View view = view_of(job, scene);
  const Picture depths = render_depths(view, -2, 0, {.is_float = true}).picture;
  CHECK(depths.stored(1, 0).r == Approx(0.7));
  CHECK(depths.stored(0, 0) == grey(0));
  CHECK(near(render_normals(view, {.is_float = true}).picture.stored(1, 0), {0, 0.6, 0.8}));
}

TEST_CASE("render: with no camera and no light, any shape is framed and lit") {
  Job job;
  job.size = GENERATE(PictureSize{60, 30}, PictureSize{30, 60});
  const std::string text = GENERATE("Sphere { }", "Box { min 500 0 0  max 900 10 10 }",
                                    "Torus { major 1e-3  minor 3e-4 }");
  const Picture picture = picture_of(scene_of(text), job, {.has_alpha = true});
  double covered = 0;
  double brightest = 0;
  for (int i = 0; i < 1800; ++i) {
    const int x = i % picture.width();
    const int y = i / picture.width();
    covered += picture.alpha(x, y);
    brightest = std::max(brightest, picture.stored(x, y).r);
    REQUIRE((picture.alpha(x, y) == 0 ||
             (x % (picture.width() - 1) != 0 && y % (picture.height() - 1) != 0)));
  }
  CHECK(covered > 10);
  CHECK(brightest > 0.6);
}

TEST_CASE("render: a camera that looks straight down needs no 'up'") {
  CHECK(
      near(middle_color("PerspectiveCamera { center 0 5 0  lookAt 0 0 0 }  Plane { }"), grey(0.8)));
}

}  // namespace nr::test
