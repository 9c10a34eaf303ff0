#include <nlohmann/json.hpp>

#include "base/files/read.h"
#include "image/codecs/decode.h"
#include "student.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

using student::Aim;
using Bugs = std::set<std::string>;
using CauseNames = std::vector<std::string>;

/// A scene in which every mistake shows.
student::World still_life() {
  using Step = student::Step;
  student::World world{{0.5F, 4, 7}, {-0.05F, -0.5F, -1}, 40, {0.1F, 0.2F, 0.4F}, 0.2F, {}, {}};
  world.lights = {{false, {-0.6F, -1, -0.3F}, 0.7F}, {true, {-4, 5, 5}, 0.6F}};
  const std::vector<Step> squashed{
      {Step::Translate, {-1, 0.6F, 0}}, {Step::ZRotate, {30}}, {Step::Scale, {1.4F, 0.6F, 0.9F}}};
  world.objects = {
      {false, squashed, {0.9F, 0.3F, 0.1F}, 0.5F, 20},
      {false, {{Step::Translate, {1.4F, 0.2F, 0.5F}}}, {0.2F, 0.5F, 0.9F}, 0.6F, 12},
      {true, {{Step::Translate, {0, -0.7F, 0}}, {Step::XRotate, {6}}}, {0.5F, 0.6F, 0.4F}}};
  return world;
}

/// One small ball, in the middle of a wide background.
student::World lone_ball() {
  student::World world{{0, 0, 10}, {0, 0, -1}, 40, {0.2F, 0.2F, 0.2F}, 0.1F, {}, {}};
  world.lights = {{false, {0, -1, -1}, 0.8F}};
  world.objects = {{false, {}, {0.6F, 0.3F, 0.2F}, 0.4F, 20}};
  return world;
}

class Homework : public Sandbox {
 public:
  Homework(const student::World& world, const student::Program& program) {
    write("scene.txt", student::scene_file(world));
    write("mine.ppm", student::picture_file(world, program));
  }

  nlohmann::json diagnosis(const std::string& arguments = "scene.txt mine.ppm") const {
    const Outcome outcome = nestray("diagnose --json " + arguments);
    INFO(outcome.err);
    nlohmann::json document = nlohmann::json::parse(outcome.out);
    REQUIRE(outcome.status == (document.at("same") == true ? 0 : 1));
    return document;
  }
};

CauseNames causes_in(const nlohmann::json& diagnosis) {
  CauseNames names;
  for (const nlohmann::json& cause : diagnosis.at("causes")) {
    names.push_back(cause.at("name"));
  }
  return names;
}

std::string first_cause_in(const nlohmann::json& diagnosis) {
  return diagnosis.at("causes").empty() ? "none" : causes_in(diagnosis).front();
}

/// By error diffusion along each row, to six levels of each channel.
std::string dithered(std::string ppm) {
  std::array<int, 3> errors{};
  for (std::size_t i = ppm.find('\n') + 1; i < ppm.size(); ++i) {
    const int wanted = static_cast<unsigned char>(ppm[i]) + errors[i % 3];
    const int level = (wanted + 25) / 51 * 51;
    errors[i % 3] = wanted - level;
    ppm[i] = static_cast<char>(level);
  }
  return ppm;
}

struct KnownBug {
  Bugs bugs;
  std::string name;
};

std::vector<KnownBug> known_bugs() {
  return {
      {{"normal by matrix"}, "normal-as-direction"},
      {{"long normals"}, "normal-not-normalised"},
      {{"premultiplies"}, "transform-order"},
      {{"rotates by radians"}, "radians"},
      {{"camera in radians"}, "radians"},
      {{"rotates by radians", "camera in radians"}, "radians"},
      {{"never inverts"}, "matrix-not-inverted"},
      {{"ray by matrix"}, "matrix-not-inverted"},
      {{"raw up"}, "up-not-orthogonal"},
      {{"raw right"}, "up-not-orthogonal"},
      {{"raw up", "raw right"}, "up-not-orthogonal"},
      {{"whole angle"}, "half-angle"},
      {{"quarter angle"}, "half-angle"},
      {{"square view"}, "aspect-ratio"},
      {{"angle of shorter side"}, "aspect-ratio"},
      {{"aspect inverted"}, "aspect-ratio"},
      {{"rows upward"}, "flipped-vertically"},
      {{"mirrored"}, "flipped-horizontally"},
      {{"bgr"}, "red-blue-swapped"},
      {{"direction as L"}, "light-reversed"},
      {{"all lights away"}, "light-reversed"},
      {{"no ambient"}, "no-ambient"},
      {{"no shadows"}, "no-shadows"},
      {{"no epsilon"}, "shadow-acne"},
      {{"phong"}, "wrong-highlight-model"},
      {{"wraps"}, "not-clamped"},
      {{"gamma"}, "gamma"},
      {{"inverse gamma"}, "gamma"},
  };
}

}  // namespace

TEST_CASE("diagnose: each mistake is named first, on a picture from a renderer that has it") {
  const KnownBug known = GENERATE(from_range(known_bugs()));
  INFO(*known.bugs.begin());
  const nlohmann::json diagnosis = Homework(still_life(), {known.bugs}).diagnosis();
  REQUIRE(first_cause_in(diagnosis) == known.name);
  CHECK(diagnosis["same"] == false);
  CHECK(diagnosis["causes"][0]["match"] > 99);
  CHECK(diagnosis["causes"][0]["with"].is_null());
}

TEST_CASE("diagnose: where the rays cross their pixels hides no mistake") {
  const Aim aim = GENERATE(Aim::BottomLeft, Aim::TopLeft, Aim::Jittered);
  const KnownBug known = GENERATE(KnownBug{{"normal by matrix"}, "normal-as-direction"},
                                  KnownBug{{"rows upward"}, "flipped-vertically"},
                                  KnownBug{{"no epsilon"}, "shadow-acne"});
  CAPTURE(aim, known.name);
  CHECK(first_cause_in(Homework(still_life(), {known.bugs, aim}).diagnosis()) == known.name);
}

TEST_CASE("diagnose: acne is known when several samples blur it") {
  const Homework homework(still_life(), {{"no epsilon"}, Aim::Jittered, 4});
  CHECK(first_cause_in(homework.diagnosis("scene.txt mine.ppm --samples 4")) == "shadow-acne");
}

TEST_CASE("diagnose: a right picture has no cause, however it was sampled and rounded") {
  const Aim aim = GENERATE(Aim::Center, Aim::BottomLeft, Aim::TopLeft, Aim::Jittered);
  const int samples = GENERATE(1, 4);
  CAPTURE(aim, samples);
  // The ball is symmetric, so a flip would fit a shifted picture of it better than no flip.
  for (const student::World& world : {still_life(), lone_ball()}) {
    const nlohmann::json diagnosis = Homework(world, {{}, aim, samples, samples > 1}).diagnosis();
    CHECK(diagnosis["same"] == true);
    CHECK(causes_in(diagnosis).empty());
  }
}

TEST_CASE("diagnose: other random samples of a fine pattern are right") {
  const Sandbox box;
  box.write("floor.txt", R"(
    PerspectiveCamera { center 0 1 0  direction 0 -0.3 -1 }
    Material pale { diffuseColor 1 1 1 }
    Material dark { diffuseColor 0 0 0 }
    Checkerboard tiles { Transform { UniformScale 9 }  material pale  material dark }
    Material tiles
    Plane { offset 0.01 })");
  const std::string options = " --size 48 48 --sampling random --samples 4";
  REQUIRE(box.nestray("floor.txt mine.png --seed 5" + options).status == 0);
  CHECK(box.nestray("diagnose floor.txt mine.png" + options).status == 0);
}

TEST_CASE("diagnose: a picture reduced to a palette is still right, or still wrong") {
  const auto [bugs, name] =
      GENERATE(table<Bugs, std::string>({{Bugs(), "none"}, {Bugs{"bgr"}, "red-blue-swapped"}}));
  const Homework homework(still_life(), {bugs});
  std::string file = homework.read("mine.ppm");
  for (std::size_t i = file.find('\n') + 1; i < file.size(); ++i) {
    file[i] = static_cast<char>((file[i] & 0xE0) + 16);
  }
  homework.write("mine.ppm", file);
  const nlohmann::json diagnosis = homework.diagnosis();
  CHECK(diagnosis["same"] == bugs.empty());
  CHECK(first_cause_in(diagnosis) == name);
}

TEST_CASE("diagnose: dither is not acne, and hides none") {
  const auto [bugs, name] =
      GENERATE(table<Bugs, std::string>({{Bugs(), "none"}, {Bugs{"no epsilon"}, "shadow-acne"}}));
  const Homework homework(still_life(), {bugs});
  homework.write("mine.ppm", dithered(homework.read("mine.ppm")));
  const nlohmann::json diagnosis = homework.diagnosis();
  CHECK(diagnosis["same"] == bugs.empty());
  CHECK(first_cause_in(diagnosis) == name);
}

// The files are the student's pictures of the still life, saved by ImageMagick at quality 75.
TEST_CASE("diagnose: a JPEG file is still right, or still wrong, whatever its name") {
  const auto [file, name] = GENERATE(table<std::string, std::string>(
      {{"right.jpg", "none"}, {"normal-by-matrix.jpg", "normal-as-direction"}}));
  const Homework homework(still_life(), {});
  homework.write("mine.png", read_bytes(in_project("tests/inspect/" + file)));
  const nlohmann::json diagnosis = homework.diagnosis("scene.txt mine.png");
  CHECK(diagnosis["same"] == (name == "none"));
  CHECK(first_cause_in(diagnosis) == name);
}

TEST_CASE("diagnose: a file that is only named like a JPEG gets no more leeway") {
  student::World brighter = still_life();
  brighter.ambient += 0.04F;
  const Homework homework(still_life(), {});
  homework.write("mine.jpg", student::picture_file(brighter, {}));
  CHECK(homework.diagnosis("scene.txt mine.jpg")["same"] == false);
}

TEST_CASE("diagnose: a picture of one colour gets the usual reasons, and no cause") {
  student::World empty = lone_ball();
  empty.objects.clear();
  empty.background = GENERATE(lone_ball().background, student::Vec{}, student::Vec{1, 1, 1});
  const Homework homework(empty, {});
  CHECK(homework.diagnosis()["same"] == true);
  homework.write("scene.txt", student::scene_file(lone_ball()));
  const nlohmann::json diagnosis = homework.diagnosis();
  CHECK(diagnosis["same"] == false);
  CHECK(causes_in(diagnosis).empty());
  CHECK_THAT(homework.nestray("diagnose scene.txt mine.ppm").out, holds("is all one colour"));
}

TEST_CASE("diagnose: a mistake that does not change the scene is not named") {
  const Homework homework(lone_ball(), {{"mirrored", "premultiplies", "no shadows", "bgr"}});
  CHECK(causes_in(homework.diagnosis()) == CauseNames{"red-blue-swapped"});
}

TEST_CASE("diagnose: a fault in few pixels is not called right") {
  const nlohmann::json diagnosis = Homework(lone_ball(), {{"phong"}}).diagnosis();
  CHECK(diagnosis["match"] > 98);
  CHECK(first_cause_in(diagnosis) == "wrong-highlight-model");
}

TEST_CASE("diagnose: a light that darkens the far side is not clamped") {
  student::World world = lone_ball();
  world.ambient = 0.5F;
  world.lights[0] =
      GENERATE(student::Light{false, {-1, 0, 0}, 0.8F}, student::Light{true, {3, 0, 1}, 0.8F});
  CAPTURE(world.lights[0].is_point);
  CHECK(first_cause_in(Homework(world, {{"negative cosine"}}).diagnosis()) == "not-clamped");
}

TEST_CASE("diagnose: two mistakes together are both named") {
  const auto [bugs, names] = GENERATE(table<Bugs, Bugs>({
      {{"rows upward", "premultiplies"}, {"flipped-vertically", "transform-order"}},
      {{"no ambient", "normal by matrix"}, {"no-ambient", "normal-as-direction"}},
      {{"normal by matrix", "long normals"}, {"normal-as-direction", "normal-not-normalised"}},
      {{"raw up", "raw right", "whole angle"}, {"up-not-orthogonal", "half-angle"}},
      {{"no epsilon", "bgr"}, {"shadow-acne", "red-blue-swapped"}},
  }));
  const nlohmann::json diagnosis = Homework(still_life(), {bugs}).diagnosis();
  const CauseNames found = causes_in(diagnosis);
  REQUIRE(Bugs(found.begin(), found.end()) == names);
  CHECK(diagnosis["causes"][0]["with"] == found[1]);
}

TEST_CASE("diagnose: another course's picture is of the wrong edition") {
  // That course stretches a wide picture, and has Phong's highlights and no unit right vector.
  const Homework homework(still_life(), {});
  const nlohmann::json diagnosis =
      homework.diagnosis("scene.txt mine.ppm --edition tsinghua -shadows");
  CHECK(causes_in(diagnosis) == CauseNames{"wrong-edition"});
}

TEST_CASE("diagnose: nothing explains a picture of another scene, and it says where they differ") {
  const Aim aim = GENERATE(Aim::Center, Aim::Jittered);
  student::World moved = lone_ball();
  moved.objects[0].steps = {{student::Step::Translate, {2.5F, 0, 0}}};
  student::World fewer = still_life();
  fewer.objects.erase(fewer.objects.begin());
  student::World darker = still_life();
  darker.lights.pop_back();
  for (const auto& [drawn, asked] :
       {std::pair(moved, lone_ball()), std::pair(fewer, still_life()),
        std::pair(darker, still_life()), std::pair(lone_ball(), still_life())}) {
    const Homework homework(drawn, {{}, aim});
    homework.write("scene.txt", student::scene_file(asked));
    const nlohmann::json diagnosis = homework.diagnosis();
    CHECK(diagnosis["same"] == false);
    CHECK(causes_in(diagnosis).empty());
    CHECK(!diagnosis["regions"].empty());
  }
}

TEST_CASE("diagnose: a background that a mistake would give does not explain what stands on it") {
  student::World other = lone_ball();
  other.objects[0].steps = {{student::Step::Scale, {0.6F, 1.1F, 1}}};
  const Homework homework(lone_ball(), {{"gamma"}});
  homework.write("scene.txt", student::scene_file(other));
  const Outcome outcome = homework.nestray("diagnose scene.txt mine.ppm");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, holds("no known mistake explains it"));
  CHECK_THAT(outcome.out, holds("on the Sphere at scene.txt:5"));
}

TEST_CASE("diagnose: a picture large enough to be screened in bands") {
  student::Program program{{"phong", "rows upward"}};
  program.width = 300;
  program.height = 270;
  CHECK(causes_in(Homework(lone_ball(), program).diagnosis()) ==
        CauseNames{"wrong-highlight-model", "flipped-vertically"});
}

TEST_CASE("diagnose: a course's command line works, and none of its files is written") {
  const Homework homework(still_life(), {{"no shadows"}});
  const std::string before = homework.read("mine.ppm");
  const std::string line = "-input scene.txt -size 64 48 -normals n.tga -stats -output ";
  CHECK(homework.diagnosis(line + "mine.ppm")["same"] == true);
  CHECK(first_cause_in(homework.diagnosis(line + "out.tga -shadows mine.ppm")) == "no-shadows");
  CHECK(homework.read("mine.ppm") == before);
  CHECK((!homework.has("out.tga") && !homework.has("n.tga")));
}

TEST_CASE("diagnose: the pictures of depths and normals are known by their names") {
  const Homework homework(still_life(), {});
  const std::string line = "-input scene.txt -size 32 24 -depth 5 12 d.tga -normals n.tga";
  REQUIRE(homework.nestray(line).status == 0);
  CHECK(homework.diagnosis(line + " d.tga")["same"] == true);
  CHECK(homework.diagnosis(line + " n.tga")["same"] == true);
  CHECK(homework.diagnosis("-input scene.txt n.tga")["same"] == false);
}

TEST_CASE("diagnose: pictures of one stem are told apart by their folders and endings") {
  const Homework homework(still_life(), {});
  const std::string line =
      "-input scene.txt -size 32 24 -output a.tga -depth 5 12 d/a.tga -normals a.bmp ";
  REQUIRE(homework.shell("mkdir d && nestray " + line).status == 0);
  REQUIRE(homework.shell("cp d/a.tga d/a.png && cp a.tga a.png").status == 0);
  for (const std::string picture : {"a.tga", "./d/a.tga", "a.bmp", "d/a.png"}) {
    INFO(picture);
    CHECK(homework.diagnosis(line + picture)["same"] == true);
  }
  CHECK_THAT(homework.nestray("diagnose " + line + "a.png").err, holds("named like two"));
}

TEST_CASE("diagnose: mirrors that show nothing are missing their bounces") {
  const Homework homework(lone_ball(), {});
  std::string scene = homework.read("scene.txt");
  homework.write("scene.txt", scene.insert(scene.find("exponent"), "reflectiveColor 0.5 0.5 0.5 "));
  CHECK(first_cause_in(homework.diagnosis()) == "no-bounces");
  CHECK(homework.diagnosis("scene.txt mine.ppm --bounces 0")["same"] == true);
}

TEST_CASE("diagnose: a small patch may differ by a ray that -weight could cut off, and no more") {
  const Sandbox box;
  // The mirror shows the white background in 6 x 6 pixels, 4 x 4 of them away from its edge.
  box.write("tile.txt", R"(Param shine 0
    OrthographicCamera { center 0 0 9  size 100 }  Background { color 1 1 1  ambientLight 0 0 0 }
    Material { reflectiveColor shine shine shine }  Box { min -3 -3 -3  max 3 3 3 })");
  const auto status = [&](const std::string& shine, const std::string& weight) {
    REQUIRE(box.nestray("tile.txt mine.png --size 100 100 -D shine=" + shine).status == 0);
    return box.nestray("diagnose tile.txt mine.png -weight " + weight).status;
  };
  CHECK(status("0.02", "0.02") == 0);
  CHECK(status("0.02", "0") == 1);
  CHECK(status("0.1", "0.02") == 1);
}

TEST_CASE("diagnose: the heat map is hot only where the picture is wrong") {
  const Homework homework(lone_ball(), {{"bgr"}});
  homework.diagnosis("scene.txt mine.ppm --heat-map heat.png");
  const Picture map = read_picture(homework / "heat.png");
  CHECK(map.stored(32, 22).r == 1);
  CHECK(map.stored(2, 2).r < 0.1);
  CHECK(homework.diagnosis("scene.txt mine.ppm --tolerance 120")["same"] == true);
}

TEST_CASE("diagnose: bad input is an error") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "name a scene and a picture"},
      {"scene.txt", "name the picture too"},
      {"scene.txt mine.ppm more", "'more' is one word too many"},
      {"scene.txt none.png", "none.png"},
      {"none.txt mine.ppm", "none.txt"},
      {"scene.txt scene.txt", "scene.txt"},
      {"- mine.ppm < scene.txt", "not standard input"},
      {"scene.txt mine.ppm --size 10 10", "is 64 x 48, but the options ask for 10 x 10"},
      {"scene.txt mine.ppm --tolerance -1", "cannot be negative"},
      {"scene.txt mine.ppm --heat-map heat.hdr", "a heat map is a PNG"},
  }));
  const Outcome outcome = Homework(lone_ball(), {}).nestray("diagnose " + arguments);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds(message));
}

TEST_CASE("diagnose: a picture is right with its exposure and tone map, and wrong without") {
  const std::string flags = GENERATE("--exposure -1", "--tonemap neutral --encoding srgb");
  const Homework homework(lone_ball(), {});
  homework.nestray("scene.txt shown.png --size 64x48 " + flags);
  homework.nestray("scene.txt light.pfm --size 64x48 " + flags);
  CHECK(homework.diagnosis("scene.txt shown.png " + flags).at("same") == true);
  CHECK(homework.diagnosis("scene.txt light.pfm " + flags).at("same") == true);
  CHECK(homework.diagnosis("scene.txt mine.ppm " + flags).at("same") == false);
}

TEST_CASE("diagnose: a picture of 16 bits is encoded as one of 8 is") {
  const Homework homework(lone_ball(), {});
  homework.nestray("scene.txt shown.png --size 64x48 --encoding srgb");
  const Picture shown = read_picture(homework / "shown.png");
  std::string deep = "P6 64 48 65535\n";
  for (const std::uint8_t byte : shown.bytes()) {
    deep.append(2, static_cast<char>(byte));
  }
  homework.write("deep.ppm", deep);
  CHECK(homework.diagnosis("scene.txt deep.ppm --encoding srgb").at("same") == true);
}

}  // namespace nr::test
