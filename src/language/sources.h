// A scene's file and all that it includes, each parsed once.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include <unordered_set>
#include "formats/files.h"
#include "language/syntax/parser.h"

namespace nr {

class Sources {
 public:
  /// Reports missing files and include loops, as well as what the parser finds.
  Sources(std::shared_ptr<const SourceFile> main, UnknownWords unknown_words, Files& files,
          Diagnostics& diagnostics);

  /// The main file's is first.
  const std::deque<Tree>& trees() const { return trees_; }
  const Tree& main() const { return trees_.front(); }
  /// Returns null if the file could not be included.
  const Tree* included_by(const Statement& include) const;
  /// Whether it is the main file, or one chain of Includes alone leads to it.
  bool is_reached_one_way(const Tree& tree) const { return !reached_twice_.contains(&tree); }

  /// Whether they were read well enough for evaluation to find real errors, and not echoes.
  bool are_whole() const { return are_whole_; }

  /// "in the file included here", for each step out to the main file.
  std::vector<Remark> include_chain(const SourceFile* file) const;

 private:
  struct Open {
    const Tree* tree;
    std::uint32_t next_entry;
  };

  const Tree& add(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics);
  void follow(const Statement& include, std::vector<Open>& open, Files& files,
              Diagnostics& diagnostics);
  void report_loop(const Statement& include, const Tree& again, const std::vector<Open>& open,
                   Diagnostics& diagnostics) const;

  void note_reached_twice(const Tree& tree);

  UnknownWords unknown_words_;
  std::deque<Tree> trees_;
  std::map<std::filesystem::path, const Tree*> by_identity_;
  std::unordered_map<const Entry*, const Tree*> targets_;
  std::unordered_map<const SourceFile*, Span> first_included_at_;
  std::unordered_set<const Tree*> reached_twice_;
  bool are_whole_ = true;
};

}  // namespace nr
