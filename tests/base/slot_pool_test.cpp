#include "base/system/slot_pool.h"

#include <algorithm>
#include <array>
#include <memory>

#include "base/system/parallel.h"
#include "support/catch.h"

namespace nr::test {
namespace {

TEST_CASE("base: pooled objects keep their values while threads make and free others") {
  using Numbers = std::array<std::size_t, 9>;
  std::vector<std::shared_ptr<Numbers>> objects(100'000);
  const auto renew = [&](std::size_t i) {
    objects[i] = std::allocate_shared<Numbers>(SlotAllocator<Numbers>());
    objects[i]->fill(i);
  };
  // The second time round, the pool has been empty.
  for (int round = 0; round < 2; ++round) {
    parallel_each(objects.size(), renew);
    parallel_each(objects.size() / 3, [&](std::size_t i) { renew(3 * i); });
    std::size_t whole = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
      whole += static_cast<std::size_t>(std::ranges::count(*objects[i], i));
      objects[i] = nullptr;
    }
    CHECK(whole == 900'000);
  }
}

}  // namespace
}  // namespace nr::test
