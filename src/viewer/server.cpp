#include "viewer/server.h"

#include <dlfcn.h>

#include "viewer/http.h"

namespace nr {
namespace {

/// The module lies beside the program where that was built, and in a folder of its own once
/// installed. It is never unloaded.
void* load_http_module() {
  std::error_code error;
  const std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
  if (error) {
    fail("the viewer cannot find its server, since /proc/self/exe cannot be read");
  }
  const std::filesystem::path beside = folder / NESTRAY_HTTP_MODULE;
  const std::filesystem::path installed = folder / NESTRAY_MODULE_FOLDER / NESTRAY_HTTP_MODULE;
  return dlopen((std::filesystem::exists(beside, error) ? beside : installed).c_str(), RTLD_NOW);
}

}  // namespace

void serve(Answers& answers, int port,
           const std::function<void(const std::string&)>& on_listening) {
  void* module = load_http_module();
  void* entry = module != nullptr ? dlsym(module, "nestray_serve_http") : nullptr;
  if (entry == nullptr) {
    fail(std::string(
             "the viewer cannot load its server; install nestray again, or put " NESTRAY_HTTP_MODULE
             " beside the program (") +
         dlerror() + ")");
  }
  reinterpret_cast<decltype(&nestray_serve_http)>(entry)(
      {port, [&](std::string_view topic, const Query& query) { return answers.to(topic, query); },
       on_listening, [](const std::string& message) { fail(message); }});
}

}  // namespace nr
