#pragma once

#include <string>
#include <thread>

#include "viewer/answers.h"

namespace nr {

/// Anyone on the machine can list a command line, so the browser is given a private file that
/// redirects to the address. The thread removes that once the page is asked for, or the viewer
/// ends.
std::jthread open_in_browser(const std::string& address, const Answers& answers);

}  // namespace nr
