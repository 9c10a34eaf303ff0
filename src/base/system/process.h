// Runs other programs, with no shell between.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/system/interrupt.h"

namespace nr {

struct ProcessResult {
  std::string fault;   ///< How the program failed, as in "crashed (Aborted)". Status 0 is none.
  std::string output;  ///< What it printed on both streams, less the middle if that is long.
};

/// Runs a program, and kills it and all that it started after `seconds`. Fails if it cannot start.
ProcessResult run_process(const std::vector<std::string>& words,
                          const std::filesystem::path& folder, double seconds);

/// Starts a program that lives on by itself, with no streams. It says nothing if it cannot.
void start_detached(const std::vector<std::string>& words);

/// A running program that reads what it is fed. It is killed unless `finish` is called.
class FedProcess {
 public:
  explicit FedProcess(const std::vector<std::string>& words);
  ~FedProcess();
  FedProcess(const FedProcess&) = delete;
  FedProcess& operator=(const FedProcess&) = delete;

  /// Returns false if the program has stopped reading, or Ctrl-C was pressed.
  bool feed(std::span<const std::uint8_t> bytes);

  /// Ends its input, and waits for it.
  ProcessResult finish();

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

/// Whether a folder of the PATH holds a program of this name.
bool is_on_path(const std::string& program);

/// Splits at blanks. Single or double quotes keep blanks in a word; nothing else is special.
/// Fails on a quote that is not closed.
std::vector<std::string> split_words(std::string_view text);

/// Quotes the words for a person to paste into a POSIX shell.
std::string shell_command(const std::vector<std::string>& words);

/// A new empty folder, removed with all in it at the end.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  Uninterrupted while_it_exists_;
  std::filesystem::path path_;
};

}  // namespace nr
