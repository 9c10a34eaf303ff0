#include "base/system/interrupt.h"

#include <atomic>
#include <csignal>

namespace nr {
namespace {

std::atomic<int> holders{0};
std::atomic<int> held_signal{0};

}  // namespace

Uninterrupted::Uninterrupted() {
  ++holders;
}

Uninterrupted::~Uninterrupted() {
  if (--holders == 0 && held_signal != 0) {
    std::raise(held_signal.exchange(0));
  }
}

bool is_interrupted() {
  return held_signal != 0;
}

bool defer_interrupt(int signal_number) {
  held_signal = signal_number;
  return holders > 0;
}

}  // namespace nr
