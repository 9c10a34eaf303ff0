// Checks that a broken scene gets one message, at the right place.
#pragma once

#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {

struct Mistake {
  const char* text;
  const char* place;
  const char* advice;
};

inline int count_of(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

inline void check_each(const std::vector<Mistake>& mistakes, const std::string& severity) {
  for (const Mistake& mistake : mistakes) {
    const std::string messages = messages_of(mistake.text);
    INFO(mistake.text << "\n" << messages);
    CHECK(messages.starts_with("scene.txt:" + std::string(mistake.place) + ": " + severity + ": "));
    CHECK(messages.find(mistake.advice) != std::string::npos);
    CHECK(count_of(messages, ": error: ") + count_of(messages, ": warning: ") == 1);
  }
}

}  // namespace nr::test
