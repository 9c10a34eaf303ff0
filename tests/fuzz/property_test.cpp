// Seeded changes to good files. Each reader must accept the result, or refuse it with a message.

#include "support/catch.h"
#include "support/dice.h"
#include "support/readers.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

std::string mutated(std::string bytes, Dice& dice) {
  const std::vector<std::string> words{"",
                                       "{",
                                       "}",
                                       "(",
                                       "\"",
                                       "\n",
                                       "-1",
                                       "0",
                                       "1e308",
                                       "1e-320",
                                       "4294967296",
                                       "\xE9",
                                       std::string(1, '\0')};
  const std::size_t start = dice.pick(bytes.size());
  switch (dice.pick(4)) {
    case 0:
      return bytes.substr(0, start);
    case 1:
      return bytes.insert(start, bytes.substr(dice.pick(bytes.size()), dice.pick(40)));
    case 2:
      return bytes.replace(start, dice.pick(8), words[dice.pick(words.size())]);
    default:
      return bytes.replace(std::min(bytes.find_first_of("0123456789", start), bytes.size()), 1,
                           words[dice.pick(words.size())]);
  }
}

TEST_CASE("fuzz: a changed file is read, or refused with a message") {
  const std::string reader = GENERATE(from_range(reader_names()));
  const Sandbox box;
  const LowLimits limits;
  const std::vector<std::string> seeds = seeds_for(reader, box / "");
  Dice dice(1);
  std::array<int, 2> verdicts{};
  for (int i = 0; i < 300; ++i) {
    const std::string bytes = mutated(seeds.at(dice.pick(seeds.size())), dice);
    INFO(reader << ":\n" << bytes);
    REQUIRE_NOTHROW(++verdicts[try_reading(reader, bytes, box / "") ? 1 : 0]);
  }
  INFO(reader);
  CHECK(verdicts[0] > 0);
  CHECK(verdicts[1] > 0);
}

}  // namespace
}  // namespace nr::test
