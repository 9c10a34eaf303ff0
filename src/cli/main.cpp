#include <unistd.h>

#include <csignal>

#include "base/interrupt.h"
#include "cli/commands.h"

namespace {

void on_signal(int signal_number) {
  if (!nr::defer_interrupt(signal_number)) {
    _exit(128 + signal_number);  // 130 for Ctrl-C, as a shell would report it.
  }
}

}  // namespace

int main(int count, char** words) {
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
  if (std::signal(SIGHUP, on_signal) == SIG_IGN) {
    std::signal(SIGHUP, SIG_IGN);  // It was started with nohup.
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A file too large is then an error like a full disk.
  nr::Console console(stdout, stderr);
  return nr::run_command_line({words + 1, words + count}, console);
}
