// The files are polled, since that also works on network drives and for files that do not exist
// yet.

#include "job/watch.h"

#include <chrono>
#include <thread>

namespace nr {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks{100};

Files::Stamps stamps_now(const Files& files) {
  Files::Stamps stamps;
  for (const auto& [path, stamp] : files.stamps()) {
    stamps[path] = stamp_of(path);
  }
  return stamps;
}

}  // namespace

bool has_changed(const Files& files) {
  return stamps_now(files) != files.stamps();
}

void wait_until_still(const Files& files, std::chrono::milliseconds moment) {
  Files::Stamps before;
  do {
    before = stamps_now(files);
    std::this_thread::sleep_for(moment);
  } while (stamps_now(files) != before);
}

void wait_for_change(const Files& files) {
  while (!has_changed(files)) {
    std::this_thread::sleep_for(kBetweenLooks);
  }
  wait_until_still(files, kBetweenLooks / 2);
}

}  // namespace nr
