// Prints an editor's file with its lists of words made anew from the grammar.
// usage: nestray_editor_words < FILE

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>
#include <map>
#include <set>
#include <string>

#include "language/syntax/grammar.h"

namespace {

using Words = std::set<std::string_view>;

/// The keys are the names of Vim's groups, which the TextMate grammar has as comments.
std::map<std::string, Words> words_by_group() {
  using nr::Context;
  using nr::Form;
  std::map<std::string, Words> groups{{"nestrayControl", {"as", "in", "range"}}};
  for (int context = 0; context < static_cast<int>(Context::None); ++context) {
    for (const nr::Rule& rule : nr::rules_of(static_cast<Context>(context))) {
      const bool is_capital = rule.spelling[0] <= 'Z';
      std::string group = is_capital ? "nestrayBlock" : "nestrayField";
      if (nr::is_step(rule.keyword)) {
        group = "nestrayStep";
      } else if (rule.form >= Form::Define || (rule.form == Form::Word && is_capital)) {
        group = "nestrayControl";
      }
      groups[group].insert(rule.spelling.substr(0, rule.spelling.find('<')));
    }
  }
  return groups;
}

}  // namespace

int main() {
  const std::map<std::string, Words> groups = words_by_group();
  std::string previous;
  for (std::string line; std::getline(std::cin, line); previous = line) {
    for (const auto& [group, words] : groups) {
      if (line.starts_with("syntax keyword " + group)) {
        line = fmt::format("syntax keyword {} {}", group, fmt::join(words, " "));
      } else if (previous.ends_with('"' + group + "\",")) {
        line = fmt::format(R"(      "match": "\\b({})\\b")", fmt::join(words, "|"));
      }
    }
    std::cout << line << '\n';
  }
  return 0;
}
