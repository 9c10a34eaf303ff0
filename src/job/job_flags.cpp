#include "job/job_flags.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

using Values = const FlagValues&;

void define_parameter(Values values, Inputs& inputs) {
  const std::string& text = values.text();
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    values.refuse("expected NAME=VALUE with no spaces, as in -D speed=2, not " + quote(text));
  }
  const std::string value = text.substr(equals + 1);
  const std::optional<Value> quoted = parse_literal(value);
  inputs.parameters[text.substr(0, equals)] =
      quoted && quoted->string() != nullptr ? *quoted : Value(value);
}

Shard shard_of(Values values) {
  constexpr int kMostShards = 100'000;
  const FlagValues parts = values.split_at('/');
  if (parts.words().size() != 2) {
    values.refuse("expected I/N, such as 2/8 for the second of eight, not " + quote(values.text()));
  }
  const int count = parts.whole(1, kMostShards, 1);
  return {parts.whole(1, count, 0) - 1, count};
}

DepthOutput depths_of(Values values) {
  if (values.number(0) == values.number(1)) {
    values.refuse("the near and far distances must differ");
  }
  return {values.text(2), values.number(0), values.number(1)};
}

ZoomedOutput zoomed_of(Values values) {
  return {values.text(0), values.whole(1, limits::kPictureSide, 1)};
}

FrameList frames_of(Values values) {
  try {
    return parse_frames(values.text());
  } catch (const Failure& failure) {
    values.refuse(failure.reason());
  }
}

void check_threefold(const Job& job) {
  constexpr int kThreefoldSamples = 9;
  if (job.is_threefold == true && job.samples.value_or(kThreefoldSamples) != kThreefoldSamples) {
    fail(fmt::format(
        "-jitter and -filter always take 9 samples, and not {0}; leave out the count, or write "
        "--sampling jittered --samples {0} and --filter gaussian in their place",
        *job.samples));
  }
}

/// Returns what follows the setting's flag in the help, with one word for each value.
std::string placeholder_of(const Setting& setting) {
  std::string text(setting.values);
  if (setting.form == Setting::Form::Choice || setting.form == Setting::Form::ChoiceAndNumber) {
    std::replace(text.begin(), text.end(), ' ', '|');
  }
  return setting.form == Setting::Form::ChoiceAndNumber ? text + "[:R]" : text;
}

}  // namespace

void add_setting_flag(FlagParser& parser, const Setting& setting, Job& job) {
  const auto read = [&setting, &job](Values values) {
    setting.read(setting.form == Setting::Form::ChoiceAndNumber ? values.split_at(':') : values,
                 job);
    check_threefold(job);
  };
  const std::string help(setting.help);
  const std::optional<std::string> usual = setting.text(default_settings());
  if (setting.form != Setting::Form::Switch) {
    parser.add(setting.flag(), placeholder_of(setting),
               usual ? fmt::format("{} (default {})", help, *usual) : help, read);
    return;
  }
  parser.add(setting.flag(), "", help, [read](Values values) { read(values.with({"on"})); });
  parser.add("--no-" + setting.flag().substr(2), "", usual == "on" ? "do not " + help : "",
             [read](Values values) { read(values.with({"off"})); });
}

void add_scene_flags(FlagParser& parser, Job& job) {
  parser.group("The scene");
  parser.add("-D", "NAME=VALUE",
             "set a Param to a number, a [list] or a string; may be given many times",
             [&](Values values) { define_parameter(values, job.inputs); });
  parser.add("--time", "T", "the value of 'time', in seconds (default 0)",
             [&](Values values) { job.inputs.time = values.number(); });
  parser.add("--edition", "NAME",
             "whose conventions to follow: native, or a course such as mit2004 or gloo",
             [&](Values values) { job.edition = values.text(); });
  add_setting_flag(parser, *find_setting("camera"), job);
  parser.add_switch("--strict", "fail on a warning", job.is_strict);
  parser.add_switch("--lenient", "guess at unknown words or skip them, with a warning",
                    job.is_lenient);
}

void add_picture_flags(FlagParser& parser, Job& job) {
  parser.group("The picture (these beat the scene's Settings; --no-NAME turns a switch off)");
  for (const Setting& setting : setting_table()) {
    if (setting.name != "camera") {
      add_setting_flag(parser, setting, job);
    }
  }
  parser.group("The run");
  parser.add("--threads", "N", "how many to use (default: one for each core)",
             [&](Values values) { job.threads = values.whole(0, limits::kThreads); });
  // Only the translation of a course's command line writes these two.
  parser.add("--five-tap", "", "", [&](Values) { job.filter = Filter{FilterKind::FiveTap}; });
  parser.add_once("--course-input", "FILE", "", [&](Values values) {
    job.scene = values.text();
    job.is_course_command = true;
  });
}

void add_diagram_flags(FlagParser& parser, Job& job) {
  parser.add_once("--depth", "NEAR FAR FILE",
                  "also a picture of distances, white at NEAR and black at FAR",
                  [&](Values values) { job.depths = depths_of(values); });
  parser.add_once("--normals", "FILE", "also a picture of normals",
                  [&](Values values) { job.normals = values.text(); });
}

void add_output_flags(FlagParser& parser, Job& job) {
  parser.group("Files to write");
  parser.add_once("-o,--output", "FILE",
                  "PNG, JPEG, TGA, BMP, HDR, EXR, PFM, MP4, WebM, GIF (default: SCENE.png)",
                  [&](Values values) { job.output = values.text(); });
  add_diagram_flags(parser, job);
  parser.add_once("--frames", "LIST",
                  "0-99, 0-99x2, 3,7 or all; #### in a file's name is the frame",
                  [&](Values values) { job.frames = frames_of(values); });
  parser.add_switch("--skip-existing", "leave out each frame that this very job has written",
                    job.skips_existing);
  parser.add_once("--shard", "I/N",
                  "only share I of N: of the frames, or of a still, into a .part file",
                  [&](Values values) { job.shard = shard_of(values); });
  parser.add_once("--sample-diagram", "FILE ZOOM", "",
                  [&](Values values) { job.sample_diagram = zoomed_of(values); });
  parser.add_once("--filter-diagram", "FILE ZOOM", "",
                  [&](Values values) { job.filter_diagram = zoomed_of(values); });
}

}  // namespace nr
