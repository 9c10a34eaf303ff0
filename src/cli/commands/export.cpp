#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files/write.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/guards.h"
#include "courses/export/export.h"
#include "exports/export.h"
#include "job/job_flags.h"
#include "job/load.h"
#include "job/output/named_files.h"

namespace nr {
namespace {

constexpr const char* kExportUsage =
    R"(Writes a scene as a model for other programs, or in a course's plain grammar for your own.

Usage: nestray export SCENE -o FILE.glb|FILE.gltf|FILE.obj [options]
       nestray export SCENE --to EDITION [-o FILE] [options]

glTF keeps the hierarchy, its names and its motion, up to 500,000 nodes and 2,000,000 shapes. OBJ
is one flat mesh. Both hold up to 20,000,000 triangles. For a course, instances are expanded, up to
1,000,000 objects or 100,000,000 primitives, and shapes that it lacks become meshes beside the file.
A warning names what cannot be carried.
)";
constexpr const char* kExportClosing = R"(Examples:
  nestray export scenes/humanoid.txt -o humanoid.glb
  nestray export scenes/table.txt -o table.obj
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
  parser.add_once("-o,--output", "FILE",
                  "the file to write (for a course, by default SCENE-EDITION.txt here)",
                  [&](const FlagValues& values) { request.job.output = values.text(); });
  for (const char* name : {"size", "fps", "duration"}) {
    add_setting_flag(parser, *find_setting(name), request.job);
  }
  parser.add_switch("-q,--quiet", "print no summary", request.is_quiet);
  add_scene_flags(parser, request.job);
  add_guard_flags(parser);
}

ExportedModel export_to_course(const ExportRequest& request, const Dialect& dialect,
                               const Scene& scene, const std::vector<std::filesystem::path>& inputs,
                               Diagnostics& diagnostics) {
  Export exported = make_export(request.job, scene, inputs, dialect, diagnostics);
  std::string summary = fmt::format("{}, {} beside it; nestray draws it with --edition {}",
                                    counted(static_cast<double>(exported.objects), "object"),
                                    counted(static_cast<double>(exported.files.size() - 1), "file"),
                                    dialect.conventions->name);
  if (!exported.flags.empty()) {
    summary += fmt::format("\ngive nestray or your own program these flags: {}",
                           fmt::join(exported.flags, " "));
  }
  return {std::move(exported.files), summary};
}

/// `format` is none for a course.
int run_export(const ExportRequest& request, std::optional<ModelFormat> format, Console& console) {
  MessageLog log(console);
  try {
    const Job& job = request.job;
    Files files;
    const std::unique_ptr<SceneLoader> loader = open_scene(job, files, log.diagnostics());
    const Scene scene = loader->evaluate(job.inputs, log.diagnostics());
    const ExportedModel exported =
        format ? export_model(job, *format, *loader, scene, named_files(scene, files),
                              log.diagnostics())
               : export_to_course(request, *request.dialect, scene, named_files(scene, files),
                                  log.diagnostics());
    log.show_new();
    fail_if_strict(job, log.diagnostics());
    // Later frames may have read more files.
    const std::vector<std::filesystem::path> inputs = named_files(scene, files);
    const ExportedFile& main = exported.files.back();
    if (format && format != ModelFormat::Obj) {
      check_distinct({main.path}, inputs);
      PendingFile(main.path, main.bytes).commit();
    } else {
      write_files(exported.files, inputs);
    }
    if (!request.is_quiet) {
      console.message(fmt::format("{}: {}\n", printable(main.path.string()), exported.summary));
      for (const ExportedFile& file : exported.files) {
        console.result(file.path.string() + "\n");
      }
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
  Job& job = request.job;
  job.scene = scenes->front();
  const std::optional<ModelFormat> format =
      request.dialect ? std::nullopt : find_model_format(job.output.value_or(""));
  if (!format && !request.dialect) {
    fail("give -o a file that ends in .glb, .gltf or .obj, or name the course with --to: " +
         dialect_names());
  }
  if (format) {
    check_writable(job.output.value_or(""));
    job.frames.emplace();  // A model that is given as the scene then plays its animations.
  }
  return run_export(request, format, console);
}

}  // namespace nr
