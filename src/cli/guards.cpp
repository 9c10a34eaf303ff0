#include "cli/guards.h"

#include <fmt/format.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <csignal>

#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/system/interrupt.h"
#include "base/text.h"
#include "cli/commands.h"

namespace nr {
namespace {

std::atomic<int> first_signal{0};

void set_alarm(double seconds) {
  const auto microseconds = static_cast<std::int64_t>(std::ceil(std::min(seconds, 1e8) * 1e6));
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

/// While there is a temporary file to remove, the first signal waits for that, or for a second.
void on_signal(int signal_number) {
  int first = 0;
  if (first_signal.compare_exchange_strong(first, signal_number)) {
    first = signal_number;
    if (defer_interrupt(signal_number)) {
      alarm(1);
      return;
    }
  }
  if (first != SIGALRM) {
    _exit(128 + first);  // 130 for Ctrl-C, as a shell would report it.
  }
  constexpr std::string_view kMessage =
      "\nnestray: error: the job was stopped at its --time-limit\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(kFailed);
}

void start_clock(const FlagValues& values) {
  if (values.number() <= 0) {
    values.refuse("expected seconds above 0, not " + quote(values.text()));
  }
  set_alarm(values.number());
}

void change_limit(std::size_t index, const FlagValues& values) {
  const double value = values.number();
  const auto most = static_cast<double>(kLimitRows[index].most);
  if (value < 1 || value > most || value != std::floor(value)) {
    values.refuse(fmt::format("expected a whole number from 1 to {}, not {}", grouped(most),
                              quote(values.text())));
  }
  set_limit(static_cast<Limit>(index), static_cast<std::int64_t>(value));
}

}  // namespace

void handle_signals() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGALRM}) {
    std::signal(signal_number, on_signal);
  }
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // It was started with nohup.
  }
  // These become errors of the write, like a full disk. Unlike SIG_IGN, a handler is not passed on.
  for (const int signal_number : {SIGXFSZ, SIGPIPE}) {
    std::signal(signal_number, [](int /*number*/) {});
  }
}

void add_guard_flags(FlagParser& parser) {
  parser.group("Unattended use");
  constexpr bool kEarly = true;  // The other flags are checked against these limits.
  parser.add("--time-limit", "S", "stop after S seconds, with status 2", start_clock, kEarly);
  parser.add(
      "--root", "DIR", "read no file outside this folder",
      [](const FlagValues& values) { set_root_folder(values.text()); }, kEarly);
  parser.add(
      "--max-NAME", "N", "change a limit; the message of each names its flag",
      [](const FlagValues& values) { values.refuse("write a limit's name in place of NAME"); });
  for (std::size_t i = 0; i < kLimitRows.size(); ++i) {
    parser.add(
        fmt::format("--max-{}", kLimitRows[i].name), "N", "",
        [i](const FlagValues& values) { change_limit(i, values); }, kEarly);
  }
}

}  // namespace nr
