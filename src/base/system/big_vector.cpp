#include "base/system/big_vector.h"

#include <sys/mman.h>

#include <cstdint>
#include <new>

namespace nr {
namespace {

constexpr std::size_t kLargePage = 2 << 20;
constexpr std::align_val_t kCacheLine{64};

bool is_worth_a_large_page(std::size_t bytes) {
  return bytes >= kLargePage / 2;
}

std::size_t in_whole_pages(std::size_t bytes) {
  return (bytes + kLargePage - 1) / kLargePage * kLargePage;
}

std::size_t bytes_before_large_page(const void* memory) {
  return -reinterpret_cast<std::uintptr_t>(memory) % kLargePage;
}

}  // namespace

void prefer_large_pages(void* memory, std::size_t bytes) {
  const std::size_t before = bytes_before_large_page(memory);
  if (bytes >= before + kLargePage) {
#ifdef MADV_HUGEPAGE
    madvise(static_cast<char*>(memory) + before, (bytes - before) / kLargePage * kLargePage,
            MADV_HUGEPAGE);
#endif
  }
}

void* allocate_big(std::size_t bytes) {
  if (!is_worth_a_large_page(bytes)) {
    return operator new(bytes, kCacheLine);
  }
  // One page more is mapped, and what lies outside the aligned part is given back.
  const std::size_t size = in_whole_pages(bytes);
  void* mapped =
      mmap(nullptr, size + kLargePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) {
    throw std::bad_alloc();
  }
  const std::size_t before = bytes_before_large_page(mapped);
  char* start = static_cast<char*>(mapped) + before;
  munmap(mapped, before);
  munmap(start + size, kLargePage - before);
  prefer_large_pages(start, size);
  return start;
}

void free_big(void* memory, std::size_t bytes) {
  if (is_worth_a_large_page(bytes)) {
    munmap(memory, in_whole_pages(bytes));
  } else {
    operator delete(memory, kCacheLine);
  }
}

}  // namespace nr
