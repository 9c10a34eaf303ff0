// Memory for millions of small objects of one size. Side by side on large pages, they take a
// fraction of malloc's time to make and to free.
#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

namespace nr {

/// Any thread may use it. Its pages go back to the system when no slot is in use.
class SlotPool {
 public:
  explicit SlotPool(std::size_t slot_bytes) : slot_bytes_(slot_bytes) {}

  void* take();
  void give_back(void* slot);

 private:
  struct FreeSlot {
    FreeSlot* next;
  };

  void add_chunk();
  void free_chunks();

  std::size_t slot_bytes_;
  std::mutex mutex_;
  std::vector<std::span<std::byte>> chunks_;
  std::span<std::byte> untouched_;  ///< The end of the last chunk.
  FreeSlot* free_ = nullptr;
  std::size_t in_use_ = 0;
};

/// For `std::allocate_shared`, which asks for one object at a time.
template <class T>
struct SlotAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  SlotAllocator() = default;
  template <class Other>
  explicit SlotAllocator(const SlotAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t /*one*/) { return static_cast<T*>(pool().take()); }
  void deallocate(T* slot, std::size_t /*one*/) { pool().give_back(slot); }
  bool operator==(const SlotAllocator&) const = default;

 private:
  static SlotPool& pool() {
    // Never destroyed, since a program's own static objects may hold slots to the very end.
    static auto* shared = new SlotPool(sizeof(T));
    return *shared;
  }
};

}  // namespace nr
