#include "cli/scene_request.h"

#include "base/system/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/guards.h"
#include "cli/json.h"
#include "job/job_flags.h"

namespace nr {

std::optional<Words> SceneRequest::parse_many(const Words& arguments, const std::string& wanted) {
  parser_.add_switch("--json", "print one JSON document", wants_json_);
  parser_.add_switch("-q,--quiet", "print no summary", is_quiet_);
  add_scene_flags(parser_, job_);
  add_guard_flags(parser_);
  parser_.hide_later_flags();  // A render's command line works here too, and its help lists these.
  add_picture_flags(parser_, job_);
  if (accepts_outputs_) {
    add_output_flags(parser_, job_);
    parser_.add("--stats", "", "", [](const FlagValues& /*none*/) {});
  }
  std::optional<Words> scenes = parse_command(parser_, arguments, console_);
  if (!scenes) {
    return std::nullopt;
  }
  if (job_.is_course_command) {
    scenes->push_back(job_.scene.string());
  }
  if (scenes->empty()) {
    fail("name " + wanted + "; --help shows how");
  }
  return scenes;
}

int SceneRequest::answer(const Words& arguments,
                         const std::function<std::string(const Scene&)>& describe) {
  const std::optional<Words> scenes = parse_many(arguments);
  if (!scenes) {
    return kDone;
  }
  if (scenes->size() > 1) {
    fail(quote((*scenes)[1]) + " is one word too many; this command reads one scene");
  }
  job_.scene = scenes->front();
  return report([&](MessageLog& log) {
    Files files;
    const Scene scene = load_scene(job_, files, log.diagnostics());
    log.show_new();
    fail_if_strict(job_, log.diagnostics());
    with_threads(job_.threads, [&] { console_.result(describe(scene)); });
    return kDone;
  });
}

int SceneRequest::report(const std::function<int(MessageLog&)>& work) {
  MessageLog log(console_);
  try {
    return work(log);
  } catch (const Failure& failure) {
    log.show(failure);
    console_.result(wants_json_ ? diagnostics_json(everything_found(log.diagnostics(), failure))
                                : "");
    return kFailed;
  }
}

}  // namespace nr
