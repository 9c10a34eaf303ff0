// Syntax colouring and shell completion keep up with the program.

#include <set>
#include <utility>

#include "base/files/read.h"
#include "editions/conventions.h"
#include "language/syntax/grammar.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

std::set<std::string> words_in_file(const std::string& name) {
  std::set<std::string> words;
  std::string word;
  for (const char letter : read_bytes(in_project(name))) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-') {
      word += letter;
    } else {
      words.insert(std::exchange(word, ""));
    }
  }
  return words;
}

TEST_CASE("tools: completion offers the commands, their options and every edition") {
  const auto offers = [](const std::string& words) {
    return Sandbox()
        .shell(
            "bash -c 'source \"$0\"; COMP_WORDS=(nestray \"$@\"); COMP_CWORD=$#; "
            "_nestray nestray \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo ${COMPREPLY[*]}' "
            "'" +
            in_project("tools/completion/nestray.bash").string() + "' " + words)
        .out;
  };
  CHECK(offers("ex") == "explain export\n");
  CHECK(offers("tree --no") == "--node\n");
  CHECK(offers("--encoding ''") == "linear srgb\n");
  CHECK(offers("--tonemap ne") == "neutral\n");
  CHECK(offers("--integrator p") == "path\n");
  CHECK(offers("--filter g") == "gaussian\n");
  CHECK(offers("car.txt --fr") == "--frames\n");
  for (const Conventions& edition : editions()) {
    CHECK_THAT(offers("--edition ''"), holds(std::string(edition.name)));
    CHECK(words_in_file("tools/completion/_nestray").contains(std::string(edition.name)));
  }
}

TEST_CASE("tools: nestray-slurm prints the array's number before it submits the merge") {
  const Sandbox box;
  box.write("s.txt", "Sphere { radius (1 + time) }");
  box.write("bin/sbatch", R"(#!/bin/sh
case $* in *--array*) echo '41;east' ;; *) cp printed early; echo 42; exit $REFUSES ;; esac
)");
  const std::string command = "PATH=$PWD/bin:$PATH '" + in_project("tools/nestray-slurm").string() +
                              "' 2 a.gif s.txt --frames 0-3 >printed";
  CHECK(box.shell("chmod +x bin/*; REFUSES=0 " + command).status == 0);
  CHECK(box.read("early") == "41");
  CHECK(box.read("printed") == "41 42\n");
  CHECK(box.shell("REFUSES=1 " + command).status != 0);
  CHECK(box.read("printed") == "41\n");
}

}  // namespace
}  // namespace nr::test
