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

/// CLI11 hides an option by an empty group, but then leaves its name out of errors too.
constexpr const char* kHiddenGroup = "hidden";

bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word.front() == '-' && !parse_number(word);
}

}  // namespace

struct FlagParser::State {
  CLI::App app;
  std::string usage;
  std::string closing;
  std::vector<Words> given;
  std::map<std::string, std::string> typed_as;
  /// The actions wait for the end of parsing, so that `--help` and unknown flags come first.
  std::vector<std::function<void()>> early_actions;
  std::vector<std::function<void()>> actions;

  std::string shown_name(const CLI::Option& option) const {
    const auto typed = typed_as.find(option.get_name());
    return typed != typed_as.end() ? typed->second : option.get_name();
  }

  [[noreturn]] void refuse_count(const CLI::Option& option) const {
    fail(fmt::format("{} needs {} after it: {} {}", shown_name(option),
                     counted(option.get_type_size(), "value"), option.get_name(),
                     option.get_option_text()));
  }

  [[noreturn]] void refuse_unknown(const std::string& word) const {
    Words names;
    for (const CLI::Option* option : app.get_options()) {
      names.push_back(option->get_name());
    }
    const std::string name = word.substr(0, word.find('='));
    fail("unknown option " + quote(name) +
         suggestion(name, {names.begin(), names.end()}, "; --help lists the options"));
  }

  void note_use(const CLI::Option& option, Words values, const Action& action, bool is_early) {
    // CLI11 takes the next flag for a missing value.
    if (std::any_of(values.begin(), values.end(),
                    [](const std::string& value) { return value.starts_with("--"); })) {
      refuse_count(option);
    }
    (is_early ? early_actions : actions)
        .emplace_back([&action, read = FlagValues(shown_name(option), values)] { action(read); });
    values.insert(values.begin(), option.get_name());
    given.push_back(std::move(values));
  }
};

FlagParser::FlagParser(std::string usage, std::string closing) : state_(std::make_unique<State>()) {
  state_->usage = std::move(usage);
  state_->closing = std::move(closing);
  state_->app.allow_extras()->get_help_ptr()->group(kHiddenGroup);
}

FlagParser::~FlagParser() = default;

void FlagParser::add(const std::string& names, const std::string& values, const std::string& help,
                     Action action, bool is_early) {
  const auto use = [state = state_.get(), name = names.substr(0, names.find(',')),
                    action = std::move(action), is_early](const Words& words) {
    state->note_use(*state->app.get_option(name), words, action, is_early);
    return true;
  };
  CLI::App& app = state_->app;
  CLI::Option* option = values.empty() ? app.add_flag_callback(
                                                names, [use] { use({}); }, help)
                                             ->disable_flag_override()
                                       : app.add_option(names, CLI::callback_t(use), help)
                                             ->type_size(static_cast<int>(words_of(values).size()))
                                             ->option_text(values);
  option->trigger_on_parse()->group(is_hiding_ || help.empty() ? kHiddenGroup : heading_);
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

void FlagParser::add_switch(const std::string& names, const std::string& help, bool& is_on) {
  add(names, "", help, [&is_on](const FlagValues& /*values*/) { is_on = true; });
}

void FlagParser::show_as(const std::string& flag, const std::string& typed) {
  state_->typed_as[flag] = typed;
}

std::optional<Words> FlagParser::parse(const Words& arguments) {
  try {
    state_->app.parse(Words(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return std::nullopt;
  } catch (const CLI::Error& error) {
    const std::string_view told = error.what();
    if (told.ends_with("disallowed flag override")) {
      fail(fmt::format("--{} is a switch, and takes no value", told.substr(0, told.find(' '))));
    }
    const std::string message = error.what();
    const CLI::Option* option =
        state_->app.get_option_no_throw(message.substr(0, message.find(':')));
    if (option != nullptr && error.get_name() == "ArgumentMismatch") {
      state_->refuse_count(*option);
    }
    fail(message);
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
  for (const auto* actions : {&state_->early_actions, &state_->actions}) {
    for (const std::function<void()>& action : *actions) {
      action();
    }
  }
  return rest;
}

const std::vector<Words>& FlagParser::given() const {
  return state_->given;
}

std::string FlagParser::help() const {
  std::string text = state_->usage;
  const CLI::App& app = state_->app;
  CLI::Formatter formatter;
  formatter.column_width(28);
  for (const std::string& group : app.get_groups()) {
    const auto is_member = [&](const CLI::Option* option) { return option->get_group() == group; };
    text +=
        group == kHiddenGroup ? "" : formatter.make_group(group, false, app.get_options(is_member));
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
  const double nearest = std::round(value.value_or(0));
  // A field's expression may miss a whole number by a rounding error.
  if (!value || std::abs(*value - nearest) >= 1e-9 || nearest < lowest || nearest > highest) {
    refuse(fmt::format("expected a whole number from {} to {}, not {}", lowest, highest,
                       quote(words_[i])));
  }
  return static_cast<int>(nearest);
}

std::size_t FlagValues::choice(const Words& choices, std::size_t i) const {
  for (std::size_t k = 0; k < choices.size(); ++k) {
    if (equal_ignoring_case(words_[i], choices[k])) {
      return k;
    }
  }
  refuse(fmt::format("expected {}, not {}", listed(choices, "or"), quote(words_[i])));
}

FlagValues FlagValues::split_at(char separator) const {
  const std::size_t at = text().find(separator);
  return at == std::string::npos ? *this : with({text().substr(0, at), text().substr(at + 1)});
}

void FlagValues::refuse(const std::string& reason) const {
  fail(flag_ + ": " + reason);
}

}  // namespace nr
