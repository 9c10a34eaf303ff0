#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {

TEST_CASE("cli: only the viewer needs the HTTP module, and it says when that is missing") {
  const Sandbox box;
  box.write("s.txt", "Sphere { }");
  CHECK_THAT(box.shell("ldd \"$(command -v nestray)\"").out, holds("libc.") && !holds("httplib"));
  REQUIRE(box.shell("mkdir bin && cp \"$(command -v nestray)\" bin").status == 0);
  CHECK(box.shell("bin/nestray s.txt s.png --size 8x8").status == 0);
  const Outcome outcome = box.shell("bin/nestray view s.txt --no-browser --time-limit 20");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("put libnestray_http.so beside the program"));
}

}  // namespace nr::test
