#include "base/files/memory_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/diagnostic.h"

namespace nr {

// The file has no MFD_CLOEXEC, so that a child process has the same descriptor.
MemoryFile::MemoryFile() : descriptor_(memfd_create("nestray", 0)) {
  if (descriptor_ < 0) {
    fail("cannot make a file in memory: " + std::generic_category().message(errno));
  }
}

MemoryFile::~MemoryFile() {
  close(descriptor_);
}

std::filesystem::path MemoryFile::path() const {
  return "/proc/self/fd/" + std::to_string(descriptor_);
}

}  // namespace nr
