// The program's `new` asks for large pages for a block of several megabytes, such as a file's text
// or a mesh's lists. Without that, a million triangles wait a tenth longer for their first ray. The
// library leaves `new` to its host, and the sanitizers need their own.
#ifndef NESTRAY_SANITIZE

#include <cstdlib>
#include <new>

#include "base/system/big_vector.h"

void* operator new(std::size_t bytes) {
  void* memory = std::malloc(bytes);
  if (memory == nullptr) {
    throw std::bad_alloc();
  }
  nr::prefer_large_pages(memory, bytes);
  return memory;
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

#endif
