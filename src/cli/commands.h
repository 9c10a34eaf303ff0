// Each command takes the words after its name, and returns the exit status or throws a Failure.
#pragma once

#include "base/system/flag_parser.h"
#include "cli/console.h"

namespace nr {

constexpr int kDone = 0;
constexpr int kDifferent = 1;
constexpr int kFailed = 2;

int render_command(const Words& arguments, Console& console);
int check_command(const Words& arguments, Console& console);
int info_command(const Words& arguments, Console& console);
int tree_command(const Words& arguments, Console& console);
int explain_command(const Words& arguments, Console& console);
int diff_command(const Words& arguments, Console& console);
int test_command(const Words& arguments, Console& console);
int diagnose_command(const Words& arguments, Console& console);
int export_command(const Words& arguments, Console& console);
int merge_command(const Words& arguments, Console& console);
int view_command(const Words& arguments, Console& console);

/// The whole program, but for its signals. Shows any failure, and never throws.
int run_command_line(const Words& arguments, Console& console);

}  // namespace nr
