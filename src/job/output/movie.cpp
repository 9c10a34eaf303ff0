#include "job/output/movie.h"

#include <fmt/format.h>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/text.h"
#include "image/codecs/encode.h"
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

/// With these options, the same frames give the same bytes, however many cores there are.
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
  // Older ffmpegs take the primaries and the transfer from the flags, and newer ones from the
  // frames.
  return fmt::format(
      "-vf {}scale=out_color_matrix=bt709:flags=accurate_rnd+bitexact,"
      "setparams=color_primaries=bt709:color_trc=iec61966-2-1 -pix_fmt {} "
      "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv {}",
      padding, frame.format().has_alpha ? "yuva420p" : "yuv420p", kRepeatable);
}

// A GIF's palette is known only after the last frame, so the frames wait on disk and not in memory.
constexpr std::string_view kWaitingFrames = "frames";

/// Browsers show a frame of less than two hundredths of a second for a whole tenth.
constexpr double kFastestGif = 50;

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

void MovieWriter::start_video(const Picture& frame) {
  Command command = ffmpeg_command();
  append(command, fmt::format("-f rawvideo -pix_fmt {} -video_size {}x{} -framerate {} -i pipe:0",
                              frame.format().has_alpha ? "rgba" : "rgb24", width_, height_, fps_));
  append(command, video_options(frame));
  append(command,
         movie_format_of(path_) == MovieFormat::Mp4 ? "-crf 18 -movflags +faststart -f mp4"
                                                    : "-crf 24 -b:v 0 -cpu-used 4 -f webm",
         movie_.path());
  ffmpeg_.emplace(command);
}

void MovieWriter::add(const Picture& frame) {
  if (++frames_ == 1) {
    width_ = frame.width();
    height_ = frame.height();
    if (movie_format_of(path_) == MovieFormat::Gif) {
      scratch_.emplace();
    } else {
      start_video(frame);
    }
  }
  if (frame.width() != width_ || frame.height() != height_) {
    fail(
        fmt::format("the frames of a film have one size, but this one is {} x {} and the first "
                    "was {} x {}; set one with --size",
                    frame.width(), frame.height(), width_, height_));
  }
  if (scratch_) {
    add_to_gif(frame);
  } else if (!ffmpeg_->feed(frame.bytes())) {
    ProcessResult result = ffmpeg_->finish();
    result.fault = result.fault.empty() ? "stopped early" : result.fault;
    check(result);
  }
}

/// A frame is left out unless one of the GIF's own starts while it lasts.
void MovieWriter::add_to_gif(const Picture& frame) {
  if (gif_frames_ * fps_ < frames_ * std::min(fps_, kFastestGif)) {
    append_to_file(scratch_->path() / kWaitingFrames, encode_picture(frame, FileFormat::Png));
    ++gif_frames_;
  }
}

void MovieWriter::encode_gif() {
  Command reading = ffmpeg_command();
  append(reading, fmt::format("-f png_pipe -framerate {} -i", std::min(fps_, kFastestGif)),
         scratch_->path() / kWaitingFrames);
  const MemoryFile palette;
  Command command = reading;
  append(command, "-vf palettegen -c:v png -f image2pipe", palette.path());
  check(run_process(command, ".", kInfinity));
  command = reading;
  append(command, "-f png_pipe -i", palette.path());
  // An ordered dither stays put where nothing moves, so it neither crawls nor swells the file.
  append(command, "-lavfi paletteuse=dither=bayer:bayer_scale=4 -f gif", movie_.path());
  check(run_process(command, ".", kInfinity));
  scratch_.reset();
}

fs::path MovieWriter::encode() {
  if (scratch_) {
    encode_gif();
  } else {
    check(ffmpeg_->finish());
  }
  if (fs::is_empty(movie_.path())) {
    check({"made no film", ""});
  }
  return movie_.path();
}

void MovieWriter::commit() {
  read_blocks(movie_.path(), [&](std::string_view block) { file_.append(block); });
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
