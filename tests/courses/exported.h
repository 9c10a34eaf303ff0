// A scene exported by the program, in a folder of its own.
#pragma once

#include <string>
#include <vector>

#include "courses/strict_reader.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {

inline std::vector<std::string> course_names() {
  return {"mit2003", "mit2004", "mit2012-a4", "mit2012-a5", "mit2016", "gloo", "tsinghua", "aalto"};
}

struct Exported {
  std::string text;
  std::string warnings;
  Scene scene;  ///< Read back under that edition.
};

/// Writes in.txt, exports it to out.txt, and requires that to keep to the strict grammar.
inline Exported exported(const Sandbox& box, const std::string& source, const std::string& edition,
                         const std::string& flags = "") {
  box.write("in.txt", source);
  const Outcome outcome = box.nestray("export in.txt -q -o out.txt --to " + edition + " " + flags);
  INFO(edition << ": " << outcome.err);
  REQUIRE(outcome.status == 0);
  const std::string fault = strict_fault(edition, box / "out.txt");
  INFO(fault);
  REQUIRE(fault.empty());
  const std::string text = box.read("out.txt");
  return {text, outcome.err, scene_of("Edition " + edition + "\n" + text, {}, box / "out.txt")};
}

inline Exported exported(const std::string& source, const std::string& edition,
                         const std::string& flags = "") {
  return exported(Sandbox(), source, edition, flags);
}

inline int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace nr::test
