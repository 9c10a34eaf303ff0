#include "formats/mocap/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/diagnostic.h"
#include "base/limits.h"

namespace nr {

bool MocapWords::is_space_at(std::size_t offset) const {
  const char letter = glyph_at(file_->text(), offset).ascii;
  const bool is_blank = letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
  const bool is_punctuation = letter == ',' || letter == '(' || letter == ')';
  return is_blank || (syntax_ == MocapSyntax::Acclaim && is_punctuation);
}

bool MocapWords::ends_word(std::size_t offset) const {
  const char letter = file_->text()[offset];
  const bool starts_comment = letter == '#' && syntax_ == MocapSyntax::Acclaim;
  return letter == '\n' || starts_comment || stands_alone(letter) || is_space_at(offset);
}

bool MocapWords::stands_alone(char letter) const {
  return syntax_ == MocapSyntax::Biovision && (letter == '{' || letter == '}' || letter == ':');
}

Span MocapWords::nothing() const {
  return {file_, static_cast<std::uint32_t>(end_of_last_word_), 0};
}

Span MocapWords::take_up_to(std::size_t end) {
  const Span word{file_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end - at_)};
  at_ = end;
  end_of_last_word_ = end;
  return word;
}

void MocapWords::skip_line() {
  at_ = std::min(file_->text().find('\n', at_), file_->text().size());
}

Span MocapWords::next_on_line() {
  const std::string_view text = file_->text();
  while (is_space_at(at_)) {
    at_ += glyph_at(text, at_).size;
  }
  if (at_ < text.size() && text[at_] == '#') {
    skip_line();
  }
  if (at_ == text.size() || text[at_] == '\n') {
    return nothing();
  }
  if (stands_alone(text[at_])) {
    return take_up_to(at_ + 1);
  }
  std::size_t end = at_;
  while (end < text.size() && !ends_word(end)) {
    ++end;
  }
  return take_up_to(end);
}

Span MocapWords::next() {
  Span word = next_on_line();
  while (is_missing(word) && at_ < file_->text().size()) {
    ++at_;
    word = next_on_line();
  }
  return word;
}

bool MocapWords::take(std::string_view keyword) {
  const bool is_next = spells(peek(), keyword);
  if (is_next) {
    next();
  }
  return is_next;
}

Span MocapWords::phrase() {
  const Span first = peek_on_line();
  if (is_missing(first) || spells(first, "{")) {
    return nothing();
  }
  while (!is_missing(peek_on_line()) && !spells(peek_on_line(), "{")) {
    next_on_line();
  }
  at_ = first.offset;
  return take_up_to(end_of_last_word_);
}

std::optional<double> mocap_number(const Span& word) {
  constexpr double kLargest = 1e100;
  const std::optional<double> number = parse_number(word.text());
  return number && std::abs(*number) <= kLargest ? number : std::nullopt;
}

void refuse_mocap_number(const Span& word, std::string_view what) {
  if (is_missing(word)) {
    fail(word, fmt::format("{} lacks a number here; add it, or copy the file again if it is cut "
                           "short",
                           what));
  }
  if (parse_number(word.text())) {
    fail(word, fmt::format("{} is too large for {}; correct it", quote(word.text()), what));
  }
  fail(word,
       fmt::format("{} needs a finite number, such as -1.5, and not {}", what, quote(word.text())));
}

double required_mocap_number(const Span& word, std::string_view what) {
  const std::optional<double> number = mocap_number(word);
  if (!number) {
    refuse_mocap_number(word, what);
  }
  return *number;
}

std::string bone_called(std::string_view name) {
  return "bone " + quote(name);
}

void check_clip_size(const Span& place, double frames, std::size_t bones) {
  const auto bone_count = static_cast<double>(bones);
  if (exceeds(frames * bone_count, Limit::ClipPoses)) {
    fail(place, fmt::format("{} of {} are too many, as their product is past {}; split the "
                            "clip",
                            counted(frames, "frame"), counted(bone_count, "bone"),
                            limit_text(Limit::ClipPoses)));
  }
}

}  // namespace nr
