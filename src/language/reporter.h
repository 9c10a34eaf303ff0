#pragma once

#include <utility>

#include "language/sources.h"

namespace nr {

/// Adds to each diagnostic the instances and includes that led to it.
class Reporter {
 public:
  Reporter(const Sources& sources, Diagnostics& diagnostics)
      : sources_(sources), diagnostics_(diagnostics) {}

  void error(const Span& span, std::string message, std::vector<Remark> notes = {});
  void warning(const Span& span, std::string message, std::vector<Remark> notes = {});
  /// An error after which evaluation cannot go on.
  [[noreturn]] void stop(const Span& span, std::string message);
  /// Passes on what was found in another file, such as a mesh, which is named at `named_at`.
  void relay(Diagnostic diagnostic, const Span& named_at);

  /// While muted it drops errors and warnings. Returns what it was before.
  bool mute(bool is_muted) { return std::exchange(is_muted_, is_muted); }

  /// Whether an error there would be kept, so that a loop can skip wording it.
  bool would_report(const Span& span) const {
    return !is_muted_ && diagnostics_.wants(Severity::Error, span);
  }
  bool has_errors() const { return diagnostics_.has_errors(); }

  void enter_instance(const Statement& instance) { instances_.push_back(instance); }
  void leave_instance() { instances_.pop_back(); }
  /// Outermost first.
  const std::vector<Statement>& instances() const { return instances_; }

 private:
  void report(Severity severity, const Span& span, std::string message, std::vector<Remark> notes);
  std::vector<Remark> chain_to(const Span& span) const;

  const Sources& sources_;
  Diagnostics& diagnostics_;
  bool is_muted_ = false;
  std::vector<Statement> instances_;
  std::set<std::pair<const SourceFile*, std::string>> relayed_;
};

}  // namespace nr
