#include "job/movie.h"

#include <fmt/format.h>

#include "base/diagnostic.h"
#include "base/text.h"
#include "math/vector.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

using Command = std::vector<std::string>;

enum class MovieFormat { Mp4, Webm, Gif };

std::optional<MovieFormat> movie_format_of(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".mp4") {
    return MovieFormat::Mp4;
  }
  if (ending == ".webm") {
    return MovieFormat::Webm;
  }
  return ending == ".gif" ? std::optional(MovieFormat::Gif) : std::nullopt;
}

/// `options` are our own words. The prefix keeps ffmpeg from taking a name for a flag or a URL.
void append(Command& command, std::string_view options, const fs::path& file = {}) {
  for (const std::string_view word : words_of(options)) {
    command.emplace_back(word);
  }
  if (!file.empty()) {
    command.push_back("file:" + fs::absolute(file).string());
  }
}

Command ffmpeg_command() {
  return {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
}

/// With these, the same frames give the same bytes, however many cores there are.
constexpr std::string_view kRepeatable = "-threads 4 -fflags +bitexact -flags +bitexact";

/// Players want colour at half resolution, which needs even sides; an odd one repeats its edge.
std::string video_options(const Picture& frame) {
  const int right = frame.width() % 2;
  const int bottom = frame.height() % 2;
  const std::string padding =
      right + bottom == 0
          ? ""
          : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", right,
                        bottom);
  return fmt::format(
      "-vf {}scale=out_color_matrix=bt709:flags=accurate_rnd+bitexact -pix_fmt {} "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv {}",
      padding, frame.format().has_alpha ? "yuva420p" : "yuv420p", kRepeatable);
}

// A GIF's palette is known only after the last frame, so the frames wait on disk and not in memory.
constexpr std::string_view kWaitingFrames = "frames.nut";
constexpr std::string_view kPalette = "palette.png";

}  // namespace

bool is_movie(const fs::path& path) {
  return movie_format_of(path).has_value();
}

void check_movie(const fs::path& path, bool has_alpha) {
  if (has_alpha && movie_format_of(path) == MovieFormat::Mp4) {
    fail(quote(path.string()) + " cannot hold --alpha; write a .webm or a .gif");
  }
  if (!is_on_path("ffmpeg")) {
    fail(fmt::format(
        "a film such as {} needs ffmpeg, which is not on the PATH; install it with "
        "'sudo apt install ffmpeg' or 'brew install ffmpeg', or write pictures with -o {}_####.png",
        quote(path.string()), path.stem().string()));
  }
}

MovieWriter::MovieWriter(fs::path path, double fps)
    : path_(std::move(path)), fps_(fps), file_(path_, "") {}

void MovieWriter::start(const Picture& frame) {
  width_ = frame.width();
  height_ = frame.height();
  Command command = ffmpeg_command();
  append(command, fmt::format("-f rawvideo -pix_fmt {} -video_size {}x{} -framerate {} -i pipe:0",
                              frame.format().has_alpha ? "rgba" : "rgb24", width_, height_, fps_));
  if (movie_format_of(path_) == MovieFormat::Gif) {
    const fs::path& folder = scratch_.emplace().path();
    append(command, "-c:v ffv1 -f nut", folder / kWaitingFrames);
    append(command, "-vf palettegen -update 1", folder / kPalette);
  } else {
    append(command, video_options(frame));
    append(command,
           movie_format_of(path_) == MovieFormat::Mp4 ? "-crf 18 -movflags +faststart -f mp4"
                                                      : "-crf 24 -b:v 0 -cpu-used 4 -f webm",
           file_.temporary());
  }
  ffmpeg_.emplace(command);
}

void MovieWriter::add(const Picture& frame) {
  if (!ffmpeg_) {
    start(frame);
  }
  if (frame.width() != width_ || frame.height() != height_) {
    fail(
        fmt::format("the frames of a film have one size, but this one is {} x {} and the first "
                    "was {} x {}; set one with --size",
                    frame.width(), frame.height(), width_, height_));
  }
  if (!ffmpeg_->feed(frame.bytes())) {
    ProcessResult result = ffmpeg_->finish();
    result.fault = result.fault.empty() ? "stopped early" : result.fault;
    check(result);
  }
}

void MovieWriter::finish() {
  check(ffmpeg_->finish());
  if (scratch_) {
    Command command = ffmpeg_command();
    append(command, "-i", scratch_->path() / kWaitingFrames);
    append(command, "-i", scratch_->path() / kPalette);
    // An ordered dither stays put where nothing moves, so it neither crawls nor swells the file.
    append(command, "-lavfi paletteuse=dither=bayer:bayer_scale=4 -f gif", file_.temporary());
    check(run_process(command, ".", kInfinity));
  }
  file_.commit();
}

void MovieWriter::check(const ProcessResult& result) const {
  if (result.fault.empty()) {
    return;
  }
  Diagnostic error{Severity::Error,
                   {std::nullopt,
                    fmt::format("cannot write {}: ffmpeg {}", quote(path_.string()), result.fault)},
                   {}};
  for (std::string_view rest = trimmed(result.output); !rest.empty();) {
    const std::size_t end = std::min(rest.find('\n'), rest.size());
    error.notes.push_back({std::nullopt, "it said: " + std::string(rest.substr(0, end))});
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  throw Failure({std::move(error)});
}

}  // namespace nr
