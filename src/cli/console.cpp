#include "cli/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <system_error>

#include "base/system/environment.h"

namespace nr {
namespace {

constexpr double kSecondsBetweenBars = 0.2;
constexpr double kSecondsBetweenLines = 2;
constexpr std::size_t kBarWidth = 30;

std::string duration_text(double seconds) {
  const auto whole = static_cast<long>(std::ceil(seconds));
  return whole < 100 ? fmt::format("{} s", whole)
                     : fmt::format("{} min {} s", whole / 60, whole % 60);
}

bool write_all(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

}  // namespace

Console::Console(std::FILE* results, std::FILE* messages)
    : results_(results),
      messages_(messages),
      is_terminal_(isatty(fileno(messages)) != 0 && environment_variable("TERM") != "dumb"),
      is_coloured_(is_terminal_ && !environment_variable("NO_COLOR")) {}

void Console::result(std::string_view text) {
  erase_bar();
  if (!write_all(results_, text)) {
    fail("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void Console::message(std::string_view text) {
  erase_bar();
  write_all(messages_, text);
}

void Console::show(const Diagnostic& diagnostic) {
  message(format_diagnostic(diagnostic, is_coloured_));
}

void Console::start_progress() {
  stopwatch_ = {};
  shown_at_ = 0;
}

void Console::progress(double share) {
  const double now = stopwatch_.seconds();
  // Lines thin out as a job goes on, so that an hour's log stays short.
  const double pause =
      is_terminal_ ? kSecondsBetweenBars : std::max(kSecondsBetweenLines, shown_at_ / 4);
  if (share >= 1) {
    return erase_bar();
  }
  if (now - shown_at_ < pause) {
    return;
  }
  shown_at_ = now;
  const std::string status = fmt::format("{:3}%, {} left", static_cast<int>(100 * share),
                                         duration_text(now * (1 - share) / share));
  if (!is_terminal_) {
    return message("rendering: " + status + "\n");
  }
  const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
  write_all(messages_, fmt::format("\r[{:.<{}}] {:<28}", filled, kBarWidth, status));
  has_bar_ = true;
}

void Console::erase_bar() {
  if (has_bar_) {
    write_all(messages_, fmt::format("\r{:{}}\r", "", kBarWidth + 32));
  }
  has_bar_ = false;
}

void MessageLog::show_new() {
  for (; shown_ < diagnostics_.all().size(); ++shown_) {
    console_.show(diagnostics_.all()[shown_]);
  }
}

void MessageLog::show(const Failure& failure) {
  const std::vector<Diagnostic> all = everything_found(diagnostics_, failure);
  for (; shown_ < all.size(); ++shown_) {
    console_.show(all[shown_]);
  }
}

}  // namespace nr
