// libFuzzer's way into our parsers. tools/fuzz builds and runs it.

#include <fmt/format.h>

#include <fstream>

#include "base/files/root_folder.h"
#include "base/system/environment.h"
#include "support/readers.h"

namespace {

std::string reader;
std::filesystem::path folder;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*words*/) {
  static const nr::test::LowLimits kLimits;
  reader = nr::environment_variable("FUZZ_READER").value();
  folder = std::filesystem::absolute("scratch");
  std::filesystem::create_directories(folder);
  int count = 0;
  for (const std::string& seed : nr::test::seeds_for(reader, folder)) {
    std::ofstream(fmt::format("corpus/seed{}", ++count), std::ios::binary) << seed;
  }
  nr::set_root_folder(folder);  // An input may name any file on the machine.
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  nr::test::try_reading(reader, {bytes, size}, folder);
  return 0;
}
// NOLINTEND(readability-identifier-naming)
