#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/files/write.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {

TEST_CASE("base: text reads the same however it was saved") {
  using namespace std::string_literals;
  const std::string bytes = GENERATE("a\r\nb\r\n"s, "a\rb\r"s,
                                     "\xEF\xBB\xBF"
                                     "a\nb\n"s,
                                     "a\nb\n\x1A"s,
                                     "\xFF\xFE"
                                     "a\0\n\0b\0\n\0"s,
                                     "\xFE\xFF\0a\0\r\0\n\0b\0\n"s);
  CHECK(decode_text(bytes, "f") == "a\nb\n");
}

TEST_CASE("base: what is not text is refused by name") {
  CHECK_THROWS_WITH(decode_text("{\\rtf1", "f"), holds("rich-text"));
  CHECK_THROWS_WITH(decode_text(std::string("a\0b", 3), "f"), holds("not plain text"));
}

TEST_CASE("base: a released text is read again for a message, which still names its line") {
  const Sandbox box;
  const std::string text = "one\ntwo\n" + std::string(2'000'000, '#');
  const auto source = read_source(box.write("large.txt", text));
  source->release_text();
  CHECK(source->place_of(4, 3).marked == "two");

  source->release_text();
  box.write("large.txt", "changed");
  CHECK(source->place_of(5, 2).line == 2);
  CHECK(source->place_of(5, 2).column == 2);
  CHECK(source->place_of(5, 2).marked == "  ");

  const SourceFile piped("<stdin>", text);
  piped.release_text();
  CHECK(piped.place_of(4, 3).marked == "two");
}

TEST_CASE("base: a path is looked up beside its file, then above it, then by its bare name") {
  const Sandbox box;
  const auto scene = box.write("a/b/scene.txt", "");
  box.write("a/models/up.obj", "");
  box.write("a/b/models/near.obj", "");
  box.write("a/models/near.obj", "");
  box.write("a/b/bare.obj", "");
  CHECK(find_file("models\\near.obj", scene)->path == box / "a/b/models/near.obj");
  CHECK(find_file("models/up.obj", scene)->path == box / "a/models/up.obj");
  CHECK_FALSE(find_file("models/up.obj", scene)->by_name_alone);
  CHECK(find_file("C:\\work\\bare.obj", scene)->by_name_alone);
  CHECK_FALSE(find_file("absent.obj", scene));
}

TEST_CASE("base: a file keeps its old bytes until the new ones are committed") {
  const Sandbox box;
  const auto path = box.write("picture.png", "old");
  {
    const PendingFile abandoned(path, "new");
    CHECK(box.read("picture.png") == "old");
  }
  CHECK(box.shell("ls -A").out == "picture.png\n");
  write_file(path, "new");
  CHECK(box.read("picture.png") == "new");
}

}  // namespace nr::test
