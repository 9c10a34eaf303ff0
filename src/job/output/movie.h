// Encodes frames as a movie, through ffmpeg.
#pragma once

#include <filesystem>
#include <optional>

#include "base/files/memory_file.h"
#include "base/files/write.h"
#include "base/system/process.h"
#include "image/picture.h"

namespace nr {

/// Whether the name ends in .mp4, .webm or .gif.
bool is_movie(const std::filesystem::path& path);

/// Fails now, before any long work, if ffmpeg is missing or the format cannot hold the pictures.
void check_movie(const std::filesystem::path& path, bool has_alpha);

/// On a full disk ffmpeg exits with 0 and leaves a movie cut short. So it writes only to memory,
/// and every byte reaches the disk through us.
class MovieWriter {
 public:
  MovieWriter(std::filesystem::path path, double fps);

  void add(const Picture& frame);
  /// Ends the movie, and returns where in memory it is.
  std::filesystem::path encode();
  /// Writes the encoded movie under its name.
  void commit();

 private:
  void start_video(const Picture& frame);
  void add_to_gif(const Picture& frame);
  void encode_gif();
  void check(const ProcessResult& result) const;

  std::filesystem::path path_;
  double fps_;
  int width_ = 0;
  int height_ = 0;
  int frames_ = 0;
  int gif_frames_ = 0;
  PendingFile file_;
  MemoryFile movie_;
  std::optional<TemporaryFolder> scratch_;  ///< A GIF's frames wait here.
  std::optional<FedProcess> ffmpeg_;        ///< Any other format's frames are fed to it.
};

}  // namespace nr
