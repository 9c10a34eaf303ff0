#include "job/job_flags.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

using Values = const FlagValues&;

void define_parameter(Values values, Inputs& inputs) {
  const std::string& text = values.text();
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) {
    values.refuse("expected NAME=VALUE with no spaces, as in -D speed=2, not " + quote(text));
  }
  inputs.parameters[text.substr(0, equals)] = values.with({text.substr(equals + 1)}).number();
}

int limited_whole(Values values, int lowest, Limit limit) {
  if (exceeds(parse_number(values.text()).value_or(0), limit)) {
    values.refuse(values.text() + " is past " + limit_text(limit));
  }
  return values.whole(lowest, int_limit(limit));
}

Shard shard_of(Values values) {
  constexpr int kMostShards = 100'000;
  const std::size_t slash = values.text().find('/');
  if (slash == std::string::npos) {
    values.refuse("expected I/N, such as 2/8 for the second of eight, not " + quote(values.text()));
  }
  const FlagValues parts =
      values.with({values.text().substr(0, slash), values.text().substr(slash + 1)});
  const int count = parts.whole(1, kMostShards, 1);
  return {parts.whole(1, count, 0) - 1, count};
}

Filter filter_of(Values values) {
  // Each has about the same blur as the others.
  constexpr std::array<double, 3> kUsualRadii{0.5, 1, 0.5};
  const std::string& text = values.text();
  const std::size_t colon = text.find(':');
  const std::size_t kind = values.with({text.substr(0, colon)}).choice({"box", "tent", "gaussian"});
  const double radius = colon == std::string::npos ? kUsualRadii[kind]
                                                   : values.with({text.substr(colon + 1)}).number();
  if (radius < 1e-6 || radius > limits::kFilterRadius) {
    values.refuse(
        fmt::format("the radius is in pixels, more than 0 and at most {}", limits::kFilterRadius));
  }
  return {static_cast<FilterKind>(kind), radius};
}

Region region_of(Values values) {
  constexpr int kMost = limits::kPictureSide;
  return {values.whole(0, kMost, 0), values.whole(0, kMost, 1), values.whole(1, kMost, 2),
          values.whole(1, kMost, 3)};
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

double fps_of(Values values) {
  const std::string_view text = values.text();
  const std::size_t slash = text.find('/');
  const double frames = parse_number(text.substr(0, slash)).value_or(0);
  const double seconds =
      slash == std::string_view::npos ? 1 : parse_number(text.substr(slash + 1)).value_or(0);
  if (frames <= 0 || seconds <= 0 || !std::isnormal(frames / seconds)) {
    values.refuse("expected a number above 0, or a ratio such as 30000/1001, not " + quote(text));
  }
  return frames / seconds;
}

void check_threefold(const Job& job) {
  constexpr int kThreefoldSamples = 9;
  if (job.is_threefold && job.samples.value_or(kThreefoldSamples) != kThreefoldSamples) {
    fail(fmt::format(
        "-jitter and -filter always take 9 samples, and not {0}; leave out the count, or write "
        "--sampling jittered --samples {0} and --filter gaussian in their place",
        *job.samples));
  }
}

void add_sampling_flags(FlagParser& parser, Job& job) {
  parser.add("--samples", "N", "rays in each pixel (default 9)", [&](Values values) {
    job.samples = limited_whole(values, 1, Limit::Samples);
    check_threefold(job);
  });
  parser.add("--sampling", "PATTERN", "grid (default), jittered or random", [&](Values values) {
    job.pattern = static_cast<SamplePattern>(values.choice({"grid", "jittered", "random"}));
    job.has_uniform_samples = false;
  });
  parser.add("--seed", "N", "another set of jittered or random samples", [&](Values values) {
    job.seed = static_cast<std::uint64_t>(values.whole(0, INT32_MAX));
  });
  parser.add("--filter", "KIND[:RADIUS]",
             "box (default), tent or gaussian; the radius is in pixels",
             [&](Values values) { job.filter = filter_of(values); });
}

void add_shading_flags(FlagParser& parser, Job& job) {
  parser.add("--bounces", "N", "levels of mirror and glass rays (default: all that show)",
             [&](Values values) { job.bounces = limited_whole(values, 0, Limit::Bounces); });
  parser.add("--no-shadows", "", "let every light reach every surface",
             [&](Values) { job.shadows = false; });
  parser.add("--shadows", "", "cast shadows, whatever the scene says",
             [&](Values) { job.shadows = true; });
  parser.add("--transparent-shadows", "", "tint light by its distance in glass, as the courses do",
             [&](Values) {
               job.shadows = true;
               job.transparent_shadows = true;
             });
}

}  // namespace

Lookout lookout_of(Values values) {
  const auto three = [&](std::size_t first) {
    return Vector{values.number(first), values.number(first + 1), values.number(first + 2)};
  };
  return {as_point(three(0)), as_point(three(3)), three(6), values.number(9)};
}

Words view_words(const Lookout& lookout) {
  Words words;
  for (const Vector v : {as_vector(lookout.center), as_vector(lookout.target), lookout.up}) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      words.push_back(fmt::format("{}", v[axis]));
    }
  }
  words.push_back(fmt::format("{}", lookout.width));
  return words;
}

void add_scene_flags(FlagParser& parser, Job& job) {
  parser.group("The scene");
  parser.add("-D", "NAME=VALUE", "set a Param; may be given many times",
             [&](Values values) { define_parameter(values, job.inputs); });
  parser.add("--time", "T", "the value of 'time', in seconds (default 0)",
             [&](Values values) { job.inputs.time = values.number(); });
  parser.add("--edition", "NAME",
             "whose conventions to follow: native, or a course such as mit2004 or gloo",
             [&](Values values) { job.edition = values.text(); });
  parser.add("--camera", "NAME", "look through this camera (default: the last)",
             [&](Values values) { job.camera = values.text(); });
  parser.add_switch("--strict", "fail on a warning", job.is_strict);
  parser.add_switch("--lenient", "skip unknown fields and blocks, with a warning", job.is_lenient);
}

void add_picture_flags(FlagParser& parser, Job& job) {
  parser.group("The picture");
  parser.add("--size", "W H", "in pixels, also as WxH (default 800 800)", [&](Values values) {
    job.size = {values.whole(1, limits::kPictureSide, 0), values.whole(1, limits::kPictureSide, 1)};
  });
  parser.add("--region", "X Y W H", "only this rectangle, from the top left",
             [&](Values values) { job.region = region_of(values); });
  parser.add("--view", "X Y Z TX TY TZ UX UY UZ A",
             "look from here at T, with U up, and this angle or size",
             [&](Values values) { job.lookout = lookout_of(values); });
  add_sampling_flags(parser, job);
  add_shading_flags(parser, job);
  parser.add_switch("--alpha", "make the background transparent", job.has_alpha);
  parser.add_switch("--axes", "draw each named node's frame: x red, y green, z blue",
                    job.draws_axes);
  parser.add("--threads", "N", "how many to use (default: one for each core)",
             [&](Values values) { job.threads = values.whole(0, limits::kThreads); });

  parser.group("");  // What the courses' flags become.
  parser.add_switch("--shade-back", "", job.lights_back_faces);
  parser.add_switch("--specular-fix", "", job.fades_highlights);
  parser.add_switch("--gradient", "", job.draws_gradient);
  parser.add("--threefold", "", "", [&](Values) {
    job.is_threefold = true;
    check_threefold(job);
  });
  parser.add("--five-tap", "", "", [&](Values) {
    job.is_threefold = true;
    job.filter.kind = FilterKind::FiveTap;
    check_threefold(job);
  });
  parser.add("--uniform", "", "", [&](Values) {
    job.pattern = SamplePattern::Grid;
    job.has_uniform_samples = true;
  });
  parser.add("--weight", "W", "", [&](Values values) { job.least_weight = values.number(); });
  parser.add_once("--course-input", "FILE", "", [&](Values values) {
    job.scene = values.text();
    job.is_course_command = true;
  });
}

void add_output_flags(FlagParser& parser, Job& job) {
  parser.group("Files to write");
  parser.add_once("-o,--output", "FILE",
                  "PNG, JPEG, TGA, BMP, HDR, MP4, WebM or GIF (default: SCENE.png here)",
                  [&](Values values) { job.output = values.text(); });
  parser.add_once("--depth", "NEAR FAR FILE",
                  "also a picture of distances, white at NEAR and black at FAR",
                  [&](Values values) { job.depths = depths_of(values); });
  parser.add_once("--normals", "FILE", "also a picture of normals",
                  [&](Values values) { job.normals = values.text(); });
  parser.add_once("--frames", "LIST",
                  "0-99, 0-99x2, 3,7 or all; #### in a file's name is the frame",
                  [&](Values values) { job.frames = frames_of(values); });
  parser.add("--fps", "N", "frames in a second, such as 25 or 30000/1001 (default 24)",
             [&](Values values) { job.fps = fps_of(values); });
  parser.add_switch("--skip-existing", "leave out each frame that this very job has written",
                    job.skips_existing);
  parser.add_once("--shard", "I/N",
                  "only share I of N: of the frames, or of a still, into a .part file",
                  [&](Values values) { job.shard = shard_of(values); });

  parser.group("");
  parser.add_once("--sample-diagram", "FILE ZOOM", "",
                  [&](Values values) { job.sample_diagram = zoomed_of(values); });
  parser.add_once("--filter-diagram", "FILE ZOOM", "",
                  [&](Values values) { job.filter_diagram = zoomed_of(values); });
}

}  // namespace nr
