#define CATCH_CONFIG_RUNNER
#include "support/catch.h"

#include <cstdlib>

int main(int count, char** words) {
  for (const char* name : {"NESTRAY_EDITION", "NESTRAY_OUTPUT_FOLDER"}) {
    unsetenv(name);
  }
  return Catch::Session().run(count, words);
}
