#include <fmt/format.h>
#include <sys/resource.h>

#include "base/system/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/guards.h"
#include "job/job_flags.h"
#include "job/render_job.h"
#include "job/watch.h"
#include "scene/graph/measure.h"

namespace nr {
namespace {

constexpr const char* kUsage =
    R"(nestray renders nested scenes, written in the text format of MIT's course 6.837.

Usage:
  nestray SCENE [OUT] [options]   render; SCENE may be OBJ, glTF, .iv, .wrl or BVH, or - for stdin
  nestray view SCENE              a live picture in a browser, beside the graph
  nestray check SCENE...          every error and warning, and no picture
  nestray info SCENE              edition, counts, depth, bounds and files read
  nestray tree SCENE              the graph, or one node's matrix
  nestray explain SCENE           one ray, step by step
  nestray diff A B                compare two pictures, or two folders of them
  nestray test SUITE              render scenes and compare them with their references
  nestray diagnose SCENE PICTURE  which mistake would make the scene look like that picture
  nestray export SCENE -o FILE    write it as glTF or OBJ, or with --to for a course
  nestray merge PART... -o FILE   join the parts of a render that --shard split
  nestray COMMAND --help          that command's options
  nestray --version
)";

constexpr const char* kClosing = R"(Examples:
  nestray scenes/table.txt
  nestray scenes/car.txt car.png --size 640x360 --time 1.5 -D speed=3
  nestray scenes/robot-arm.txt --axes --samples 4
  nestray scenes/wave.txt wave.mp4 --size 320x240 --frames 0-23
  nestray -input scenes/table.txt -size 200 200 -output out.tga -shadows -bounces 3

The last is a course's own command line. With -input the defaults are that course's, and only the
files named are written.

Exit status: 0 done, 2 the job could not be done, 130 interrupted.
)";

struct Manner {
  bool watches = false;
  bool shows_stats = false;
  bool is_quiet = false;
};

double total_of(const Timings& timings) {
  return timings.load + timings.build + timings.trace + timings.write;
}

std::string frames_text(const RenderReport& report) {
  const std::string skipped =
      report.skipped > 0 ? grouped(static_cast<double>(report.skipped)) + " already there, " : "";
  return report.frames + report.skipped > 1
             ? counted(static_cast<double>(report.frames), "frame") + ", " + skipped
             : "";
}

std::string summary_of(const RenderReport& report) {
  if (report.frames == 0) {
    return report.skipped > 0 ? "nothing to do: every file is already there\n"
                              : "nothing to do: this shard has no frame\n";
  }
  const RenderOptions& options = report.view.options;
  const Edition& edition = report.scene.edition;
  return printable(fmt::format("{}: {}{}, {} x {}, {}, edition {} ({}), {:.2f} s",
                               report.scene.sources.front()->path().string(), frames_text(report),
                               counted(report.scene.root->summary().primitives, "primitive"),
                               options.region.width, options.region.height,
                               counted(options.sampling.count, "sample"), edition.conventions.name,
                               edition.reason, total_of(report.timings))) +
         "\n";
}

std::string timings_text(const Timings& timings) {
  return fmt::format("load {:.3f}, build {:.3f}, trace {:.3f}, write {:.3f}", timings.load,
                     timings.build, timings.trace, timings.write);
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::string stats_of(const RenderReport& report, int threads) {
  const auto row = [](std::string_view heading, const std::string& text) {
    return fmt::format("{:<13}{}\n", heading, text);
  };
  const auto number = [](auto count) { return grouped(static_cast<double>(count)); };
  const RayCounts& rays = report.rays;
  const Timings& timings = report.timings;
  const Region& region = report.view.options.region;
  const World::Statistics world = report.view.world->statistics();
  const auto all_rays = static_cast<double>(rays.camera + rays.shadow + rays.bounced);
  return row("pixels", number(std::int64_t{region.width} * region.height)) +
         row("camera rays", number(rays.camera)) + row("shadow rays", number(rays.shadow)) +
         row("bounced rays", number(rays.bounced)) +
         row("primitives", number(report.scene.root->summary().primitives) + " drawn") +
         row("nodes", number(take_census(*report.scene.root).nodes) + " in memory") +
         row("BVHs", fmt::format("{}, in {:.1f} MB", world.aggregates,
                                 static_cast<double>(world.bytes) / 0x1p20)) +
         row("seconds", timings_text(timings)) +
         (report.frames > 1 ? row("first frame", timings_text(report.first_frame)) : "") +
         row("speed", fmt::format("{:.3g} million rays a second, on {} with {}",
                                  all_rays / std::max(timings.trace, 1e-9) / 1e6,
                                  counted(threads, "thread"), report.view.kernel->name)) +
         row("peak memory", fmt::format("{:.0f} MB", peak_megabytes()));
}

/// Freeing a large scene piece by piece takes a tenth of the job, and the process is about to end.
void leave_to_the_system(RenderReport report) {
  [[maybe_unused]] static const RenderReport* volatile kept = nullptr;
  kept = new RenderReport(std::move(report));
}

int render_once(const Job& job, const Manner& manner, Files& files, Console& console) {
  MessageLog log(console);
  Listener listener;
  listener.on_warnings = [&] { log.show_new(); };
  listener.on_start = [&] { console.start_progress(); };
  if (!manner.is_quiet) {
    listener.on_progress = [&](double share) { console.progress(share); };
  }
  try {
    RenderReport report;
    with_threads(job.threads,
                 [&] { report = run_render(job, files, log.diagnostics(), listener); });
    if (!manner.is_quiet) {
      console.message(summary_of(report));
      const std::string& doubt = report.scene.edition.doubt;
      console.message(doubt.empty() ? "" : "note: " + doubt + "\n");
      for (const std::filesystem::path& path : report.written) {
        console.result(path.string() + "\n");
      }
    }
    if (manner.shows_stats && report.frames > 0) {
      console.result(stats_of(report, job.threads > 0 ? job.threads : granted_cpus()));
    }
    if (!manner.watches) {
      leave_to_the_system(std::move(report));
    }
    return kDone;
  } catch (const Failure& failure) {
    log.show(failure);
    return kFailed;
  }
}

void take_file_names(Words names, Job& job) {
  if (!job.is_course_command && names.empty()) {
    fail("name a scene to render, as in 'nestray scene.txt'");
  }
  if (!job.is_course_command) {
    job.scene = names.front();
    names.erase(names.begin());
  }
  if (!names.empty() && !job.output && !job.is_course_command) {
    job.output = names.front();
    names.erase(names.begin());
  }
  if (!names.empty()) {
    fail(quote(names.front()) + " is one word too many; a render takes one scene and one picture");
  }
}

}  // namespace

int render_command(const Words& arguments, Console& console) {
  Job job;
  Manner manner;
  FlagParser parser(kUsage, kClosing);
  add_output_flags(parser, job);
  add_picture_flags(parser, job);
  add_scene_flags(parser, job);
  parser.group("The run");
  parser.add_switch("--watch", "render again whenever a file of the scene changes", manner.watches);
  parser.add_switch("--stats", "print counts, times and memory", manner.shows_stats);
  parser.add_switch("-q,--quiet", "show only warnings and errors", manner.is_quiet);
  add_guard_flags(parser);
  const std::optional<Words> names = parse_command(parser, arguments, console);
  if (!names) {
    return kDone;
  }
  take_file_names(*names, job);
  if (manner.watches && job.scene == "-") {
    fail("--watch needs a file; standard input cannot be read twice");
  }
  while (true) {
    Files files;
    const int status = render_once(job, manner, files, console);
    // With no file read yet, the fault is in the command, and no edit can mend it.
    if (!manner.watches || files.stamps().empty()) {
      return status;
    }
    console.message(manner.is_quiet ? "" : "watching for changes; Ctrl-C stops\n");
    wait_for_change(files);
  }
}

}  // namespace nr
