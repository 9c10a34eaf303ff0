// Runs the examples in the docs and in --help. A block's first word says what it is:
//   scene NAME   a file, which must check without a warning     broken NAME  a file with an error
//   file NAME    any other file        sh       commands, which must succeed
//   console      "$ command" lines, each followed by just what it prints
//   cpp PATH, cmake PATH   a copy of that file of the project, which tools/check-install builds
//   serve        commands that start a viewer
//   setup        commands that install or build, which .ci/run covers

#include <sstream>

#include "base/files/read.h"
#include "base/system/companion.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

namespace fs = std::filesystem;

struct Example {
  std::string kind;
  std::string name;
  std::string text;
};

std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  std::istringstream lines(page);
  bool is_inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) {
        Example& example = examples.emplace_back();
        std::istringstream(line.substr(3)) >> example.kind >> example.name;
      }
    } else if (is_inside) {
      examples.back().text += line + "\n";
    }
  }
  return examples;
}

std::string replayed(const std::string& transcript, const Sandbox& box) {
  std::string replay;
  std::istringstream lines(transcript);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("$ ")) {
      replay += line + "\n" + box.shell("{ " + line.substr(2) + "; } 2>&1").out;
    }
  }
  return replay;
}

void run_example(const Example& example, const Sandbox& box) {
  INFO(example.text);
  if (example.kind == "scene" || example.kind == "broken" || example.kind == "file") {
    box.write(example.name, example.text);
  }
  if (example.kind == "scene") {
    // A file of parts draws nothing by itself.
    box.write("user.txt", "Include \"" + example.name + "\"  Sphere { }");
    CHECK(box.nestray("check user.txt").err.empty());
  } else if (example.kind == "broken") {
    CHECK(box.nestray("check " + example.name).status == 2);
  } else if (example.kind == "sh") {
    const Outcome outcome = box.shell("set -e\n" + example.text);
    INFO(outcome.err);
    CHECK(outcome.status == 0);
  } else if (example.kind == "cpp" || example.kind == "cmake") {
    CHECK(example.text == read_bytes(in_project(example.name)));
  } else if (example.kind == "serve") {
    std::istringstream lines(example.text);
    for (std::string line; std::getline(lines, line);) {
      CHECK_THAT(box.shell(line + " --no-browser --time-limit 1").out, holds("http://127.0.0.1:"));
    }
  } else if (example.kind == "console") {
    CHECK(replayed(example.text, box) == example.text);
  } else {
    CHECK((example.kind == "file" || example.kind == "setup"));
  }
}

void check_links(const std::string& text, const fs::path& page) {
  for (std::size_t at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    const std::string target = text.substr(at + 2, text.find_first_of(") #", at) - at - 2);
    INFO(target);
    const bool is_lambda = text[at - 1] == '&';
    CHECK((is_lambda || fs::exists(page.parent_path() / target)));
  }
}

std::vector<fs::path> pages() {
  std::vector<fs::path> all{in_project("README.md"), in_project("CONTRIBUTING.md")};
  for (const fs::directory_entry& entry : fs::directory_iterator(in_project("docs"))) {
    if (entry.path().extension() == ".md") {
      all.push_back(entry.path());
    }
  }
  return all;
}

void copy_scenes(const Sandbox& box) {
  fs::copy(in_project("scenes"), box / "scenes", fs::copy_options::recursive);
}

}  // namespace

TEST_CASE("docs: every example runs as the page says, and every link leads somewhere") {
  const fs::path page = GENERATE(from_range(pages()));
  INFO(page);
  const Sandbox box;
  copy_scenes(box);
  const std::string text = read_bytes(page);
  check_links(text, page);
  if (page.filename() == "inventor.md" && !find_companion("nestray-inventor")) {
    WARN("This build has no Coin, so the examples of Inventor are not run.");
    return;
  }
  for (const Example& example : examples_in(text)) {
    run_example(example, box);
  }
}

TEST_CASE("docs: each command's help has examples that run, and its options are in the reference") {
  const std::string command = GENERATE("render", "check", "info", "tree", "explain", "diff", "test",
                                       "diagnose", "export", "merge", "view");
  const std::string reference = read_bytes(in_project("docs/command-line.md"));
  const Sandbox box;
  copy_scenes(box);
  const std::string help = box.nestray(command + " --help").out;
  const std::size_t start = help.find("Examples:\n");
  REQUIRE(start != std::string::npos);
  run_example({command == "view" ? "serve" : "sh", "",
               help.substr(start + 10, help.find("\n\n", start) - start - 10)},
              box);
  std::istringstream words(help);
  for (std::string word; words >> word;) {
    INFO(word);
    CHECK((!word.starts_with("--") ||
           reference.find(word.substr(0, word.find_first_of(",."))) != std::string::npos));
  }
}

}  // namespace nr::test
