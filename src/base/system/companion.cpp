#include "base/system/companion.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

std::filesystem::path folder_of_this_code() {
  Dl_info symbol;
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&find_companion), &symbol, reinterpret_cast<void**>(&object),
          RTLD_DL_LINKMAP);
  // The loader keeps no name for the program itself.
  const bool is_library = object != nullptr && object->l_name[0] != '\0';
  std::error_code error;
  return std::filesystem::canonical(is_library ? object->l_name : "/proc/self/exe", error)
      .parent_path();
}

}  // namespace

std::optional<std::filesystem::path> find_companion(std::string_view file_name) {
  const std::filesystem::path own = folder_of_this_code();
  // These lead from a built program or library, an installed program, and an installed library.
  for (const char* way : {".", NESTRAY_COMPANION_FOLDER, "nestray"}) {
    std::error_code error;
    if (std::filesystem::exists(own / way / file_name, error)) {
      return own / way / file_name;
    }
  }
  return std::nullopt;
}

void* companion_symbol(std::string_view module, const char* symbol) {
  const std::optional<std::filesystem::path> path = find_companion(fmt::format("lib{}.so", module));
  if (!path) {
    return nullptr;
  }
  void* loaded = dlopen(path->c_str(), RTLD_NOW);
  void* entry = loaded != nullptr ? dlsym(loaded, symbol) : nullptr;
  if (entry == nullptr) {
    fail(fmt::format("cannot load {}; install nestray again ({})", quote(path->string()),
                     dlerror()));
  }
  return entry;
}

std::string built_without(std::string_view library, std::string_view package) {
  return fmt::format("this nestray was built without {}; install {}, and build nestray again",
                     library, package);
}

}  // namespace nr
