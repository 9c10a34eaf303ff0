#include "base/source.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace nr {
namespace {

/// A generated scene may be one enormous line; a message shows this many bytes on each side.
constexpr std::size_t kExcerptBytes = 100;

std::string last_part(std::string_view text) {
  if (text.size() <= kExcerptBytes) {
    return std::string(text);
  }
  std::size_t start = text.size() - kExcerptBytes;
  while (start < text.size() && continues_character(text[start])) {
    ++start;
  }
  return "..." + std::string(text.substr(start));
}

}  // namespace

SourceFile::SourceFile(std::filesystem::path path, std::string text, Reread reread)
    : path_(std::move(path)),
      text_(std::move(text)),
      size_(text_.size()),
      reread_(std::move(reread)) {}

void SourceFile::release_text() const {
  if (reread_) {
    line_of(0);  // This indexes the lines while they are there.
    std::string().swap(text_);
    is_released_ = true;
  }
}

void SourceFile::restore_text() const {
  const std::scoped_lock lock(restoring_);
  if (is_released_) {
    text_ = reread_();
    if (text_.size() != size_) {
      text_.assign(size_, ' ');
      for (std::size_t line = 1; line < line_starts_.size(); ++line) {
        text_[line_starts_[line] - 1] = '\n';
      }
    }
    is_released_ = false;
  }
}

int SourceFile::line_of(std::uint32_t offset) const {
  std::call_once(indexed_, [this] {
    line_starts_.push_back(0);
    for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
      line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
  });
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<int>(next - line_starts_.begin());
}

Place SourceFile::place_of(std::uint32_t offset, std::uint32_t length) const {
  const int line = line_of(offset);
  const std::uint32_t start = line_starts_[static_cast<std::size_t>(line - 1)];
  const std::string_view before = text().substr(start, offset - start);
  std::string_view rest = text().substr(offset);
  rest = rest.substr(0, rest.find('\n'));
  const std::string_view marked = rest.substr(0, length);
  return {path_.string(),
          line,
          static_cast<int>(character_count(before)) + 1,
          last_part(before),
          shortened(marked, kExcerptBytes),
          shortened(rest.substr(marked.size()), kExcerptBytes)};
}

}  // namespace nr
