#include "base/files/root_folder.h"
#include "base/system/environment.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/guards.h"
#include "job/job_flags.h"
#include "viewer/browser.h"
#include "viewer/server.h"

namespace nr {
namespace {

constexpr const char* kViewUsage =
    R"(Shows a scene in a browser, and follows each save of its files, until Ctrl-C.

Usage: nestray view SCENE [options]
)";

constexpr const char* kViewClosing = R"(Examples:
  nestray view scenes/robot-arm.txt
  nestray view scenes/car.txt --size 640x400 --no-browser
)";

void check_viewable(const Job& job) {
  if (job.scene == "-") {
    fail("the viewer follows a file; standard input cannot be read twice");
  }
  if (job.region) {
    fail("the viewer shows the whole picture; leave out --region");
  }
  check_inside_root(job.scene);
  if (std::error_code error; !std::filesystem::is_regular_file(job.scene, error)) {
    fail("there is no file " + quote(job.scene.string()) + similar_file(job.scene));
  }
}

bool has_desktop() {
  return environment_variable("DISPLAY") || environment_variable("WAYLAND_DISPLAY");
}

}  // namespace

int view_command(const Words& arguments, Console& console) {
  constexpr int kLastPort = 65535;
  Job job;
  int port = 0;
  bool stays_closed = false;
  FlagParser parser(kViewUsage, kViewClosing);
  parser.add("--port", "N", "listen here, and not on a free port",
             [&](const FlagValues& values) { port = values.whole(0, kLastPort); });
  parser.add_switch("--no-browser", "only print the address", stays_closed);
  add_scene_flags(parser, job);
  add_picture_flags(parser, job);
  add_guard_flags(parser);
  parser.add("-o,--output", "FILE", "", [](const FlagValues& values) {
    values.refuse("the viewer writes no file; leave this out, and use its Save picture");
  });
  const std::optional<Words> names = parse_command(parser, arguments, console);
  if (!names) {
    return kDone;
  }
  if (names->size() != (job.is_course_command ? 0 : 1)) {
    fail("name one scene, as in 'nestray view scene.txt'");
  }
  job.scene = job.is_course_command ? job.scene : std::filesystem::path(names->front());
  job.frames.emplace();  // With frames, a model alone plays its animation.
  check_viewable(job);
  job.region = Region{};  // The viewer shows the whole picture, whatever the scene's Settings say.
  Answers answers(job, parser.given());
  std::jthread opener;
  serve(answers, port, [&](const std::string& address) {
    console.result(address + "\n");
    console.message("open that in a browser; Ctrl-C stops\n");
    if (!stays_closed && has_desktop()) {
      opener = open_in_browser(address, answers);
    }
  });
  fail("the viewer can no longer listen");
}

}  // namespace nr
