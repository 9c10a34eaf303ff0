#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/comparing.h"
#include "cli/json.h"
#include "cli/scene_request.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDiffUsage =
    R"(Compares two pictures, or two folders of them. It is exact unless told otherwise.

Usage: nestray diff A B [options]
)";
constexpr const char* kDiffClosing = R"(Examples:
  nestray diff scenes/reference/car.png scenes/reference/car.png --scene scenes/car.txt -o heat.png
  nestray diff scenes/reference scenes/reference --tolerance 2 --stray 0.1

Exit status: 0 the same, 1 different, 2 a file could not be read.
)";

std::string difference_text(const std::string& prefix, const Difference& difference) {
  const Comparison& comparison = difference.comparison;
  return headline_of(prefix + (comparison.is_same ? "same" : "different"), comparison.reason) +
         indented(difference_lines(difference));
}

struct Verdict {
  bool is_same;
  std::string text;
};

Verdict diff_paths(const fs::path& a, const fs::path& b, const DiffRequest& request,
                   bool wants_json, Diagnostics& diagnostics) {
  std::error_code error;
  if (!fs::is_directory(a, error) || !fs::is_directory(b, error)) {
    const Difference difference = diff_pictures(a, b, request, diagnostics);
    return {difference.comparison.is_same,
            wants_json ? difference_json(difference) : difference_text("", difference)};
  }
  const std::vector<NamedDifference> all = diff_folders(a, b, request, diagnostics);
  std::string text;
  std::size_t same = 0;
  for (const NamedDifference& named : all) {
    text += difference_text(named.name + ": ", named.difference);
    same += named.difference.comparison.is_same ? 1 : 0;
  }
  text += fmt::format("{} same, {} different\n", same, all.size() - same);
  return {same == all.size(), wants_json ? differences_json(all) : text};
}

}  // namespace

int diff_command(const Words& arguments, Console& console) {
  SceneRequest flags(kDiffUsage, kDiffClosing, console);
  DiffRequest request;
  std::optional<fs::path> scene;
  add_tolerance_flags(flags.parser(), request.tolerance);
  flags.parser().add_once("-o,--output", "FILE",
                          "write a heat map; for two folders, a folder of them",
                          [&](const FlagValues& values) { request.heat_map = values.text(); });
  flags.parser().add_once("--scene", "FILE",
                          "name the nodes of this scene that are seen where they differ",
                          [&](const FlagValues& values) { scene = values.text(); });
  const std::optional<Words> paths = flags.parse_many(arguments, "two pictures or two folders");
  if (!paths) {
    return kDone;
  }
  if (paths->size() != 2) {
    fail("diff takes two pictures or two folders, as in 'nestray diff old.png new.png'");
  }
  if (scene) {
    request.scene = flags.job();
    request.scene->scene = *scene;
  }
  MessageLog log(console);
  const Verdict verdict =
      diff_paths((*paths)[0], (*paths)[1], request, flags.wants_json(), log.diagnostics());
  log.show_new();
  console.result(flags.is_quiet() && !flags.wants_json() ? "" : verdict.text);
  if (log.diagnostics().has_errors()) {
    return kFailed;
  }
  return verdict.is_same ? kDone : kDifferent;
}

}  // namespace nr
