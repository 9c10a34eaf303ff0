// The two ends by which we talk to a program that we started.
#pragma once

#include <array>
#include <string>

namespace nr {

/// Collects what a program prints. It keeps the start and the end, however much there is.
class OutputPipe {
 public:
  OutputPipe();
  ~OutputPipe();
  OutputPipe(const OutputPipe&) = delete;
  OutputPipe& operator=(const OutputPipe&) = delete;

  int inlet() const { return ends_[1]; }
  const std::string& text() const { return text_; }

  /// Returns whether anything came in that time.
  bool collect(int milliseconds);

 private:
  std::array<int, 2> ends_{};
  std::string text_;
};

/// A socket and not a pipe, since only a socket can be written to without risk of SIGPIPE.
class InputSocket {
 public:
  InputSocket();
  ~InputSocket();
  InputSocket(const InputSocket&) = delete;
  InputSocket& operator=(const InputSocket&) = delete;

  int ours() const { return ends_[0]; }
  int theirs() const { return ends_[1]; }
  void close_theirs();

 private:
  std::array<int, 2> ends_{};
};

}  // namespace nr
