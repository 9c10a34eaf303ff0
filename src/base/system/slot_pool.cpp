#include "base/system/slot_pool.h"

#include <new>
#include <utility>

#include "base/system/big_vector.h"

namespace nr {
namespace {

// AddressSanitizer can watch only what malloc gave.
#ifdef __SANITIZE_ADDRESS__
constexpr bool kPoolsSlots = false;
#else
constexpr bool kPoolsSlots = true;
#endif

}  // namespace

void* SlotPool::take() {
  if (!kPoolsSlots) {
    return operator new(slot_bytes_);
  }
  const std::lock_guard lock(mutex_);
  if (free_ == nullptr && untouched_.size() < slot_bytes_) {
    add_chunk();
  }
  ++in_use_;
  if (free_ != nullptr) {
    return std::exchange(free_, free_->next);
  }
  return std::exchange(untouched_, untouched_.subspan(slot_bytes_)).data();
}

void SlotPool::give_back(void* slot) {
  if (!kPoolsSlots) {
    return operator delete(slot);
  }
  const std::lock_guard lock(mutex_);
  free_ = new (slot) FreeSlot{free_};
  if (--in_use_ == 0) {
    free_chunks();
  }
}

/// The first few are small, so that a small scene does not pay for a large page.
void SlotPool::add_chunk() {
  constexpr std::size_t kSmallChunks = 32;
  const std::size_t bytes = chunks_.size() < kSmallChunks ? 64 << 10 : 2 << 20;
  untouched_ = chunks_.emplace_back(static_cast<std::byte*>(allocate_big(bytes)), bytes);
}

void SlotPool::free_chunks() {
  for (const std::span<std::byte> chunk : std::exchange(chunks_, {})) {
    free_big(chunk.data(), chunk.size());
  }
  untouched_ = {};
  free_ = nullptr;
}

}  // namespace nr
