#include "base/text.h"

#include "base/diagnostic.h"
#include "base/suggest.h"
#include "support/catch.h"

namespace nr::test {

TEST_CASE("base: numbers read as people write them") {
  CHECK(parse_number("-.28") == -0.28);
  CHECK(parse_number("0.") == 0);
  CHECK(parse_number("+1E3") == 1000);
  CHECK(parse_number("1.5f") == 1.5);
  CHECK(parse_number("\u22122") == -2);
  for (const char* word : {"", "-", "nan", "inf", "1e999", "0x10", "1.2.3", "0,5", "--1"}) {
    CHECK_FALSE(parse_number(word));
  }
}

TEST_CASE("base: only characters that XML allows are shown as they are") {
  CHECK(printable("é€😀") == "é€😀");
  for (const char* bytes :
       {"\355\240\200", "\340\200\200", "\357\277\277", "\364\220\200\200", "\302\233"}) {
    CHECK_THAT(printable(bytes), !holds(bytes));
  }
}

TEST_CASE("base: only a near word is suggested") {
  CHECK(closest_word("raduis", {"center", "radius"}) == "radius");
  CHECK_FALSE(closest_word("colour", {"center", "radius"}));
}

TEST_CASE("base: a diagnostic shows its line, and counts columns in characters") {
  const SourceFile file("car.txt", "Group {\n\té raduis 0.4\033\n}");
  const Diagnostic diagnostic{
      Severity::Error, remark_at({&file, 12, 6}, "no"), {remark_at({&file, 0, 5}, "here")}};
  const std::string text = format_diagnostic(diagnostic);
  CHECK_THAT(text, holds("car.txt:2:4: error: no\n    2 | \té raduis 0.4"));
  CHECK_THAT(text, holds("\n      | \t  ^~~~~~\ncar.txt:1:1: note: here\n"));
  CHECK_THAT(text, !holds("\033"));
}

}  // namespace nr::test
