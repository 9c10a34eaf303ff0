// The public library, through its installed headers alone.

#include <nestray/nestray.h>

#include <cmath>
#include <future>

#include "support/catch.h"
#include "support/sandbox.h"

namespace nestray::test {
namespace {

using nr::test::in_project;
using nr::test::Sandbox;

bool is_near(Vec3 a, Vec3 b) {
  return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 1e-9;
}

Vec3 origin_of(const Placement& placement) {
  const Matrix& m = placement.world_from_local;
  return {m[3], m[7], m[11]};
}

const RenderOptions kSmall{.size = Size{48, 36}, .samples = 1};

TEST_CASE("api: steps compose as in a file, and a ray finds the shape and its normal") {
  Transform egg("egg");
  egg.translate({0, 0, -5}).rotate_z(90).scale({2, 1, 1}).add(Sphere{});
  const Scene scene(egg);
  // The long axis stands along y, so this is the ellipse x^2 + y^2 / 4 = 1.
  const Hit hit = scene.cast({5, 1.6, -5}, {-7, 0, 0}).value();
  CHECK(hit.distance == Approx(4.4));
  CHECK(is_near(hit.point, {0.6, 1.6, -5}));
  CHECK(is_near(hit.normal, {3 / std::sqrt(13), 2 / std::sqrt(13), 0}));
  CHECK(hit.path == "/egg");
  CHECK(!scene.cast({5, 2.1, -5}, {-1, 0, 0}));
}

TEST_CASE("api: one node under many parents has a path and a matrix for each use") {
  Transform wheel("wheel");
  wheel.translate({0, 1, 0}).add(Node(Sphere{}, "hub"));
  Group car("car");
  car.add(Transform().translate({5, 0, 0}).add(wheel))
      .add(Transform().translate({-5, 0, 0}).add(wheel));
  const Scene scene(car);
  CHECK(is_near(origin_of(scene.find("wheel[1]")), {-5, 1, 0}));
  CHECK(scene.cast({-5, 9, 0}, {0, -1, 0})->path == "/car/wheel[1]/hub");
  CHECK_THROWS_WITH(scene.find("hub"), holds("any of 2 nodes"));
  std::vector<std::string> paths;
  scene.walk([&](const Placement& at) {
    paths.push_back(at.path);
    return at.path != "/car/wheel[0]";
  });
  CHECK(paths ==
        std::vector<std::string>{"/car", "/car/wheel[0]", "/car/wheel[1]", "/car/wheel[1]/hub"});
  CHECK(car.children()[0].children()[0] == car.children()[1].children()[0]);
}

TEST_CASE("api: sharing is never copied out, and depth costs no call stack") {
  Node row(Sphere{.radius = 0.25}, "bead");
  for (int level = 0; level < 30; ++level) {
    row = Group().add(row).add(Transform().translate({std::ldexp(1, level), 0, 0}).add(row));
  }
  CHECK(Scene(row).cast({1e9, 5, 0}, {0, -1, 0})->distance == Approx(4.75));
  Node chain = Sphere{};
  for (int level = 0; level < 50'000; ++level) {
    chain = Transform().translate({1, 0, 0}).add(chain);
  }
  CHECK(Scene(chain).cast({50'000, 5, 0}, {0, -1, 0})->distance == Approx(4));
}

TEST_CASE("api: every scene that holds a group sees each edit to it") {
  Transform shared;
  shared.add(Rectangle{.width = 4});
  const Scene first(Group().add(shared));
  const Scene second(Group().add(Group().add(shared)));
  for (const double height : {0.0, 1.0, 2.0}) {
    CHECK(first.cast({1.9, 5, 0}, {0, -1, 0}).value().distance == Approx(5 - height));
    CHECK(second.cast({1.9, 5, 0}, {0, -1, 0}).value().distance == Approx(5 - height));
    shared.translate({0, 1, 0});
  }
}

TEST_CASE("api: lights, lenses, skies and physical materials are those of a file") {
  const Sandbox box;
  const std::string sky = box.write("sky.ppm", "P3 2 1 255  200 90 40  30 90 200\n").string();
  const std::string bumps = box.write("n.ppm", "P3 1 1 255  160 128 240\n").string();
  const bool has_map = GENERATE(false, true);
  const Node panel = AreaLight{{0, 3, 0}, {0, -1, 0.5}, 1, 2, {5, 4, 3}};
  Group root;
  root.add(PerspectiveCamera{{0, 2, 7}, {0, 1, 0}, {}, 50, 0.3, 5})
      .add(has_map ? Background{.map = sky, .strength = 0.5}
                   : Background{.color = Color{0, 0, 1}, .horizon = Color{1, 0, 0}})
      .add(panel)
      .add(Transform().translate({2, 0, 0}).add(panel))
      .add(DirectionalLight{.color = {0.2, 0, 0}, .spread = 20})
      .add(PointLight{.position = {3, 3, 3}, .color = {0, 0.2, 0}, .radius = 1})
      .add(SpotLight{.position = {-1, 4, 0}, .color = {0, 0, 0.2}, .radius = 0.5})
      .add(Sphere{{1, 1, 0}}, PhysicalMaterial{.metallic = 0.5,
                                               .roughness = 0.3,
                                               .specular = 0.4,
                                               .translucency = 0.2,
                                               .clearcoat = 0.6,
                                               .clearcoat_roughness = 0.1,
                                               .emissive = {0.1, 0, 0},
                                               .texture = sky,
                                               .normal_texture = bumps,
                                               .roughness_texture = bumps})
      .add(Sphere{{-1, 1, 0}}, PhysicalMaterial{.color = Color{1, 1, 0.9},
                                                .transmission = 1,
                                                .index_of_refraction = 1.3,
                                                .absorption_color = {1, 0.5, 1},
                                                .absorption_distance = 2})
      .add(Plane{}, Material({.emissive = {0, 0.1, 0}}));
  const Scene parsed =
      Scene::parse((has_map ? "Background { map " + sky + "  strength 0.5 }"
                            : "Background { color 0 0 1  horizon 1 0 0 }") +
                   R"(
    Settings { encoding srgb }
    PerspectiveCamera { center 0 2 7  lookAt 0 1 0  angle 50  aperture 0.3  focus 5 }
    Define panel { AreaLight { center 0 3 0  direction 0 -1 0.5  size 1 2  color 5 4 3 } }
    Instance panel  Transform { Translate 2 0 0  Instance panel }
    DirectionalLight { color 0.2 0 0  spread 20 }
    PointLight { position 3 3 3  color 0 0.2 0  radius 1 }
    SpotLight { position -1 4 0  color 0 0 0.2  radius 0.5 }
    PhysicalMaterial { metallic 0.5  roughness 0.3  specular 0.4  translucency 0.2  clearcoat 0.6
      clearcoatRoughness 0.1  emissiveColor 0.1 0 0  texture )" +
                   sky + " normalTexture " + bumps + " roughnessTexture " + bumps + R"( }
    Sphere { center 1 1 0 }
    PhysicalMaterial { color 1 1 0.9  transmission 1  indexOfRefraction 1.3
      absorptionColor 1 0.5 1  absorptionDistance 2 }
    Sphere { center -1 1 0 }
    Material { emissiveColor 0 0.1 0 }  Plane { })");
  RenderOptions options = kSmall;
  options.integrator = GENERATE(Integrator::Whitted, Integrator::Path);
  CHECK(compare(Scene(root, Encoding::Srgb).render(options), parsed.render(options), {1}).is_same);
  CHECK(panel.kind() == "AreaLight");
  CHECK_THROWS_WITH(Material(PhysicalMaterial{.metallic = 2}), holds("runs from 0 to 1"));
}

TEST_CASE("api: a render follows the scene's Settings and its options, as the program does") {
  const Sandbox box;
  box.write("t.ppm", "P3 1 1 255  200 90 40\n");
  const auto path = box.write("s.txt", R"(Settings { alpha on  axes on  size 40 30  samples 4 }
    PerspectiveCamera { center 0 0 6 }  PointLight { position 2 2 6 }  Material { texture t.ppm }
    Transform ball { Translate time 0 0  Sphere { } })");
  Scene scene = Scene::load(path);
  const auto is_as = [&](const RenderOptions& options, const std::string& flags) {
    REQUIRE(box.nestray("s.txt a.png " + flags).status == 0);
    const Picture picture = scene.render(options);
    return picture.channels() == 4 && compare(picture, Picture::load(box / "a.png")).is_same;
  };
  CHECK(is_as({}, ""));
  CHECK(is_as({.exposure = 1.5, .tonemap = ToneMap::Neutral}, "--exposure 1.5 --tonemap neutral"));
  CHECK(is_as({.integrator = Integrator::Path}, "--integrator path"));
  scene.set_time(1);
  CHECK(is_as({.integrator = Integrator::Path}, "--integrator path --time 1"));
  CHECK(is_as({.shutter = 0.5}, "--shutter 0.5 --time 1"));
  CHECK(is_as({}, "--time 1"));
  const Picture floats = scene.render({.floats = true});
  floats.save(box / "b.exr");
  CHECK(floats.alpha(0, 0) == 0);
  CHECK(compare(floats, Picture::load(box / "b.exr"), {1}).is_same);
  CHECK_THROWS_WITH(scene.render({.shutter = -1}), holds("'shutter'"));
}

TEST_CASE("api: a cycle is refused when it is made, and changes nothing") {
  Group a("a");
  Group b("b");
  Group c("c");
  a.add(b);
  b.add(c);
  CHECK_THROWS_WITH(c.add(a), holds("adding 'a' to 'c' would make a cycle"));
  CHECK_THROWS_AS(a.add(a), Error);
  CHECK(c.children().empty());
  CHECK(b.remove(c) == 1);
  CHECK_NOTHROW(c.add(a));
}

TEST_CASE("api: a scene follows changes to its nodes") {
  Transform lift;
  const Node ball = Sphere{};
  const Scene scene(lift.add(ball));
  CHECK(scene.cast({0, 9, 0}, {0, -1, 0})->distance == Approx(8));
  lift.translate({0, 3, 0});
  CHECK(scene.cast({0, 9, 0}, {0, -1, 0})->distance == Approx(5));
  lift.scale(0);
  CHECK(!scene.cast({0, 9, 0}, {0, -1, 0}));
  lift.reset().remove(ball);
  CHECK(!scene.cast({0, 9, 0}, {0, -1, 0}));
}

TEST_CASE("api: every leaf draws as its statement does") {
  const Sandbox box;
  const std::string obj = box.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").string();
  const std::vector<std::pair<Leaf, std::string>> leaves{
      {Sphere{{0.3, 0, 0}, 0.5}, "Sphere { center 0.3 0 0  radius 0.5 }"},
      {Box{{0, 0, 0}, {1, 0.5, 0.2}}, "Box { min 0 0 0  max 1 0.5 0.2 }"},
      {Box{.round = 0.3}, "Box { round 0.3 }"},
      {Text{"Añ", 0.7, 0.2, Align::Center},
       "Text { text \"Añ\"  height 0.7  depth 0.2  align center }"},
      {Polyline{{{0, 0, 0}, {1, 1, 0}, {1, 0, 0}}, 0.1},
       "Polyline { controls [0 0] [1 1] [1 0]  radius 0.1 }"},
      {Extrude{{{0, 0}, {2, 0}, {0, 2}}, {{{0.2, 0.2}, {1, 0.2}, {0.2, 1}}}, 0.3},
       "Extrude { outline [0 0] [2 0] [0 2]  hole [0.2 0.2] [1 0.2] [0.2 1]  depth 0.3 }"},
      {Cylinder{.radius = 0.5, .caps = false}, "Cylinder { radius 0.5  caps off }"},
      {Cone{.top_radius = 0.3}, "Cone { topRadius 0.3 }"},
      {Capsule{.radius = 0.2}, "Capsule { radius 0.2 }"},
      {Disk{.normal = {0, 1, 1}}, "Disk { normal 0 1 1 }"},
      {Torus{.minor = 0.1}, "Torus { minor 0.1 }"},
      {Plane{.offset = 0.5}, "Plane { offset 0.5 }"},
      {Triangle{{}, {1, 0, 0}, {0, 1, 0}}, "TriangleMesh { obj_file \"" + obj + "\" }"},
      {Mesh{{{}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}},
       "Triangle { vertex0 0 0 0  vertex1 1 0 0  vertex2 0 1 0 }"},
      {MeshFile{obj}, "Triangle { vertex0 0 0 0  vertex1 1 0 0  vertex2 0 1 0 }"},
      {PointLight{{0, 2, 0}, {1, 0, 0}, {0, 1, 0}},
       "PointLight { position 0 2 0  color 1 0 0  attenuation 0 1 0 }"},
      {SpotLight{.position = {0, 2, 0}, .softness = 1}, "SpotLight { position 0 2 0  softness 1 }"},
      {OrthographicCamera{{0, 5, 0}, {}}, "OrthographicCamera { center 0 5 0  lookAt 0 0 0 }"}};
  const std::string stage =
      "PerspectiveCamera { center 1 3 5  lookAt 0 0 0 }  Disk { center 0 -1 0 } ";
  const Picture bare = Scene::parse(stage).render(kSmall);
  for (const auto& [leaf, text] : leaves) {
    INFO(text);
    Group root;
    root.add(PerspectiveCamera{{1, 3, 5}, {}}).add(Disk{{0, -1, 0}}).add(leaf);
    const Picture picture = Scene(root).render(kSmall);
    CHECK(compare(picture, Scene::parse(stage + text).render(kSmall)).is_same);
    CHECK(!compare(picture, bare).is_same);
  }
}

TEST_CASE("api: a texture is decoded for the scene that it is in") {
  const Sandbox box;
  const Material grey = Phong{.texture = box.write("grey.ppm", "P3 1 1 255 128 128 128\n")};
  Group root;
  root.add(Background{.ambient_light = Color{1, 1, 1}}).add(Sphere{}, grey);
  CHECK(Scene(root).render(kSmall).color(24, 18).r == Approx(128 / 255.0));
  CHECK(Scene(root, Encoding::Srgb).render(kSmall).color(24, 18).r == Approx(128 / 255.0));
}

TEST_CASE("api: bad values are errors that carry their diagnostics") {
  CHECK_THROWS_WITH(Node(Sphere{.radius = -1}), holds("radius"));
  CHECK_THROWS_WITH(Node(Sphere{.radius = NAN}), holds("not finite"));
  CHECK_THROWS_WITH(Node(Mesh{{{}}, {{0, 0, 1}}}), holds("index 1"));
  CHECK_THROWS_WITH(Material(Phong{.texture = "none.png"}), holds("cannot find"));
  CHECK_THROWS_AS(Transform().translate({INFINITY, 0, 0}), Error);
  CHECK_THROWS_AS(Group("a/b"), Error);
  CHECK_THROWS_AS(Scene(Group()).render({.size = Size{0, 5}}), Error);
  CHECK_THROWS_AS(Scene(Group()).cast({}, {}), Error);
  CHECK_THROWS_AS(Scene::load("missing.txt"), Error);
  try {
    Scene::parse("\nSphere { raduis 1 }");
    FAIL("it was accepted");
  } catch (const Error& error) {
    const Diagnostic& first = error.diagnostics().at(0);
    CHECK((first.is_error && first.line == 2 && first.column == 10));
    CHECK_THAT(first.message, holds("did you mean 'radius'"));
  }
}

TEST_CASE("api: parameters and time move a loaded scene, and a bad one leaves it as it was") {
  Scene scene =
      Scene::parse("Param r 1 range 0 5  Transform t { Translate time 0 0  Sphere { radius r } }");
  scene.set_time(4);
  scene.set_parameter("r", 7);
  CHECK(scene.warnings().size() == 1);
  CHECK_THROWS_AS(scene.set_parameter("r", -1), Error);
  CHECK_THROWS_AS(scene.set_parameter("q", 1), Error);
  scene.set_time(5);
  CHECK(scene.cast({5, 9, 0}, {0, -1, 0})->distance == Approx(2));
}

TEST_CASE("api: a solid stays one when it is shared, and when it is loaded") {
  Difference cup;
  cup.add(Sphere{}).add(Sphere{.center = {0, 1, 0}, .radius = 0.5});
  CHECK(cup.kind() == "Difference");
  const Node loaded =
      Scene::parse("Intersection { Sphere { }  Plane { } }").root().children().at(0);
  Transform beside;
  beside.translate({3, 0, 0}).add(cup);
  Transform behind;
  behind.translate({0, 0, 3}).add(loaded);
  const Scene scene(Group().add(cup).add(beside).add(behind));
  CHECK(scene.cast({0, 9, 0}, {0, -1, 0})->distance == Approx(8.5));
  CHECK(scene.cast({3, 9, 0}, {0, -1, 0})->distance == Approx(8.5));
  CHECK(scene.cast({0, 9, 3}, {0, -1, 0})->distance == Approx(9));
}

TEST_CASE("api: a parameter may be a list or a string") {
  Scene scene = Scene::parse(
      R"x(Param p [0 0 0]  Param size "small"  Sphere { center p  radius (size == "big" ? 3 : 1) )x"
      "}");
  scene.set_parameter("p", {0, 2, 0});
  CHECK(scene.cast({0, 9, 0}, {0, -1, 0})->distance == Approx(6));
  scene.set_parameter("size", "big");
  scene.set_parameter("p", "[0 -1 0]");
  CHECK(scene.cast({0, 9, 0}, {0, -1, 0})->distance == Approx(7));
  CHECK_THROWS_AS(scene.set_parameter("p", 1), Error);
}

TEST_CASE("api: a loaded scene's nodes outlive it, and join another graph") {
  const Node lamp = Scene::parse("Transform shade { Translate 0 2 0  Sphere { } }").root();
  CHECK(lamp.children().at(0).kind() == "Transform");
  CHECK(lamp.children().at(0).matrix()[7] == 2);
  Group room;
  room.add(Group("left").add(lamp)).add(Transform("right").translate({9, 0, 0}).add(lamp));
  CHECK(Scene(room).cast({9, 9, 0}, {0, -1, 0})->path == "/right/shared/shade");
}

TEST_CASE("api: a saved picture has the program's bytes, and loads again") {
  const Sandbox box;
  const std::filesystem::path car = in_project("scenes/car.txt");
  const Picture picture = Scene::load(car).render(kSmall);
  picture.save(box / "library.png");
  REQUIRE(box.nestray("'" + car.string() + "' program.png --size 48x36 --samples 1").status == 0);
  CHECK(box.read("library.png") == box.read("program.png"));
  CHECK(compare(Picture::load(box / "program.png"), picture).is_same);
  CHECK(picture.bytes().size() == 48 * 36 * 3);
  CHECK_THROWS_AS(picture.color(48, 0), Error);
  CHECK_THROWS_AS(picture.save(box / "no/folder.png"), Error);
}

TEST_CASE("api: saving floats as bytes, or bytes as floats, minds the encoding") {
  const Sandbox box;
  const Scene scene(Background{Color{0.214, 0.214, 0.214}}, Encoding::Srgb);
  scene.render({.size = Size{1, 1}, .floats = true}).save(box / "a.png");
  scene.render({.size = Size{1, 1}}).save(box / "a.hdr");
  CHECK(Picture::load(box / "a.png").color(0, 0).r == Approx(0.5).margin(0.003));
  CHECK(Picture::load(box / "a.hdr").color(0, 0).r == Approx(0.214).margin(0.003));
}

TEST_CASE("api: a model alone follows the time, and a leaf's warnings reach its scene") {
  Scene model = Scene::load(in_project("tests/fuzz/seeds/all.gltf"));
  model.set_time(1);
  CHECK(is_near(origin_of(model.find("node1")), {1, 0, 0}));
  CHECK_THAT(Scene(Sphere{.radius = 0}).warnings().at(0).message, holds("cannot be seen"));
}

TEST_CASE("api: progress rises to 1, and false cancels at once") {
  const Scene scene(Sphere{});
  std::vector<double> shares;
  RenderOptions options{.size = Size{400, 400}, .samples = 1};
  options.progress = [&](double share) {
    shares.push_back(share);
    return shares.size() != 3 || options.alpha;
  };
  CHECK_THROWS_AS(scene.render(options), Cancelled);
  CHECK(shares.size() == 3);
  shares.clear();
  options.alpha = true;
  CHECK(scene.render(options).alpha(0, 0) == 0);
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK(shares.back() == 1);
}

TEST_CASE("api: two renders run at once") {
  const Scene scene = Scene::load(in_project("scenes/sphereflake.txt"));
  std::array<std::promise<void>, 2> started;
  const auto render = [&](std::size_t own) {
    RenderOptions options = kSmall;
    options.threads = 1;
    // Each waits for the other to be under way.
    options.progress = [&, own, is_first = true](double) mutable {
      if (std::exchange(is_first, false)) {
        started[own].set_value();
        started[1 - own].get_future().wait();
      }
      return true;
    };
    return scene.render(options);
  };
  std::future<Picture> other = std::async(std::launch::async, render, 1);
  const Picture picture = render(0);
  CHECK(compare(picture, other.get()).is_same);
  CHECK(compare(picture, scene.render(kSmall)).is_same);
}

}  // namespace
}  // namespace nestray::test
