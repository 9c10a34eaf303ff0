#include "job/output/merge.h"
#include "cli/commands.h"
#include "cli/guards.h"

namespace nr {
namespace {

constexpr const char* kMergeUsage =
    R"(Joins the parts of a render that --shard split, into the bytes of a whole one.

Usage: nestray merge PART... -o FILE [options]
)";

constexpr const char* kMergeClosing = R"(Examples:
  nestray scenes/car.txt --size 200x120 --shard 1/2 -o car1.part
  nestray scenes/car.txt --size 200x120 --shard 2/2 -o car2.part
  nestray merge car1.part car2.part -o car.png
)";

}  // namespace

int merge_command(const Words& arguments, Console& console) {
  std::optional<std::filesystem::path> output;
  bool is_quiet = false;
  FlagParser parser(kMergeUsage, kMergeClosing);
  parser.add_once("-o,--output", "FILE", "a picture, a name with #### for each frame, or a film",
                  [&](const FlagValues& values) { output = values.text(); });
  parser.add_switch("-q,--quiet", "show only warnings and errors", is_quiet);
  add_guard_flags(parser);
  const std::optional<Words> parts = parser.parse(arguments);
  if (!parts) {
    console.result(parser.help());
    return kDone;
  }
  if (parts->empty() || !output) {
    fail("name the parts and the result, as in 'nestray merge *.part -o picture.png'");
  }
  MessageLog log(console);
  const auto written = merge_parts({parts->begin(), parts->end()}, *output, log.diagnostics());
  log.show_new();
  for (const std::filesystem::path& path : written) {
    console.result(is_quiet ? "" : path.string() + "\n");
  }
  return kDone;
}

}  // namespace nr
