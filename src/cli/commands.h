// The program's front end, which holds no rule of the product:
//   main, commands  pick the command by the first word, and turn a Failure into status 2.
//   commands/       has each command's help and own flags, and prints what the core returns.
//   scene_request   has the flags and the loading that the commands on a scene share.
//   comparing       has the flags and the wording that diff, test and diagnose share.
//   guards          has the signals and the flags that bound an unattended run.
//   console, json   print results, messages and progress, and the documents of --json.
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

/// Parses a command line in which the courses' flags may stand, and returns the words that are no
/// flags. Returns nothing if it has printed the help.
std::optional<Words> parse_command(FlagParser& parser, const Words& arguments, Console& console);

/// Runs the whole program, but for its signals. Shows any failure, and never throws.
int run_command_line(const Words& arguments, Console& console);

}  // namespace nr
