// HTTP on loopback, through cpp-httplib. That and its TLS libraries take 4 ms to load, so http.cpp
// is a module of its own, which only `view` loads. It can call nothing of the program but a `Site`.
#pragma once

#include "viewer/answers.h"

namespace nr {

struct Site {
  int port = 0;  ///< Zero is any that is free.
  std::function<Answer(std::string_view topic, const Query& query)> answer;
  std::function<void(const std::string& address)> on_listening;
  std::function<void(const std::string& message)> on_fault;
};

/// Serves for good, unless there is a fault.
extern "C" [[gnu::visibility("default")]] void nestray_serve_http(const Site& site);

}  // namespace nr
