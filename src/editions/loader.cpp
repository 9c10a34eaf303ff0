#include "editions/loader.h"

#include <array>

#include "base/text.h"
#include "editions/evidence.h"

namespace nr {
namespace {

Edition named(const std::string& name, const std::string& source) {
  const Conventions* conventions = find_edition(name);
  if (conventions == nullptr) {
    fail(source + ": " + unknown_edition_message(name));
  }
  return {*conventions, "from " + source, true};
}

const Conventions* declared_edition(const Declarations& declarations, Reporter& reporter) {
  const Conventions* chosen = nullptr;
  for (const Statement& line : declarations.editions) {
    const Conventions* conventions = find_edition(line.name());
    if (line.is_damaged()) {
      continue;
    }
    if (conventions == nullptr) {
      reporter.error(line.name_span(), unknown_edition_message(line.name()));
    } else if (chosen != nullptr && chosen != conventions) {
      reporter.error(line.name_span(),
                     "a scene has one edition, and this one is already " + quote(chosen->name),
                     {remark_at(declarations.editions.front().span(), "it was named here")});
    } else {
      chosen = conventions;
    }
  }
  return chosen;
}

Edition choose_edition(const EditionHints& hints, const Sources& sources,
                       const Declarations& declarations, Reporter& reporter) {
  if (hints.imposed) {
    return {*hints.imposed, "imposed", true};
  }
  if (hints.from_flag) {
    return named(*hints.from_flag, "--edition");
  }
  if (const Conventions* conventions = declared_edition(declarations, reporter)) {
    return {*conventions, "from its Edition line", true};
  }
  if (hints.from_variable) {
    return named(*hints.from_variable, "NESTRAY_EDITION");
  }
  const Evidence evidence = gather_evidence(sources.main());
  Edition edition = told_by(evidence).value_or(
      hints.is_course_command ? Edition{*find_edition("mit2004"), "the default with -input"}
                              : Edition{});
  edition.doubt = doubt_about(edition.conventions, evidence, hints.is_course_command);
  return edition;
}

}  // namespace

SceneLoader::SceneLoader(std::shared_ptr<const SourceFile> main, const EditionHints& hints,
                         Files& files, Diagnostics& diagnostics, const Settings& overrides)
    : evaluator_(
          std::move(main), hints.unknown_words,
          [&](const Sources& sources, const Declarations& declarations, Reporter& reporter) {
            edition_ = choose_edition(hints, sources, declarations, reporter);
            return LanguageRules(edition_.conventions);
          },
          overrides, files, diagnostics) {}

}  // namespace nr
