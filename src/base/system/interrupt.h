// Ctrl-C ends the program at once, except while it would leave a temporary file behind.
#pragma once

namespace nr {

/// While an object of this class exists, signals are held back. The last to end raises them.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// Says whether a signal is being held back, in which case long work should end now.
bool is_interrupted();

/// A front end's signal handler calls this. Returns whether the signal was held back.
bool defer_interrupt(int signal_number);

}  // namespace nr
