// Loads the module that speaks HTTP (http.h), and puts its requests to the answers.
#pragma once

#include "viewer/answers.h"

namespace nr {

/// Tells `on_listening` the address, and then serves for good. Port 0 is any that is free.
void serve(Answers& answers, int port, const std::function<void(const std::string&)>& on_listening);

}  // namespace nr
