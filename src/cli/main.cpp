#include "cli/commands.h"
#include "cli/guards.h"

int main(int count, char** words) {
  nr::handle_signals();
  nr::Console console(stdout, stderr);
  return nr::run_command_line({words + 1, words + count}, console);
}
