// Finds and parses files, and says where in them a node is written. Coin itself opens none.
#pragma once

#include <map>
#include <set>
#include <span>

#include "formats/inventor/coin/values.h"
#include "formats/inventor/exchange.h"

class SoError;
class SoGroup;
class SoInput;
class SoProto;

namespace nr::coin {

/// There is one in a process, since Coin's handlers are global.
class Sources {
 public:
  /// The warnings and the names of files go into `scene`.
  explicit Sources(InventorScene& scene);

  /// Returns the same graph each time that it is given the same file.
  SoGroup& read(const std::filesystem::path& path);

  /// Returns the first of a node's addresses that is a local file. With none, it warns.
  std::optional<std::filesystem::path> find(std::span<const SbString> addresses,
                                            const SoNode& node);

  std::optional<Place> place_of(const SoNode& node) const;
  /// Gives each message once, however many nodes it is true of.
  void warn(const SoNode& node, const std::string& message);
  [[noreturn]] void refuse(const SoNode& node, std::string message) const;

  /// Any thread may call this.
  static std::size_t bytes_read();

 private:
  class Input;

  /// A word that may have begun a node. Coin stamps a node from a counter whenever a field is set.
  struct Word {
    SbUniqueId next_stamp;
    SbName word;
    Span span;
  };

  /// Goes back from the time when the node was last set, to its own word if `is_own`.
  Span span_of(const SoNode& node, bool is_own) const;
  Remark remark(const Span& span, std::string text) const;
  void warn(const Span& span, const std::string& message);
  /// `also_from` is a second file that the addresses may be relative to.
  std::optional<std::filesystem::path> find(std::span<const SbString> addresses, const Span& span,
                                            const SourceFile& also_from);
  SoGroup& parse(const std::filesystem::path& path);
  SoProto* find_proto(std::span<const SbString> addresses);
  void note_error(const SoError& error);

  InventorScene& scene_;
  std::vector<std::unique_ptr<const SourceFile>> files_;
  std::map<std::filesystem::path, SoGroup*> graphs_;  ///< A graph is null while it is parsed.
  std::vector<Word> words_;
  std::vector<Input*> inputs_;  ///< These are the files that are being parsed, outermost first.
  std::set<std::string> warned_;
};

}  // namespace nr::coin
