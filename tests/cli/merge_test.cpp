// --shard and merge.

#include <fmt/format.h>

#include "job/output/part_file.h"
#include "support/catch.h"
#include "support/denoiser.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

class Farm : public Sandbox {
 public:
  Farm() {
    write("parts.txt", "Material { reflectiveColor 0.3 0.3 0.3 }  Disk { radius 3 }");
    write("s.txt",
          "Settings { encoding srgb  size 150 100  samples 2  duration 0.2 }  Param r 1  Include "
          "parts.txt\n"
          "Transform ball { Translate time 1 0  Sphere { radius r } }");
  }

  void split(int count, const std::string& options, const std::string& ending = "part") const {
    for (int i = 1; i <= count; ++i) {
      REQUIRE(nestray(fmt::format("s.txt {} --shard {}/{} -o {}.{}", options, i, count, i, ending))
                  .status == 0);
    }
  }

  void check_merge(int count, const std::string& options, const std::string& name) const {
    INFO(options);
    split(count, options,
          holds_floats(find_file_format(name).value_or(FileFormat::Png)) ? name + ".part" : "part");
    REQUIRE(nestray("s.txt " + options + " -o whole-" + name).status == 0);
    CHECK(nestray("merge $(ls -r *.part) -o " + name).out == name + "\n");
    CHECK(read(name) == read("whole-" + name));
  }

  std::string refusal(const std::string& parts) const {
    const Outcome outcome = nestray("merge -o no.png " + parts);
    CHECK(outcome.status == 2);
    CHECK(!has("no.png"));
    return outcome.err;
  }
};

TEST_CASE("cli: merged parts have the bytes of a whole render") {
  const auto [count, options, name] = GENERATE(table<int, std::string, std::string>(
      {{1, "", "a.png"},
       {3, "--sampling random --seed 4 --filter gaussian:1.5", "a.png"},
       {4, "--alpha --axes --filter tent", "a.tga"},
       {2, "--region 37 21 70 50 --samples 1", "a.jpg"},
       {9, "--size 40x40 --edition mit2004", "a.bmp"},
       {3, "--filter tent", "a.hdr"},
       {3, "--filter tent --alpha --axes", "a.exr"},
       {2, "--frames 3", "a.pfm"},
       {2, "--exposure 1.5 --tonemap neutral --axes", "a.png"},
       {3, "--frames all --fps 30", "a.mp4"},
       {4, "--frames 2,4", "a.gif"},
       {2, "--frames 3", "a.png"}}));
  Farm().check_merge(count, options, name);
}

TEST_CASE("cli: merged parts have the bytes of a whole render that was denoised") {
  if (skips_denoising()) {
    return;
  }
  const auto [count, options, name] = GENERATE(table<int, std::string, std::string>(
      {{3, "--sampling random --filter tent --exposure -0.3 --tonemap neutral --threads 1",
        "a.png"},
       {2, "--alpha --region 37 21 70 50", "a.exr"},
       {2, "--edition mit2004 --encoding linear", "a.bmp"},
       {2, "", "a.hdr"},
       {2, "--frames 1-3", "a.mp4"}}));
  Farm().check_merge(count, "--denoise " + options, name);
}

TEST_CASE("cli: shards deal out the frames, as pictures or into parts") {
  const Farm farm;
  CHECK(farm.nestray("s.txt f##.png --frames 1-7 --shard 2/3").out == "f02.png\nf05.png\n");
  CHECK(farm.nestray("s.txt f##.png --frames 1-2 --shard 3/3").status == 0);
  farm.split(2, "--frames 4-5");
  CHECK(farm.nestray("merge 1.part 2.part -o g##.png").out == "g04.png\ng05.png\n");
  CHECK(farm.read("g05.png") == farm.read("f05.png"));
  CHECK_THAT(farm.refusal("1.part 2.part"), holds("put #### in its name"));
  CHECK_THAT(farm.nestray("s.txt --frames 4-5 --shard 1/2 -o 1.part --skip-existing").err,
             holds("nothing to do"));
}

TEST_CASE("cli: --skip-existing keeps a part only if it is of this very job") {
  const Farm farm;
  const auto is_kept = [&](const std::string& options) {
    return farm.nestray("s.txt --shard 1/2 -o 1.part --skip-existing " + options).out.empty();
  };
  CHECK(!is_kept(""));
  CHECK(is_kept(""));
  farm.write("parts.txt", "Box { }");
  CHECK(!is_kept(""));
  CHECK(!is_kept("--seed 1"));
  farm.write("1.part", farm.read("1.part").substr(0, 99));
  CHECK(!is_kept("--seed 1"));
}

TEST_CASE("cli: --skip-existing drops a part when a nearer file takes the place of one it read") {
  const Farm farm;
  const std::string command = "in/s.txt --shard 1/2 -o 1.part --skip-existing";
  farm.write("in/s.txt", farm.read("s.txt"));
  CHECK(farm.nestray(command).out == "1.part\n");
  farm.write("in/parts.txt", "Box { }");
  CHECK(farm.nestray(command).out == "1.part\n");
}

TEST_CASE("cli: a part that was made without a file is from another job") {
  const Farm farm;
  farm.write("s.txt", "Settings { size 8 8 }  TriangleMesh { obj_file a.obj }");
  farm.write("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  farm.split(2, "--frames 0-1");
  farm.write("a.mtl", "newmtl red\n");
  farm.nestray("s.txt --frames 0-1 --shard 2/2 -o 2.part");
  CHECK_THAT(farm.refusal("1.part 2.part"), holds("the file a.mtl differs"));
}

TEST_CASE("cli: a shard that could not be merged is refused at once") {
  const Farm farm;
  for (const char* words :
       {"--shard 1/2 -o a.png", "--shard 1/2 -o a.mp4", "-o a.part", "--shard 0/2", "--shard 3/2",
        "--shard 2", "--shard 1/2 --normals n.png"}) {
    INFO(words);
    CHECK(farm.nestray(std::string("s.txt ") + words).status == 2);
  }
  CHECK(farm.nestray("s.txt --shard 1/2").out == "s_1of2.part\n");
}

TEST_CASE("cli: merge says which part is missing, doubled, damaged or from another job") {
  const Farm farm;
  farm.split(3, "");
  CHECK_THAT(farm.refusal("1.part 3.part"), holds("part 2/3 is missing"));
  farm.write("again.part", farm.read("2.part"));
  CHECK_THAT(farm.refusal("1.part 2.part 3.part again.part"),
             holds("2/3 is given twice, as '2.part' and 'again.part'"));
  std::string bytes = farm.read("2.part");
  bytes[100] ^= 1;
  for (const std::string& damaged :
       {bytes, farm.read("2.part").substr(0, 200), farm.read("2.part") + "x"}) {
    farm.write("bad.part", damaged);
    CHECK_THAT(farm.refusal("1.part bad.part 3.part"), holds("'bad.part' is damaged"));
  }
  CHECK_THAT(farm.refusal("s.txt"), holds("is no part file"));
  farm.write("new.part", "nestray part 99\n");
  CHECK_THAT(farm.refusal("new.part"), holds("use a newer nestray"));

  const auto other_job = [&](const std::string& options) {
    farm.nestray("s.txt -o other.part " + options);
    return farm.refusal("1.part other.part 3.part");
  };
  CHECK_THAT(other_job("--shard 2/3 -D r=2"),
             holds("'other.part' is from another job: -D differs"));
  CHECK_THAT(other_job("--shard 2/3 --seed 2"), holds("--seed differs"));
  CHECK_THAT(other_job("--shard 2/4"), holds("one of 4 parts"));
  farm.write("parts.txt", "Disk { }");
  CHECK_THAT(other_job("--shard 2/3"), holds("the file parts.txt differs"));
}

TEST_CASE("cli: parts from another folder merge, and another SIMD target is a warning") {
  const Farm farm;
  farm.split(2, "");
  farm.shell("mkdir moved; cp *.txt moved; nestray $PWD/moved/s.txt --shard 2/2 -o 2.part");
  CHECK(farm.nestray("merge 1.part 2.part -o a.png").err.empty());
  std::string part = farm.read("2.part");
  part.erase(part.rfind("end\t"));
  part += "fact\tthe SIMD target\tabacus\n";
  farm.write("2.part", part + "end\t" + Digest().add(part).text() + "\n");
  const Outcome outcome = farm.nestray("merge 1.part 2.part -o a.png");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, holds("warning: the SIMD target differs, as abacus"));
}

TEST_CASE("cli: parts of format 1 still merge") {
  const Sandbox box;
  const std::string folder = "'" + in_project("tests/cli/format1").string() + "'/";
  REQUIRE(box.nestray("merge " + folder + "*.part -o a.png").status == 0);
  CHECK(box.nestray("diff a.png " + folder + "whole.png").status == 0);
}

TEST_CASE("cli: a job takes no more threads than Slurm gave it") {
  CHECK_THAT(Farm().shell("SLURM_CPUS_PER_TASK=1 nestray s.txt --stats").out,
             holds("on 1 thread "));
}

}  // namespace
}  // namespace nr::test
