#include "base/system/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <limits>
#include <utility>

#include "base/diagnostic.h"
#include "base/system/environment.h"
#include "base/system/stopwatch.h"
#include "base/text.h"

namespace nr {

/// Joins us to a child process. Unlike a pipe, a socket can be written to without risk of SIGPIPE.
class Channel {
 public:
  enum class Kind { Pipe, Socket };

  explicit Channel(Kind kind) {
    if ((kind == Kind::Pipe
             ? pipe2(ends_.data(), O_CLOEXEC)
             : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends_.data())) != 0) {
      fail("cannot make a pipe: " + std::generic_category().message(errno));
    }
  }
  ~Channel() {
    close_theirs();
    close(ours());
  }
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  int ours() const { return ends_[0]; }
  int theirs() const { return ends_[1]; }
  void close_theirs() {
    if (theirs() >= 0) {
      close(std::exchange(ends_[1], -1));
    }
  }

 private:
  std::array<int, 2> ends_{};
};

/// Collects what a program prints. It keeps the start and the end, however much there is.
struct OutputPipe {
  Channel channel{Channel::Kind::Pipe};
  std::string text;

  void collect(int milliseconds) {
    constexpr std::size_t kKeptAtEachEnd = 2000;
    std::array<char, 1 << 16> block{};
    pollfd watched{channel.ours(), POLLIN, 0};
    const ssize_t count =
        poll(&watched, 1, milliseconds) > 0 ? read(channel.ours(), block.data(), block.size()) : 0;
    text.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    if (text.size() > 3 * kKeptAtEachEnd) {
      text = text.substr(0, kKeptAtEachEnd) + "\n...\n" + text.substr(text.size() - kKeptAtEachEnd);
    }
  }
};

namespace {

constexpr int kPollMilliseconds = 10;
constexpr int kNoInput = -1;

/// The program leads a process group of its own, so that all it starts can be ended with it.
pid_t start_process(std::vector<std::string> words, const std::filesystem::path& folder, int input,
                    int output) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (input == kNoInput) {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  } else {
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  }
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error =
      posix_spawnp(&process, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    fail(fmt::format("cannot run {}: {}", quote(words[0]), std::generic_category().message(error)));
  }
  return process;
}

/// The process is left unreaped, so that its group's number cannot pass to another.
bool has_ended(pid_t process) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(process), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

std::string fault_of(int status) {
  if (WIFSIGNALED(status)) {
    return fmt::format("crashed ({})", strsignal(WTERMSIG(status)));
  }
  return WEXITSTATUS(status) == 0 ? "" : fmt::format("exited with status {}", WEXITSTATUS(status));
}

ProcessResult wait_for(pid_t process, OutputPipe& pipe, double seconds) {
  const Stopwatch stopwatch;
  while (!has_ended(process) && stopwatch.seconds() < seconds && !is_interrupted()) {
    pipe.collect(kPollMilliseconds);
  }
  const bool is_late = !has_ended(process);
  kill(-process, SIGKILL);
  kill(process, SIGKILL);
  int status = 0;
  waitpid(process, &status, 0);
  pipe.collect(0);
  return {is_late ? fmt::format("did not finish in {:g} s", seconds) : fault_of(status), pipe.text};
}

}  // namespace

ProcessResult run_process(const std::vector<std::string>& words,
                          const std::filesystem::path& folder, double seconds) {
  const Uninterrupted while_it_runs;
  OutputPipe pipe;
  return wait_for(start_process(words, folder, kNoInput, pipe.channel.theirs()), pipe, seconds);
}

void start_detached(const std::vector<std::string>& words) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  try {
    start_process(words, ".", kNoInput, nowhere);
  } catch (const Failure&) {
    // The caller has told the user how to do without it.
  }
  close(nowhere);
}

struct FedProcess::Running {
  Uninterrupted while_it_runs;
  Channel input{Channel::Kind::Socket};
  OutputPipe output;
  pid_t process = 0;  ///< It is zero once the process has been waited for.
};

FedProcess::FedProcess(const std::vector<std::string>& words)
    : running_(std::make_unique<Running>()) {
  running_->process =
      start_process(words, ".", running_->input.theirs(), running_->output.channel.theirs());
  running_->input.close_theirs();
}

FedProcess::~FedProcess() {
  if (running_->process != 0) {
    kill(-running_->process, SIGKILL);
    waitpid(running_->process, nullptr, 0);
  }
}

bool FedProcess::feed(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty() && !is_interrupted()) {
    const ssize_t sent =
        send(running_->input.ours(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
    } else if (errno == EAGAIN || errno == EINTR) {
      running_->output.collect(0);  // The program may itself be waiting to print.
      pollfd watched{running_->input.ours(), POLLOUT, 0};
      poll(&watched, 1, kPollMilliseconds);
    } else {
      break;
    }
  }
  return bytes.empty();
}

ProcessResult FedProcess::finish() {
  shutdown(running_->input.ours(), SHUT_WR);
  return wait_for(std::exchange(running_->process, 0), running_->output,
                  std::numeric_limits<double>::infinity());
}

bool is_on_path(const std::string& program) {
  const std::string folders = environment_variable("PATH").value_or("/bin:/usr/bin");
  for (std::size_t start = 0; start <= folders.size();) {
    const std::size_t end = std::min(folders.find(':', start), folders.size());
    const auto path = std::filesystem::path(folders.substr(start, end - start)) / program;
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0) {
      return true;
    }
    start = end + 1;
  }
  return false;
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char open_quote = 0;
  for (const char letter : text) {
    const bool is_blank = open_quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n');
    if (!is_blank && !is_in_word) {
      words.emplace_back();
    }
    is_in_word = !is_blank;
    if (open_quote == 0 && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else if (letter == open_quote) {
      open_quote = 0;
    } else if (!is_blank) {
      words.back() += letter;
    }
  }
  if (open_quote != 0) {
    fail("a quote is never closed in " + quote(text));
  }
  return words;
}

std::string shell_command(const std::vector<std::string>& words) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,";
  std::string command;
  for (const std::string& word : words) {
    const bool is_plain = !word.empty() && word.find_first_not_of(kPlain) == std::string::npos;
    command += command.empty() ? "" : " ";
    command += is_plain ? "" : "'";
    for (const char letter : word) {
      command += letter == '\'' ? R"('\'')" : std::string(1, letter);
    }
    command += is_plain ? "" : "'";
  }
  return command;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "nestray-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) {
    fail(fmt::format("cannot make {}: {}", quote(name), std::generic_category().message(errno)));
  }
  path_ = std::filesystem::absolute(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace nr
