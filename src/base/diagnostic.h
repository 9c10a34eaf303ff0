// Errors and warnings, and how base/ fits together. files/ reads bytes into a SourceFile
// (source.h). A Span points into one, and becomes a Place when a Diagnostic is made of it. A stage
// collects those in Diagnostics, or throws them as a Failure; only a front end prints them. text.h
// and suggest.h word the messages, limits.h bounds the work, and system/ wraps threads, processes
// and signals.
#pragma once

#include <exception>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/source.h"

namespace nr {

enum class Severity { Warning, Error };

/// A remark is a sentence, with the place that it is about if it has one.
struct Remark {
  std::optional<Place> place;
  std::string text;
};

/// Where the text or the span is not UTF-8, the remark says so, since that is the likely cause.
Remark remark_at(const Span& span, std::string text);

struct Diagnostic {
  Severity severity = Severity::Error;
  Remark remark;
  std::vector<Remark> notes;
};

/// Formats a diagnostic as a compiler does: place, message, source line, caret and notes.
std::string format_diagnostic(const Diagnostic& diagnostic, bool coloured = false);

/// A Failure ends a job. It holds at least one error, and any earlier warnings.
class Failure : public std::exception {
 public:
  explicit Failure(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// Returns the first error's sentence, without its place.
  const std::string& reason() const;
  const char* what() const noexcept override { return text_.c_str(); }

 private:
  std::vector<Diagnostic> diagnostics_;
  std::string text_;
};

[[noreturn]] void fail(std::string message);
[[noreturn]] void fail(const Span& span, std::string message);

/// Collects what a stage finds, so that one run reports several faults. A place is reported once,
/// however often a loop or an instance reaches it.
class Diagnostics {
 public:
  /// Throws a Failure once there are too many errors to be of use.
  void add(Diagnostic diagnostic);
  void report(Severity severity, const Span& span, std::string message,
              std::vector<Remark> notes = {});
  void error(const Span& span, std::string message, std::vector<Remark> notes = {});
  void warning(const Span& span, std::string message, std::vector<Remark> notes = {});

  /// Adds this note to every diagnostic from now on. An empty one adds none.
  void set_context(std::string note) { context_ = std::move(note); }

  /// Says whether `add` would keep a diagnostic at this place, so a loop can skip wording it.
  bool wants(Severity severity, const Span& span) const;

  bool has_errors() const { return errors_ > 0; }
  const std::vector<Diagnostic>& all() const { return all_; }
  void throw_if_errors() const;

 private:
  std::vector<Diagnostic> all_;
  std::string context_;
  std::set<std::tuple<Severity, const SourceFile*, std::uint32_t>> seen_;
  int errors_ = 0;
  int warnings_ = 0;
};

/// Returns the collected diagnostics, and then those of the failure that are not among them.
std::vector<Diagnostic> everything_found(const Diagnostics& collected, const Failure& failure);

}  // namespace nr
