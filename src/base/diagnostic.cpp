#include "base/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

struct Style {
  std::string_view label;
  std::string_view colour;
};

constexpr Style kError{"error", "\033[1;31m"};
constexpr Style kWarning{"warning", "\033[1;35m"};
constexpr Style kNote{"note", "\033[1;36m"};

std::string painted(std::string_view text, std::string_view colour, bool coloured) {
  return coloured ? fmt::format("{}{}\033[0m", colour, text) : std::string(text);
}

std::string headline(const Remark& remark, const Style& style, bool coloured) {
  std::string where = "nestray:";
  if (remark.place) {
    const Place& place = *remark.place;
    where = fmt::format("{}:{}:{}:", printable(place.file), place.line, place.column);
  }
  return fmt::format("{} {} {}\n", painted(where, "\033[1m", coloured),
                     painted(fmt::format("{}:", style.label), style.colour, coloured),
                     printable(remark.text));
}

/// Returns blanks as wide as `text`. Tabs stay tabs, so the caret lines up at any tab width.
std::string blanks_under(std::string_view text) {
  std::string blanks;
  for (const char byte : text) {
    if (!continues_character(byte)) {
      blanks += byte == '\t' ? '\t' : ' ';
    }
  }
  return blanks;
}

std::string excerpt(const Place& place, const Style& style, bool coloured) {
  const std::string before = printable(place.before);
  const std::string marked = printable(place.marked);
  const std::string number = fmt::format("{:>5}", place.line);
  const std::size_t width = std::max<std::size_t>(character_count(marked), 1);
  return fmt::format("{} | {}{}{}\n{} | {}{}\n", number, before, marked, printable(place.after),
                     blanks_under(number), blanks_under(before),
                     painted(fmt::format("{:~<{}}", "^", width), style.colour, coloured));
}

}  // namespace

Remark remark_at(const Span& span, std::string text) {
  constexpr std::string_view kNotUtf8 =
      " (some bytes here are not UTF-8; save files, and name them, in UTF-8)";
  if (!(is_utf8(text) && is_utf8(span.text())) && text.find(kNotUtf8) == std::string::npos) {
    text += kNotUtf8;
  }
  if (span.file == nullptr) {
    return {std::nullopt, std::move(text)};
  }
  return {span.file->place_of(span.offset, span.length), std::move(text)};
}

std::string format_diagnostic(const Diagnostic& diagnostic, bool coloured) {
  const Style& style = diagnostic.severity == Severity::Error ? kError : kWarning;
  std::string text = headline(diagnostic.remark, style, coloured);
  if (diagnostic.remark.place) {
    text += excerpt(*diagnostic.remark.place, style, coloured);
  }
  for (const Remark& note : diagnostic.notes) {
    text += headline(note, kNote, coloured);
  }
  return text;
}

Failure::Failure(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
  for (const Diagnostic& diagnostic : diagnostics_) {
    text_ += format_diagnostic(diagnostic);
  }
}

const std::string& Failure::reason() const {
  for (const Diagnostic& diagnostic : diagnostics_) {
    if (diagnostic.severity == Severity::Error) {
      return diagnostic.remark.text;
    }
  }
  return text_;
}

void fail(std::string message) {
  fail(Span{}, std::move(message));
}

void fail(const Span& span, std::string message) {
  throw Failure({Diagnostic{Severity::Error, remark_at(span, std::move(message)), {}}});
}

void Diagnostics::add(Diagnostic diagnostic) {
  const auto says_the_same = [&](const Diagnostic& earlier) {
    return !earlier.remark.place && earlier.remark.text == diagnostic.remark.text;
  };
  if (diagnostic.severity == Severity::Warning && !diagnostic.remark.place &&
      std::any_of(all_.begin(), all_.end(), says_the_same)) {
    return;
  }
  if (!context_.empty()) {
    diagnostic.notes.push_back({std::nullopt, context_});
  }
  if (diagnostic.severity == Severity::Warning) {
    ++warnings_;
    if (warnings_ == limits::kReportedWarnings + 1) {
      diagnostic = {Severity::Warning, {std::nullopt, "further warnings are not shown"}, {}};
    }
    if (warnings_ <= limits::kReportedWarnings + 1) {
      all_.push_back(std::move(diagnostic));
    }
    return;
  }
  if (++errors_ > limits::kReportedErrors) {
    all_.push_back({Severity::Error, {std::nullopt, "too many errors; stopping here"}, {}});
    throw Failure(all_);
  }
  all_.push_back(std::move(diagnostic));
}

void Diagnostics::error(const Span& span, std::string message, std::vector<Remark> notes) {
  report(Severity::Error, span, std::move(message), std::move(notes));
}

void Diagnostics::warning(const Span& span, std::string message, std::vector<Remark> notes) {
  report(Severity::Warning, span, std::move(message), std::move(notes));
}

bool Diagnostics::wants(Severity severity, const Span& span) const {
  if (severity == Severity::Warning && warnings_ > limits::kReportedWarnings) {
    return false;
  }
  return span.file == nullptr || !seen_.contains({severity, span.file, span.offset});
}

void Diagnostics::report(Severity severity, const Span& span, std::string message,
                         std::vector<Remark> notes) {
  if (wants(severity, span)) {
    seen_.emplace(severity, span.file, span.offset);
    add({severity, remark_at(span, std::move(message)), std::move(notes)});
  }
}

void Diagnostics::throw_if_errors() const {
  if (has_errors()) {
    throw Failure(all_);
  }
}

std::vector<Diagnostic> everything_found(const Diagnostics& collected, const Failure& failure) {
  std::vector<Diagnostic> all = collected.all();
  const std::vector<Diagnostic>& thrown = failure.diagnostics();
  const auto is_same = [](const Diagnostic& a, const Diagnostic& b) {
    return format_diagnostic(a) == format_diagnostic(b);
  };
  const auto first_new =
      std::mismatch(all.begin(), all.end(), thrown.begin(), thrown.end(), is_same).second;
  all.insert(all.end(), first_new, thrown.end());
  return all;
}

}  // namespace nr
