#include "regression/suite.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/files/read.h"
#include "base/files/root_folder.h"
#include "base/suggest.h"
#include "base/system/process.h"
#include "base/text.h"
#include "editions/conventions.h"
#include "language/syntax/parser.h"
#include "regression/diff.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

TestCase usual_case(const fs::path& folder, const std::string& name) {
  return {name, folder / (name + ".txt"), folder / "reference" / (name + ".png")};
}

std::vector<TestCase> cases_in_folder(const fs::path& folder) {
  check_inside_root(folder);
  std::vector<TestCase> cases;
  std::string advice = "; each .txt file directly in a folder is one";
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    const std::string ending = lower_case(path.extension().string());
    if (ending == ".txt" && !entry.is_directory() && !path.filename().string().starts_with('.')) {
      cases.push_back(usual_case(folder, path.stem().string()));
      cases.back().scene = path;
    } else if (ending == ".suite") {
      advice = "; did you mean " + quote(path.string()) + "?";
    }
  }
  if (cases.empty()) {
    fail(quote(folder.string()) + " has no cases" + advice);
  }
  std::sort(cases.begin(), cases.end(),
            [](const TestCase& a, const TestCase& b) { return a.name < b.name; });
  return cases;
}

std::optional<double> amount_in(const Statement& block, Keyword keyword, Diagnostics& diagnostics) {
  const std::optional<Statement> field = block.field(keyword);
  if (!field) {
    return std::nullopt;
  }
  const Operand& operand = field->operands()[0];
  if (operand.is_expression() || operand.literal < 0) {
    diagnostics.error(field->operand_span(0),
                      quote(field->word()) + " takes a plain number, 0 or more");
  }
  return operand.literal;
}

fs::path path_in(const Statement& field, const fs::path& folder) {
  std::string written(field.name());
  std::replace(written.begin(), written.end(), '\\', '/');
  return folder / written;
}

/// An `--edition` among the options is the case's edition, so that no other program is given it.
void add_options(const std::vector<std::string>& words, TestCase& test) {
  constexpr std::string_view kJoined = "--edition=";
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--edition" && word + 1 != words.end()) {
      test.edition = *++word;
    } else if (word->starts_with(kJoined)) {
      test.edition = word->substr(kJoined.size());
    } else {
      test.options.push_back(*word);
    }
  }
}

/// Reads the fields that a Suite block has for all cases, and a Case for itself.
void read_shared_fields(const Statement& block, TestCase& test, Diagnostics& diagnostics) {
  if (const std::optional<Statement> edition = block.field(Keyword::Edition)) {
    test.edition = edition->name();
    if (find_edition(edition->name()) == nullptr) {
      diagnostics.error(edition->name_span(), unknown_edition_message(edition->name()));
    }
  }
  if (const std::optional<Statement> options = block.field(Keyword::Options)) {
    try {
      add_options(split_words(with_ascii_punctuation(options->name())), test);
    } catch (const Failure& failure) {
      diagnostics.error(options->name_span(), failure.reason());
    }
  }
  if (const std::optional<Statement> statistical = block.field(Keyword::Statistical)) {
    test.is_statistical = equal_ignoring_case(statistical->name(), "on");
  }
  if (const std::optional<double> tolerance = amount_in(block, Keyword::Tolerance, diagnostics)) {
    test.tolerance = tolerance;
  }
  if (const std::optional<double> stray = amount_in(block, Keyword::Stray, diagnostics)) {
    test.stray = stray;
  }
  test.points = amount_in(block, Keyword::Marks, diagnostics).value_or(test.points);
}

TestCase case_of(const Statement& block, const fs::path& folder, TestCase test,
                 Diagnostics& diagnostics) {
  const TestCase usual = usual_case(folder, std::string(block.name()));
  test.name = usual.name;
  test.scene = usual.scene;
  test.reference = usual.reference;
  if (const std::optional<Statement> scene = block.field(Keyword::Scene)) {
    const std::optional<FoundFile> found = find_file(scene->name(), scene->span().file->path());
    test.scene = found && !found->by_name_alone ? found->path : path_in(*scene, folder);
  }
  if (const std::optional<Statement> reference = block.field(Keyword::Reference)) {
    test.reference = path_in(*reference, folder);
  }
  read_shared_fields(block, test, diagnostics);
  return test;
}

std::vector<TestCase> cases_in_file(const fs::path& path) {
  if (lower_case(path.extension().string()) == ".txt") {
    fail("a suite is a folder or a .suite file; to test one scene, name its folder and then " +
         quote(path.stem().string()));
  }
  Diagnostics diagnostics;
  const Tree tree = parse(read_source(path), diagnostics, Context::Suite);
  diagnostics.throw_if_errors();
  std::vector<TestCase> cases;
  std::map<std::string_view, Span> names;
  TestCase shared;
  if (const std::optional<Statement> block = whole_file(tree).field(Keyword::Suite)) {
    read_shared_fields(*block, shared, diagnostics);
  }
  for (const Statement block : whole_file(tree).body()) {
    if (block.keyword() != Keyword::Case) {
      continue;
    }
    if (block.name().empty()) {
      diagnostics.error(block.span(), "a Case needs a name, as in Case car { ... }");
    } else if (!names.emplace(block.name(), block.name_span()).second) {
      diagnostics.error(block.name_span(), "there is already a case named " + quote(block.name()),
                        {remark_at(names[block.name()], "the first is here")});
    }
    cases.push_back(case_of(block, path.parent_path(), shared, diagnostics));
  }
  diagnostics.throw_if_errors();
  if (cases.empty()) {
    fail(quote(path.string()) + " has no cases; add one, as in Case car { scene car.txt }");
  }
  return cases;
}

/// Lists the cases of the folder itself, and of each .suite file in it.
std::vector<TestCase> all_cases_around(const fs::path& folder) {
  std::vector<fs::path> suites{folder};
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (lower_case(entry.path().extension().string()) == ".suite") {
      suites.push_back(entry.path());
    }
  }
  std::vector<TestCase> all;
  for (const fs::path& suite : suites) {
    try {
      const std::vector<TestCase> cases = read_suite(suite);
      all.insert(all.end(), cases.begin(), cases.end());
    } catch (const Failure&) {
      // A run of that suite will report the fault.
    }
  }
  return all;
}

}  // namespace

std::vector<TestCase> read_suite(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error) ? cases_in_folder(path) : cases_in_file(path);
}

std::vector<fs::path> orphan_references(const fs::path& path, const std::vector<TestCase>& cases) {
  std::error_code error;
  const fs::path folder = fs::is_directory(path, error) ? path : path.parent_path();
  std::set<fs::path> used;
  for (const std::vector<TestCase>& some : {cases, all_cases_around(fs::absolute(folder / "."))}) {
    for (const TestCase& test : some) {
      used.insert(file_identity(test.reference));
    }
  }
  std::vector<fs::path> orphans;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "reference", error)) {
    if (is_picture_name(entry.path()) && !used.contains(file_identity(entry.path()))) {
      orphans.push_back(entry.path());
    }
  }
  std::sort(orphans.begin(), orphans.end());
  return orphans;
}

std::vector<TestCase> pick_cases(std::vector<TestCase> cases,
                                 const std::vector<std::string>& names) {
  std::vector<std::string_view> known;
  known.reserve(cases.size());
  for (const TestCase& test : cases) {
    known.emplace_back(test.name);
  }
  for (const std::string& name : names) {
    if (std::find(known.begin(), known.end(), name) == known.end()) {
      fail("the suite has no case named " + quote(name) + suggestion(name, known));
    }
  }
  std::erase_if(cases, [&](const TestCase& test) {
    return !names.empty() && std::find(names.begin(), names.end(), test.name) == names.end();
  });
  return cases;
}

}  // namespace nr
