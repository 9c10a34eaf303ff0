// Frames to a film, through ffmpeg.
#pragma once

#include <filesystem>
#include <optional>

#include "base/process.h"
#include "base/write_file.h"
#include "image/picture.h"

namespace nr {

/// Whether the name ends in .mp4, .webm or .gif.
bool is_movie(const std::filesystem::path& path);

/// Fails now, before any long work, if ffmpeg is missing or the format cannot hold the pictures.
void check_movie(const std::filesystem::path& path, bool has_alpha);

/// Holds one frame at a time. The film takes its real name only on `finish`.
class MovieWriter {
 public:
  MovieWriter(std::filesystem::path path, double fps);

  void add(const Picture& frame);
  void finish();

 private:
  void start(const Picture& frame);
  void check(const ProcessResult& result) const;

  std::filesystem::path path_;
  double fps_;
  int width_ = 0;
  int height_ = 0;
  PendingFile file_;
  std::optional<TemporaryFolder> scratch_;
  std::optional<FedProcess> ffmpeg_;
};

}  // namespace nr
