// Limits, --time-limit and --root.

#include <fmt/format.h>

#include "base/files/read.h"
#include "base/limits.h"
#include "base/text.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kFacing =
    "PerspectiveCamera { center 0 0 5  lookAt 0 0 0 }  Settings { size 8 8  samples 1 }\n";

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    all += text;
  }
  return all;
}

std::string doubled(const std::string& leaf, int times) {
  return fmt::format(
      "Define a(n) {{ If n {{ Instance a(n - 1)  Instance a(n - 1) }} Else {{ {} }} }} Instance "
      "a({})",
      leaf, times);
}

TEST_CASE("cli: each limit names its flag, and that flag moves it") {
  const Sandbox box;
  box.write("part.txt", "Let a 1");
  box.write("t.ppm", "P3 2 2 255 " + repeated("9 ", 12));
  const std::string seeds = in_project("tests/fuzz/seeds/").string();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"nesting", "Group { Group { Group { Sphere { } } } }"},
      {"recursion", doubled("Sphere { }", 3)},
      {"includes", repeated("Include part.txt ", 3)},
      {"steps", "Repeat i 5 { Let a i }"},
      {"calls", "Function f(x) (x)  Let a (f(1) + f(2) + f(3))"},
      {"list-items", "Let a [1 2 3]"},
      {"string-bytes", "Let a (str(123))"},
      {"nodes", repeated("Sphere { } ", 3)},
      {"lights", doubled("PointLight { }", 2)},
      {"file-bytes", "Sphere { }"},
      {"texture-pixels", "Material { texture t.ppm }"},
      {"clip-poses", "Skeleton { file \"" + seeds + "small.bvh\" }"},
      {"model-numbers", "Model { file \"" + seeds + "all.gltf\" }"},
      {"pixels", ""},
      {"samples", "Settings { samples 3 }"},
      {"bounces", "Settings { bounces 3 }"},
      {"frames", "Settings { duration 0.2 }"},
      {"tests", doubled("Sphere { radius 9 }", 3)}};
  REQUIRE(cases.size() + 1 == kLimitRows.size());  // --max-rays is a budget, and never an error.
  for (const auto& [name, scene] : cases) {
    INFO(name);
    box.write("s.txt", "PerspectiveCamera { center 0 0 5  lookAt 0 0 0 } " + scene);
    const std::string command = fmt::format("s.txt s##.png --size 8x8 --max-{} ", name);
    const Outcome low = box.nestray(command + "2");
    CHECK(low.status == 2);
    CHECK_THAT(low.err, holds(fmt::format("the limit of 2 (--max-{})", name)));
    CHECK(box.nestray(command + (name == "bounces" ? "9" : "9000")).status == 0);
  }
  CHECK(box.nestray("s.txt --size 1x1 --samples 70000 --bounces 0 --max-samples 70000").status ==
        0);
}

TEST_CASE("cli: the docs have each limit's flag and value") {
  const std::string page = read_bytes(in_project("docs/limits.md"));
  for (const LimitRow& row : kLimitRows) {
    CHECK_THAT(page, holds(fmt::format("| `--max-{}` | {} |", row.name,
                                       grouped(static_cast<double>(row.usual)))));
  }
}

TEST_CASE("cli: a runaway scene ends in a message at its place") {
  const auto [scene, flag] = GENERATE(table<std::string, std::string>(
      {{repeated("Group {\n", 300'000), "--max-nesting"},
       {"Repeat i 1e12 { Sphere { } }", "--max-steps"},
       {"Let n 3000  Repeat i n { Transform { Repeat j n { Sphere { } } } }",
        "would take the scene to 9,006,001 nodes"},
       {doubled("PointLight { }", 60), "--max-lights"},
       {doubled("Sphere { }", 60), "--max-tests"}}));
  const Sandbox box;
  box.write("s.txt", "PerspectiveCamera { center 0 0 5  lookAt 0 0 0 }\n" + scene);
  const Outcome outcome = box.nestray("s.txt --size 8x8 --samples 1");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("s.txt:") && holds(flag));
}

TEST_CASE("cli: a recursion whose calls all differ ends cleanly, while it is still being freed") {
  const Sandbox box;
  box.write("s.txt",
            "Define a(n, k) { If n { Instance a(n - 1, 2 * k)  Instance a(n - 1, 2 * k + 1) } }"
            "Instance a(40, 0)");
  const Outcome outcome = box.nestray("check s.txt --max-nodes 1100000");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("s.txt:1:") && holds("--max-nodes"));
}

TEST_CASE("cli: a Repeat is not refused for what may never run") {
  const Sandbox box;
  box.write("s.txt",
            "Let n 1e9  Repeat i 2000 { If (i < 0) { Repeat j n { Box { } } }  Let n (i < 3)  "
            "Repeat j n { Sphere { } } }");
  CHECK_THAT(box.nestray("s.txt --size 8x8").err, holds("3 primitives"));
}

TEST_CASE("cli: every command takes a scene that nests 1,000 deep") {
  const Sandbox box;
  box.write("s.txt", kFacing + repeated("Transform t { YRotate 1 ", 1000) + "Sphere { }" +
                         repeated("}", 1000));
  for (const char* command :
       {"s.txt", "check s.txt", "info s.txt --json", "tree s.txt", "tree s.txt --json",
        "tree s.txt --dot", "explain s.txt --pixel 4 4 --json",
        "export s.txt --to mit2004 -o out.scene", "test . --update", "diagnose s.txt s.png",
        "diff s.png s.png --scene s.txt"}) {
    INFO(command);
    CHECK(box.nestray(command).status == 0);
  }
}

TEST_CASE("cli: --time-limit stops any command, and leaves no file") {
  const Sandbox box;
  box.write("slow.txt", "Repeat i 1e6 { Repeat j 1e6 { } }");
  box.write("long.txt", "Sphere { radius (1 + time) }");
  for (const std::string command :
       {"slow.txt", "check slow.txt", "tree slow.txt", "export slow.txt --to gloo",
        "long.txt long.mp4 --frames 0-99999",
        "long.txt -o long.part --shard 1/2 --frames 0-99999"}) {
    const Outcome outcome = box.nestray(command + " --max-steps 1e15 --time-limit 0.4");
    INFO(command);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, holds("--time-limit"));
  }
  CHECK(box.shell("ls -A").out == "long.txt\nslow.txt\n");
}

TEST_CASE("cli: --root reads nothing outside its folder, through .. or links") {
  const Sandbox box;
  const std::string secret = box.write("in2/secret.txt", "hunter2").string();
  box.write("in/parts/ball.txt", "Sphere { }");
  box.write("in/m.obj", "mtllib ../in2/secret.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  box.write("in/m.gltf",
            R"({"asset": {"version": "2.0"}, "images": [{"uri": "%2E%2E/in2/secret.txt"}]})");
  box.shell("ln -s ../in2/secret.txt in/link.txt; ln -s ../in2 in/door; ln -s parts in/own");
  for (const std::string& scene : std::vector<std::string>{
           "Include ../in2/secret.txt", "Include \"" + secret + "\"", "Include link.txt",
           "Include door/secret.txt", "Include door/../in2/secret.txt", "Include none/../link.txt",
           "Material { texture link.txt }", "Skeleton { file link.txt }",
           "TriangleMesh { obj_file m.obj }", "Model { file m.gltf }"}) {
    box.write("in/s.txt", scene);
    const Outcome outcome = box.nestray("check in/s.txt --root in");
    INFO(scene);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, holds("outside the --root") && !holds("hunter2"));
  }
  CHECK_THAT(box.nestray("in/link.txt --root in").err, holds("outside the --root"));
  CHECK_THAT(box.nestray("test in2 --root in").err, holds("outside the --root"));
  box.write("in/s.txt", "Include own/../parts/ball.txt");
  CHECK(box.nestray("in/s.txt --root in/ --size 8x8").status == 0);
  box.write("in/a.suite", "Case s { options \"--root /\" }");
  CHECK_THAT(box.nestray("test in/a.suite --root in").out, holds("unknown option '--root'"));
}

TEST_CASE("cli: a closed pipe, a full disk and kill -9 leave an old file as it was") {
  const Sandbox box;
  box.write("s.txt", "Sphere { radius (1 + time) }");
  for (const std::string name : {"old.tga", "old.part"}) {
    box.write(name, "old");
    const std::string shard = name == "old.part" ? " --shard 1/1" : "";
    CHECK(box.shell(fmt::format("ulimit -f 1; nestray s.txt --size 200x200 -o {}{}", name, shard))
              .status == 2);
    CHECK(box.read(name) == "old");
  }
  CHECK(box.shell("ls -A | wc -l").out == "3\n");
  box.write("many.txt", "Repeat i 5000 { Sphere ball { } }");
  CHECK(box.shell("{ nestray tree many.txt --json; echo $? >status; } | true; cat status").out ==
        "2\n");
  box.shell(
      "nestray s.txt -o old.part --shard 1/1 --frames 0-99999 --size 9x9 & "
      "until ls .nestray-*; do sleep 0.01; done; kill -9 $!; wait");
  CHECK(box.read("old.part") == "old");
}

}  // namespace
}  // namespace nr::test
