#include "viewer/server.h"

#include "base/system/companion.h"
#include "viewer/http.h"

namespace nr {

void serve(Answers& answers, int port,
           const std::function<void(const std::string&)>& on_listening) {
  void* entry = companion_symbol("nestray_http", "nestray_serve_http");
  if (entry == nullptr) {
    fail(
        "the viewer cannot load its server; install nestray again, or put libnestray_http.so "
        "beside the program");
  }
  reinterpret_cast<decltype(&nestray_serve_http)>(entry)(
      {port, [&](std::string_view topic, const Query& query) { return answers.to(topic, query); },
       on_listening, [](const std::string& message) { fail(message); }});
}

}  // namespace nr
