#include "base/limits.h"

#include <fmt/format.h>

#include <atomic>

#include "base/text.h"

namespace nr {
namespace {

/// Zero where the usual value holds.
std::array<std::atomic<std::int64_t>, kLimitRows.size()> changed_limits{};

}  // namespace

std::int64_t limit_of(Limit limit) {
  const auto index = static_cast<std::size_t>(limit);
  const std::int64_t changed = changed_limits[index].load(std::memory_order_relaxed);
  return changed != 0 ? changed : kLimitRows[index].usual;
}

void set_limit(Limit limit, std::int64_t value) {
  changed_limits[static_cast<std::size_t>(limit)] = value;
}

std::string limit_text(Limit limit) {
  return fmt::format("the limit of {} (--max-{})", grouped(static_cast<double>(limit_of(limit))),
                     kLimitRows[static_cast<std::size_t>(limit)].name);
}

}  // namespace nr
