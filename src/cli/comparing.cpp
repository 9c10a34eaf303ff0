#include "cli/comparing.h"

#include <fmt/format.h>

#include "base/text.h"

namespace nr {

double amount_of(const FlagValues& values) {
  if (values.number() < 0) {
    values.refuse("it cannot be negative");
  }
  return values.number();
}

void add_tolerance_flags(FlagParser& parser, Tolerance& tolerance) {
  parser.add("--tolerance", "N",
             fmt::format("allow N/255 on each channel (default {:g})", tolerance.levels),
             [&](const FlagValues& values) { tolerance.levels = amount_of(values); });
  parser.add(
      "--stray", "P",
      fmt::format("forgive P percent of the pixels, if scattered or on edges (default {:g}{})",
                  tolerance.stray_percent,
                  tolerance.wants_moved_edges ? ", on moved edges alone" : ""),
      [&](const FlagValues& values) {
        tolerance.stray_percent = amount_of(values);
        tolerance.wants_moved_edges = false;
      });
  parser.add_switch("--statistical",
                    "ask only whether noisy pictures could be samples of the same one",
                    tolerance.is_statistical);
}

std::string indented(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += "  " + printable(line) + "\n";
  }
  return text;
}

std::string headline_of(std::string_view verdict, const std::string& reason) {
  return printable(fmt::format("{}{}{}", verdict, reason.empty() ? "" : ": ", reason)) + "\n";
}

}  // namespace nr
