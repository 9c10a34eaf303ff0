#include "base/system/big_vector.h"

#include <numeric>

#include "support/catch.h"

namespace nr::test {

TEST_CASE("base: a big vector keeps its elements as it grows from the heap onto large pages") {
  BigVector<std::int64_t> numbers;
  for (std::int64_t i = 1; i <= 1'000'000; ++i) {
    numbers.push_back(i);
  }
  CHECK(std::accumulate(numbers.begin(), numbers.end(), std::int64_t{0}) == 500'000'500'000);
  CHECK(reinterpret_cast<std::uintptr_t>(numbers.data()) % 64 == 0);
}

}  // namespace nr::test
