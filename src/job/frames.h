// Which frames a job asks for, and what their files are called. Frames count from 0.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "editions/scene.h"

namespace nr {

struct FrameList {
  std::vector<int> numbers;  ///< They rise. The list is empty for `all`.
};

/// Reads `0-99`, `0-99x2`, `3,7` or `all`. A Failure's sentence does not name the flag.
FrameList parse_frames(std::string_view text);

/// Says whether the scene stands still, or tells how long it moves.
bool has_known_length(const Scene& scene);

/// Returns the frames that start before the scene ends, when frame 0 is at `start` seconds. Fails
/// if the scene moves and does not say for how long.
std::vector<int> all_frames(const Scene& scene, double start, double fps);

/// Returns the length of the last run of `#` in the file's name.
std::size_t frame_digits(const std::filesystem::path& pattern);

/// Returns the path with the frame's number in place of its last run of `#`, if it has one.
std::filesystem::path frame_path(const std::filesystem::path& pattern, int frame);

}  // namespace nr
