#include "viewer/browser.h"

#include <fmt/format.h>

#include <chrono>

#include "base/files/write.h"
#include "base/system/process.h"

namespace nr {
namespace {

std::string redirect_page(const std::string& address) {
  return fmt::format(R"(<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={0}">
<title>nestray</title>
<a href="{0}">Open the viewer</a>
)",
                     address);
}

}  // namespace

std::jthread open_in_browser(const std::string& address, const Answers& answers) {
  return std::jthread([address, &answers](const std::stop_token& stop) {
    try {
      const TemporaryFolder folder;  // Only its owner may enter it.
      const std::filesystem::path page = folder.path() / "viewer.html";
      write_file(page, redirect_page(address));
      using std::filesystem::perms;
      std::error_code ignored;
      std::filesystem::permissions(page, perms::owner_read | perms::owner_write, ignored);
      start_detached({"xdg-open", page.string()});
      while (!answers.was_asked() && !is_interrupted() && !stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
      }
    } catch (const std::exception&) {
      // The user has the address, and can open it by hand.
    }
  });
}

}  // namespace nr
