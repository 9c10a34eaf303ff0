#include "base/files/write.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <set>
#include <system_error>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/text.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& reason) {
  fail(fmt::format("cannot write {}: {}", quote(path.string()), reason));
}

/// Creates a file that no other run or thread has. Returns null, with errno set, on failure.
std::FILE* create_beside(const fs::path& target, fs::path& created) {
  static std::atomic<unsigned> serial{0};
  while (true) {
    created = target.parent_path() / fmt::format(".nestray-{}-{}.tmp", getpid(), serial++);
    std::FILE* stream = std::fopen(created.c_str(), "wbx");
    if (stream != nullptr || errno != EEXIST) {
      return stream;
    }
  }
}

/// Returns an errno, or zero on success.
int write_and_close(std::FILE* stream, std::string_view bytes) {
  const int error = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() ? 0 : errno;
  return std::fclose(stream) != 0 && error == 0 ? errno : error;
}

void append_as(const fs::path& shown, const fs::path& path, std::string_view bytes) {
  std::FILE* stream = std::fopen(path.c_str(), "ab");
  if (const int error = stream != nullptr ? write_and_close(stream, bytes) : errno) {
    fail_to_write(shown, std::generic_category().message(error));
  }
}

}  // namespace

PendingFile::PendingFile(const fs::path& target, std::string_view bytes)
    : shown_(target), target_(file_identity(target)) {
  check_writable(target);
  std::FILE* stream = create_beside(target_, temporary_);
  if (stream == nullptr) {
    fail_to_write(shown_, std::generic_category().message(errno));
  }
  if (const int error = write_and_close(stream, bytes)) {
    unlink(temporary_.c_str());
    fail_to_write(shown_, std::generic_category().message(error));
  }
}

void PendingFile::append(std::string_view bytes) {
  append_as(shown_, temporary_, bytes);
}

PendingFile::~PendingFile() {
  if (!temporary_.empty()) {
    unlink(temporary_.c_str());
  }
}

void PendingFile::commit() {
  std::error_code error;
  const fs::file_status older = fs::status(target_, error);
  if (fs::exists(older)) {
    fs::permissions(temporary_, older.permissions(), error);
  }
  fs::rename(temporary_, target_, error);
  if (error) {
    fail_to_write(shown_, error.message());
  }
  temporary_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  PendingFile(path, bytes).commit();
}

void append_to_file(const fs::path& path, std::string_view bytes) {
  append_as(path, path, bytes);
}

void check_distinct(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::set<fs::path> written;
  for (const fs::path& output : outputs) {
    if (!written.insert(file_identity(output)).second) {
      fail("two results would be written to " + quote(output.string()) +
           "; give each its own name");
    }
  }
  for (const fs::path& input : inputs) {
    if (written.contains(file_identity(input))) {
      fail("this job reads " + quote(input.string()) +
           ", so it cannot write there; name another file");
    }
  }
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) {
    fail(fmt::format("cannot make the folder {}: {}", quote(path.string()), error.message()));
  }
}

void check_writable(const fs::path& path) {
  const fs::path target = file_identity(path);
  std::error_code error;
  if (fs::exists(target, error) && !fs::is_regular_file(target, error)) {
    fail_to_write(path, fs::is_directory(target, error) ? "it is a folder" : "it is no plain file");
  }
  if (!fs::is_directory(target.parent_path(), error)) {
    fail_to_write(path, "there is no folder " + quote(path.parent_path().string()));
  }
  // A rename would replace a read-only file too.
  if (access(target.parent_path().c_str(), W_OK) != 0 ||
      (access(target.c_str(), W_OK) != 0 && errno != ENOENT)) {
    fail_to_write(path, std::generic_category().message(errno));
  }
}

}  // namespace nr
