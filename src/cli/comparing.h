// What `diff` and `test` share.
#pragma once

#include "base/system/flag_parser.h"
#include "image/compare.h"

namespace nr {

/// Reads a number that is 0 or more.
double amount_of(const FlagValues& values);
/// The help shows the tolerance's present values as the defaults.
void add_tolerance_flags(FlagParser& parser, Tolerance& tolerance);

/// Returns "verdict: reason", as one line.
std::string headline_of(std::string_view verdict, const std::string& reason);
std::string indented(const std::vector<std::string>& lines);

}  // namespace nr
