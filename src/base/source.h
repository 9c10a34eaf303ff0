#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace nr {

/// A place in a file is what a message shows. It owns its text, so it may outlive the file.
struct Place {
  std::string file;
  int line = 0;        ///< Lines count from 1.
  int column = 0;      ///< Columns count characters, from 1.
  std::string before;  ///< The line up to the place, shortened if long.
  std::string marked;  ///< The text at the place.
  std::string after;   ///< The rest of the line, shortened if long.
};

/// Holds the text of one file, with `\n` line ends. Bytes that are not UTF-8 stay as they were.
class SourceFile {
 public:
  /// Returns the same text again, or an empty one if the file has changed.
  using Reread = std::function<std::string()>;

  SourceFile(std::filesystem::path path, std::string text, Reread reread = nullptr);

  const std::filesystem::path& path() const { return path_; }
  std::string_view text() const {
    if (is_released_.load(std::memory_order_acquire)) {
      restore_text();
    }
    return text_;
  }
  /// Frees a text that can be read again, which `text` then does. Nothing may be viewing it. If the
  /// file has changed by then, its lines come back blank, so that a message still names the right
  /// one.
  void release_text() const;

  /// Returns the line, counted from 1, that holds the byte at `offset`.
  int line_of(std::uint32_t offset) const;
  Place place_of(std::uint32_t offset, std::uint32_t length) const;

 private:
  void restore_text() const;

  std::filesystem::path path_;
  mutable std::string text_;
  std::size_t size_;
  Reread reread_;
  mutable std::atomic<bool> is_released_ = false;
  mutable std::mutex restoring_;
  // Lines are indexed on first use, so a file with no messages never pays for it.
  mutable std::once_flag indexed_;
  mutable std::vector<std::uint32_t> line_starts_;
};

/// A span is a run of bytes in a file, which must outlive it. With no file it means "nowhere".
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::string_view text() const {
    return file != nullptr ? file->text().substr(offset, length) : std::string_view();
  }
  int line() const { return file != nullptr ? file->line_of(offset) : 0; }
};

}  // namespace nr
