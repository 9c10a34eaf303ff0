#include "cli/commands.h"

#include <array>
#include <filesystem>

#include "base/files/read.h"
#include "base/suggest.h"
#include "base/text.h"
#include "editions/course_flags.h"

namespace nr {
namespace {

struct Command {
  std::string_view name;
  int (*run)(const Words& arguments, Console& console);
};

constexpr std::array<Command, 11> kCommands{{
    {"render", render_command},
    {"check", check_command},
    {"info", info_command},
    {"tree", tree_command},
    {"explain", explain_command},
    {"diff", diff_command},
    {"test", test_command},
    {"diagnose", diagnose_command},
    {"export", export_command},
    {"merge", merge_command},
    {"view", view_command},
}};

void refuse_misspelt_command(const std::string& word) {
  std::vector<std::string_view> names;
  names.reserve(kCommands.size());
  for (const Command& command : kCommands) {
    names.push_back(command.name);
  }
  std::error_code error;
  const bool is_bare = word.find_first_of("./-") == std::string::npos;
  if (is_bare && !std::filesystem::exists(word, error)) {
    fail(quote(word) + " is neither a command nor a file" +
         suggestion(word, names, similar_file(word)));
  }
}

int dispatch(Words arguments, Console& console) {
  if (arguments.empty()) {
    fail("name a scene to render, as in 'nestray scene.txt'; 'nestray --help' has more");
  }
  if (arguments.front() == "--version") {
    console.result("nestray " NESTRAY_VERSION "\n");
    return kDone;
  }
  if (arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  for (const Command& command : kCommands) {
    if (arguments.front() == command.name) {
      return command.run({arguments.begin() + 1, arguments.end()}, console);
    }
  }
  refuse_misspelt_command(arguments.front());
  return render_command(arguments, console);
}

}  // namespace

std::optional<Words> parse_command(FlagParser& parser, const Words& arguments, Console& console) {
  std::optional<Words> words = parser.parse(translate_flags(arguments, parser));
  if (!words) {
    console.result(parser.help());
  }
  return words;
}

int run_command_line(const Words& arguments, Console& console) {
  try {
    return dispatch(arguments, console);
  } catch (const Failure& failure) {
    MessageLog(console).show(failure);
  } catch (const std::bad_alloc&) {
    console.show({Severity::Error, {std::nullopt, "there is not enough memory for this job"}, {}});
  } catch (const std::exception& error) {
    console.show({Severity::Error, {std::nullopt, error.what()}, {}});
  }
  return kFailed;
}

}  // namespace nr
