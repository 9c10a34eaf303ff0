// Every kind of text file, however it was saved or typed, gives the same picture.

#include <map>

#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::map<std::string, std::string> kCleanFiles{
    {"t.suite",
     "# café\nCase s { scene \"s.txt\" options \"--size 40x40 --time -0.5\" tolerance 1.0 }\n"},
    {"s.txt",
     "Let größe 1.0 # café\nTransform { Translate -0.5 0 0 TriangleMesh { obj_file \"mö del.obj\" "
     "} }\n"
     "Transform { Translate 1.0 0 (-größe) Skeleton { file \"a.asf\" Clip { file \"a.amc\" } }\n"
     "Skeleton { file \"b.bvh\" Bone épaule { Sphere { radius 0.5 } } } }\n"},
    {"mö del.obj",
     "mtllib mät.mtl\nusemtl röt\nv -0.5 0 0\nv 1.0 0 0\nv 0 1.0 -1.0\nvt 0.5 1.0\nf -3/1 2/1 "
     "3/1\n"},
    {"mät.mtl", "newmtl röt\nKd 1.0 0.5 0\nNs 1000\nmap_Kd -o -0.5 0 0 tëx.ppm\n"},
    {"a.asf",
     ":root\n order TX TY TZ RX RY RZ\n axis XYZ\n:bonedata\n begin\n name spïne\n direction -0.5 "
     "1.0 0\n"
     " length 1.0\n axis 0 0 0 XYZ\n dof rz\n end\n:hierarchy\n begin\n root spïne\n end\n"},
    {"a.amc", "1\nroot -0.5 1.0 0 0 0 1000\nspïne -1.0\n"},
    {"b.bvh",
     "HIERARCHY\nROOT épaule\n{\n OFFSET -0.5 0 0\n CHANNELS 2 Xposition Zrotation\n End Site\n {\n"
     " OFFSET 0 1.0 0\n }\n}\nMOTION\nFrames: 1\nFrame Time: 0.5\n-1.0 1000\n"}};

TEST_CASE("cli: a file reads the same however it was saved or typed") {
  const std::string filter = GENERATE(
      R"(printf '\357\273\277'; cat)", "iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-32",
      R"(sed 's/$/\r/')", R"(tr '\n' '\r')", R"(sed 's/ \([0-9{]\)/\t\1/g')", "head -c -1",
      R"(cat; printf '\032\n')", R"(cat; printf '\0\0\0')", "sed 's/ /\u00A0/g'",
      "sed 's/-/\u2212/g'", "sed 's/\"\\([^\"]*\\)\"/\u201C\\1\u201D/g; s/ /\u00A0/g'",
      R"(sed 's/ 1\.0/ +1/g; s/0\.5/.5/g; s/1000/1E3/g')", R"(sed 's/1\.0/1./g')",
      R"(sed 's/1\.0/1.0f/g')");
  const Sandbox box;
  box.write("tëx.ppm", "P3 2 1 255 255 255 255 90 90 90\n");
  for (const auto& [name, text] : kCleanFiles) {
    box.write(name, text);
  }
  REQUIRE(box.nestray("test t.suite --update --strict").status == 0);
  for (const auto& [name, text] : kCleanFiles) {
    INFO(name << " through " << filter);
    box.write("clean", text);
    const Outcome saved = box.shell("{ " + filter + "; } <clean");
    REQUIRE(saved.status == 0);
    box.write(name, saved.out);
    const Outcome outcome = box.shell("LC_ALL=de_DE.UTF-8 nestray test t.suite --strict");
    INFO(outcome.out << outcome.err);
    CHECK(outcome.status == 0);
    box.write(name, text);
  }
}

TEST_CASE("cli: a file's name may hold pasted punctuation, or bytes that are not UTF-8") {
  const Sandbox box;
  for (const std::string name :
       {"10.00\u202FAM \u2013 a.txt", "caf\xE9.txt", "\xC4\xA3\xD0\xCD.txt"}) {
    box.write(name, "Sphere { }");
    box.write("s.txt", "Include \"" + name + "\"");
    CHECK(box.nestray("check s.txt --strict").status == 0);
  }
}

TEST_CASE("cli: files that are all in one old encoding name one another by their bytes") {
  const Sandbox box;
  const auto in_latin1 = [&](const std::string& text) {
    box.write("clean", text);
    return box.shell("iconv -f UTF-8 -t LATIN1 clean").out;
  };
  const std::string texture = "P3 2 1 255 255 255 255 90 90 90\n";
  box.write("new/tëx.ppm", texture);
  box.write(in_latin1("old/tëx.ppm"), texture);
  for (const auto& [name, text] : kCleanFiles) {
    box.write("new/" + name, text);
    box.write(in_latin1("old/" + name), in_latin1(text));
  }
  REQUIRE(box.nestray("test new/t.suite --update --strict").status == 0);
  CHECK(box.shell("cp -r new/reference old; nestray test old/t.suite --strict").status == 0);

  const std::string mixed = GENERATE("s.txt", "mät.mtl", "a.amc");
  box.write("new/" + mixed, in_latin1(kCleanFiles.at(mixed)));
  const Outcome outcome = box.nestray("check new/s.txt --strict");
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.err, holds("not UTF-8"));
}

TEST_CASE("cli: JSON and HTML stay valid UTF-8 when a name is not") {
  const Sandbox box;
  box.write("s/caf\xE9.txt",
            "Settings { size 8 8 }  Param \xE9t\xE9 1  Sphere \xC4\xA3\xD0\xCD { }");
  REQUIRE(box.nestray("test s --update").status == 0);
  const std::string command =
      GENERATE("info s/*.txt --json", "tree s/*.txt --json", "test s --json",
               "explain s/*.txt --pixel 4 4 --json", "test s --report r.html >log && cat r.html");
  INFO(command);
  const Outcome outcome = box.nestray(command);
  REQUIRE(outcome.status == 0);
  CHECK(!outcome.out.empty());
  box.write("out", outcome.out);
  CHECK(box.shell("iconv -f UTF-8 -t UTF-16 out").status == 0);
}

}  // namespace
}  // namespace nr::test
