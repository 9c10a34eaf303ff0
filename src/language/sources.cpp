#include "language/sources.h"

#include <algorithm>

#include "base/files/read.h"
#include "base/text.h"
#include "formats/file_kind.h"
#include "language/syntax/parser.h"

namespace nr {
namespace {

/// Runs `work` on diagnostics of its own, and passes them on with `notes` added to each.
template <class Work>
void with_notes(const std::vector<Remark>& notes, Diagnostics& diagnostics, Work work) {
  const auto pass_on = [&](const std::vector<Diagnostic>& found) {
    for (Diagnostic diagnostic : found) {
      diagnostic.notes.insert(diagnostic.notes.end(), notes.begin(), notes.end());
      diagnostics.add(std::move(diagnostic));
    }
  };
  Diagnostics own;
  try {
    work(own);
  } catch (const Failure& too_many) {
    pass_on(too_many.diagnostics());
    throw;
  }
  pass_on(own.all());
}

}  // namespace

Sources::Sources(std::shared_ptr<const SourceFile> main, UnknownWords unknown_words, Files& files,
                 Diagnostics& diagnostics)
    : unknown_words_(unknown_words) {
  std::vector<Open> open{{&add(std::move(main), diagnostics), 0}};
  while (!open.empty()) {
    const Tree& tree = *open.back().tree;
    const std::uint32_t index = open.back().next_entry++;
    if (index == tree.entries.size()) {
      open.pop_back();
    } else if (tree.entries[index].keyword == Keyword::Include) {
      follow({tree, index}, open, files, diagnostics);
      are_whole_ &= included_by({tree, index}) != nullptr;
    }
  }
}

const Tree* Sources::included_by(const Statement& include) const {
  const auto found = targets_.find(&include.entry());
  return found != targets_.end() ? found->second : nullptr;
}

std::vector<Remark> Sources::include_chain(const SourceFile* file) const {
  constexpr std::size_t kMostNotes = 20;
  std::vector<Remark> notes;
  for (auto at = first_included_at_.find(file);
       at != first_included_at_.end() && notes.size() < kMostNotes;
       at = first_included_at_.find(at->second.file)) {
    notes.push_back(remark_at(at->second, "in the file included here"));
  }
  return notes;
}

const Tree& Sources::add(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics) {
  with_notes(include_chain(file.get()), diagnostics, [&](Diagnostics& own) {
    trees_.push_back(
        parse(file, own, trees_.empty() ? Context::File : Context::IncludedFile, unknown_words_));
  });
  by_identity_[file_identity(file->path())] = &trees_.back();
  are_whole_ &= !trees_.back().is_garbled;
  return trees_.back();
}

void Sources::follow(const Statement& include, std::vector<Open>& open, Files& files,
                     Diagnostics& diagnostics) {
  if (include.is_damaged()) {
    return;
  }
  const Tree* known = nullptr;
  std::shared_ptr<const SourceFile> file;
  with_notes(include_chain(include.span().file), diagnostics, [&](Diagnostics& own) {
    if (const auto message = wrong_kind_message(include.name(), FileKind::Scene)) {
      return own.error(include.name_span(), *message);
    }
    const auto path = files.find(include.name(), include.name_span(), Severity::Error, own);
    try {
      if (path && by_identity_.contains(file_identity(*path))) {
        known = by_identity_.at(file_identity(*path));
      } else if (path) {
        file = files.read_text(*path);
      }
    } catch (const Failure& failure) {
      own.error(include.name_span(), failure.reason());
    }
  });
  if (file) {
    first_included_at_[file.get()] = include.span();
    open.push_back({&add(std::move(file), diagnostics), 0});
    targets_[&include.entry()] = open.back().tree;
  } else if (std::any_of(open.begin(), open.end(), [&](Open at) { return at.tree == known; })) {
    report_loop(include, *known, open, diagnostics);
  } else {
    targets_[&include.entry()] = known;
    if (known != nullptr) {
      note_reached_twice(*known);
    }
  }
}

/// So are all the files that it includes.
void Sources::note_reached_twice(const Tree& tree) {
  for (std::vector<const Tree*> waiting{&tree}; !waiting.empty();) {
    const Tree* next = waiting.back();
    waiting.pop_back();
    if (next == nullptr || !reached_twice_.insert(next).second) {
      continue;
    }
    for (std::uint32_t i = 0; i < next->entries.size(); ++i) {
      if (next->entries[i].keyword == Keyword::Include) {
        waiting.push_back(included_by({*next, i}));
      }
    }
  }
}

void Sources::report_loop(const Statement& include, const Tree& again,
                          const std::vector<Open>& open, Diagnostics& diagnostics) const {
  std::string loop;
  for (const Open& at : open) {
    if (!loop.empty() || at.tree == &again) {
      loop += at.tree->file->path().string() + " -> ";
    }
  }
  diagnostics.error(include.name_span(),
                    "this Include makes a loop: " + loop + again.file->path().string() +
                        "; move what the files share into one of its own",
                    include_chain(include.span().file));
}

}  // namespace nr
