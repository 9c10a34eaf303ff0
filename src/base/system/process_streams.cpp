#include "base/system/process_streams.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"

namespace nr {

OutputPipe::OutputPipe() {
  if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
    fail("cannot make a pipe: " + std::generic_category().message(errno));
  }
}

OutputPipe::~OutputPipe() {
  close(ends_[0]);
  close(ends_[1]);
}

bool OutputPipe::collect(int milliseconds) {
  constexpr std::size_t kKeptAtEachEnd = 2000;
  std::array<char, 1 << 16> block{};
  pollfd watched{ends_[0], POLLIN, 0};
  const ssize_t count =
      poll(&watched, 1, milliseconds) > 0 ? read(ends_[0], block.data(), block.size()) : 0;
  text_.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  if (text_.size() > 3 * kKeptAtEachEnd) {
    text_ =
        text_.substr(0, kKeptAtEachEnd) + "\n...\n" + text_.substr(text_.size() - kKeptAtEachEnd);
  }
  return count > 0;
}

InputSocket::InputSocket() {
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data()) != 0) {
    fail("cannot make a socket: " + std::generic_category().message(errno));
  }
}

InputSocket::~InputSocket() {
  close_theirs();
  close(ours());
}

void InputSocket::close_theirs() {
  constexpr int kClosed = -1;
  if (theirs() != kClosed) {
    close(std::exchange(ends_[1], kClosed));
  }
}

}  // namespace nr
