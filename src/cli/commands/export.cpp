#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/guards.h"
#include "courses/export/export.h"
#include "job/job_flags.h"
#include "job/load.h"
#include "job/output/named_files.h"

namespace nr {
namespace {

constexpr const char* kExportUsage =
    R"(Writes a scene in a course's plain grammar, for your own program to render.

Usage: nestray export SCENE --to EDITION [-o FILE] [options]

Instances are expanded, and shapes that the course lacks become meshes beside the file. A warning
names what cannot be expressed. More than 1,000,000 objects or 100,000,000 primitives are refused.
)";
constexpr const char* kExportClosing = R"(Examples:
  nestray export scenes/table.txt --to mit2004
  nestray export scenes/car.txt --to gloo -o car.txt --time 1.5 -D speed=3
)";

struct ExportRequest {
  Job job;
  std::optional<Dialect> dialect;
  bool is_quiet = false;
};

void add_export_flags(FlagParser& parser, ExportRequest& request) {
  parser.add_once("--to", "EDITION", dialect_names(), [&](const FlagValues& values) {
    request.dialect = dialect_named(values.text());
  });
  parser.add_once("-o,--output", "FILE", "the scene to write (default: SCENE-EDITION.txt here)",
                  [&](const FlagValues& values) { request.job.output = values.text(); });
  add_setting_flag(parser, *find_setting("size"), request.job);
  parser.add_switch("-q,--quiet", "print no summary", request.is_quiet);
  add_scene_flags(parser, request.job);
  add_guard_flags(parser);
}

void show_export(const Export& exported, const Dialect& dialect, Console& console) {
  console.message(
      printable(fmt::format("{0}: {1}, {2} beside it; nestray draws it with --edition {3}",
                            exported.files.back().path.string(),
                            counted(static_cast<double>(exported.objects), "object"),
                            counted(static_cast<double>(exported.files.size() - 1), "file"),
                            dialect.conventions->name)) +
      "\n");
  if (!exported.flags.empty()) {
    console.message(fmt::format("give nestray or your own program these flags: {}\n",
                                fmt::join(exported.flags, " ")));
  }
  for (const ExportedFile& file : exported.files) {
    console.result(file.path.string() + "\n");
  }
}

int run_export(const ExportRequest& request, Console& console) {
  MessageLog log(console);
  try {
    Files files;
    const Scene scene = load_scene(request.job, files, log.diagnostics());
    const std::vector<std::filesystem::path> inputs = named_files(scene, files);
    const Export exported =
        make_export(request.job, scene, inputs, *request.dialect, log.diagnostics());
    log.show_new();
    fail_if_strict(request.job, log.diagnostics());
    write_export(exported, inputs);
    if (!request.is_quiet) {
      show_export(exported, *request.dialect, console);
    }
    return kDone;
  } catch (const Failure& failure) {
    log.show(failure);
    return kFailed;
  }
}

}  // namespace

int export_command(const Words& arguments, Console& console) {
  FlagParser parser(kExportUsage, kExportClosing);
  ExportRequest request;
  add_export_flags(parser, request);
  const std::optional<Words> scenes = parse_command(parser, arguments, console);
  if (!scenes) {
    return kDone;
  }
  if (scenes->empty()) {
    fail("name a scene to export; --help shows how");
  }
  if (scenes->size() > 1) {
    fail(quote((*scenes)[1]) + " is one word too many; name the file to write with -o");
  }
  if (!request.dialect) {
    fail("name the course with --to: " + dialect_names());
  }
  request.job.scene = scenes->front();
  return run_export(request, console);
}

}  // namespace nr
