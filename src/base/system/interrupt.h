// Ctrl-C ends the program at once, except while it would leave a temporary file behind.
#pragma once

namespace nr {

/// While one exists, `defer_interrupt` holds a signal back. The last to end raises it again.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// Whether a signal is being held back, so that long work should end now.
bool is_interrupted();

/// For a front end's signal handler. Returns whether the signal was held back.
bool defer_interrupt(int signal_number);

}  // namespace nr
