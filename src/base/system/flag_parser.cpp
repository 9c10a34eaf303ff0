#include "base/system/flag_parser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/diagnostic.h"
#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

struct Flag {
  std::string heading;
  std::string label;  ///< "-o, --output FILE".
  std::string help;
  std::size_t count = 0;
  FlagParser::Action action;
  const CLI::Option* option = nullptr;
  std::size_t words_used = 0;
  bool is_early = false;
};

bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word.front() == '-' && !parse_number(word);
}

}  // namespace

struct FlagParser::State {
  CLI::App app;
  std::string usage;
  std::string closing;
  std::vector<Flag> flags;
  std::vector<Words> given;
  std::map<std::string, std::string> typed_as;

  std::string shown_name(const Flag& flag) const {
    const auto typed = typed_as.find(flag.option->get_name());
    return typed != typed_as.end() ? typed->second : flag.option->get_name();
  }

  [[noreturn]] void refuse_unknown(const std::string& word) const {
    Words names;
    for (const Flag& flag : flags) {
      if (flag.option != nullptr) {
        names.push_back(flag.option->get_name());
      }
    }
    const std::string name = word.substr(0, word.find('='));
    fail("unknown option " + quote(name) +
         suggestion(name, {names.begin(), names.end()}, "; --help lists the options"));
  }

  /// CLI11 would take the next flag for a missing value, and word the error in its own terms.
  void check_counts(const Words& arguments) {
    for (std::size_t i = 0; i < arguments.size() && arguments[i] != "--"; ++i) {
      const CLI::Option* option =
          looks_like_flag(arguments[i]) ? app.get_option_no_throw(arguments[i]) : nullptr;
      for (const Flag& flag : flags) {
        for (std::size_t k = 1; flag.option == option && k <= flag.count; ++k) {
          if (i + k == arguments.size() || arguments[i + k].starts_with("--")) {
            fail(fmt::format("{} needs {} after it: {}", shown_name(flag),
                             counted(static_cast<double>(flag.count), "value"), flag.label));
          }
        }
      }
    }
  }

  void run_actions(bool are_early) {
    for (const CLI::Option* option : app.parse_order()) {
      Flag& flag = *std::find_if(flags.begin(), flags.end(),
                                 [&](const Flag& f) { return f.option == option; });
      // CLI11 lists an option once for each of its words.
      if (flag.is_early == are_early &&
          ++flag.words_used % std::max<std::size_t>(flag.count, 1) == 0) {
        const auto end = option->results().begin() + static_cast<std::ptrdiff_t>(flag.words_used);
        Words values(end - static_cast<std::ptrdiff_t>(flag.count), end);
        flag.action({shown_name(flag), values});
        values.insert(values.begin(), option->get_name());
        given.push_back(values);
      }
    }
  }
};

FlagParser::FlagParser(std::string usage, std::string closing) : state_(std::make_unique<State>()) {
  state_->usage = std::move(usage);
  state_->closing = std::move(closing);
  state_->app.allow_extras();
}

FlagParser::~FlagParser() = default;

void FlagParser::add(const std::string& names, const std::string& values, const std::string& help,
                     Action action) {
  const auto count = values.empty() ? 0 : 1 + std::count(values.begin(), values.end(), ' ');
  CLI::Option* option = count == 0
                            ? state_->app.add_flag(names)->disable_flag_override()
                            : state_->app.add_option(names)->type_size(static_cast<int>(count));
  option->allow_extra_args(false)->take_all();
  const std::size_t comma = names.find(',');
  const std::string spelt =
      comma == std::string::npos ? names : names.substr(0, comma) + ", " + names.substr(comma + 1);
  state_->flags.push_back({is_hiding_ ? "" : heading_, std::string(trimmed(spelt + " " + values)),
                           help, static_cast<std::size_t>(count), std::move(action), option});
}

void FlagParser::add_early(const std::string& names, const std::string& values,
                           const std::string& help, Action action) {
  add(names, values, help, std::move(action));
  state_->flags.back().is_early = true;
}

void FlagParser::add_once(const std::string& names, const std::string& values,
                          const std::string& help, Action action) {
  add(names, values, help,
      [action = std::move(action), first = Words()](const FlagValues& given) mutable {
        if (!first.empty() && first != given.words()) {
          given.refuse(fmt::format("it is given twice, with {} and {}; give it once",
                                   quote(fmt::to_string(fmt::join(first, " "))),
                                   quote(fmt::to_string(fmt::join(given.words(), " ")))));
        }
        first = given.words();
        action(given);
      });
}

void FlagParser::describe(const std::string& label, const std::string& help) {
  state_->flags.push_back({is_hiding_ ? "" : heading_, label, help, 0, {}});
}

void FlagParser::add_switch(const std::string& names, const std::string& help, bool& is_on) {
  add(names, "", help, [&is_on](const FlagValues& /*values*/) { is_on = true; });
}

void FlagParser::show_as(const std::string& flag, const std::string& typed) {
  state_->typed_as[flag] = typed;
}

std::optional<Words> FlagParser::parse(const Words& arguments) {
  state_->check_counts(arguments);
  try {
    state_->app.parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::Error& error) {
    fail(error.what());
  }
  Words rest;
  bool is_past_flags = false;
  for (const std::string& word : state_->app.remaining()) {
    if (!is_past_flags && word == "--") {
      is_past_flags = true;
    } else if (!is_past_flags && looks_like_flag(word)) {
      state_->refuse_unknown(word);
    } else {
      rest.push_back(word);
    }
  }
  state_->run_actions(true);
  state_->run_actions(false);
  return rest;
}

const std::vector<Words>& FlagParser::given() const {
  return state_->given;
}

std::string FlagParser::help() const {
  std::string text = state_->usage;
  std::string heading;
  for (const Flag& flag : state_->flags) {
    if (flag.heading.empty()) {
      continue;
    }
    if (flag.heading != heading) {
      heading = flag.heading;
      text += "\n" + heading + ":\n";
    }
    text += fmt::format("  {:<26}{}\n", flag.label + "  ", flag.help);
  }
  return text + "\n" + state_->closing;
}

double FlagValues::number(std::size_t i) const {
  const std::optional<double> value = parse_number(words_[i]);
  if (!value) {
    refuse(quote(words_[i]) + " is not a number");
  }
  return *value;
}

int FlagValues::whole(int lowest, int highest, std::size_t i) const {
  const std::optional<double> value = parse_number(words_[i]);
  if (!value || *value != std::floor(*value) || *value < lowest || *value > highest) {
    refuse(fmt::format("expected a whole number from {} to {}, not {}", lowest, highest,
                       quote(words_[i])));
  }
  return static_cast<int>(*value);
}

std::size_t FlagValues::choice(const Words& choices, std::size_t i) const {
  for (std::size_t k = 0; k < choices.size(); ++k) {
    if (equal_ignoring_case(words_[i], choices[k])) {
      return k;
    }
  }
  refuse(fmt::format("expected {}, not {}", listed(choices, "or"), quote(words_[i])));
}

void FlagValues::refuse(const std::string& reason) const {
  fail(flag_ + ": " + reason);
}

}  // namespace nr
