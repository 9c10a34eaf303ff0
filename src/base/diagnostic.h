// Errors and warnings. Library code collects or throws them; only a front end prints them.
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

/// A sentence, with the place it is about if it has one.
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

/// A diagnostic as a compiler shows one: place, message, source line and caret, then its notes.
std::string format_diagnostic(const Diagnostic& diagnostic, bool coloured = false);

/// The job cannot be done. Holds at least one error, and any warnings found on the way.
class Failure : public std::exception {
 public:
  explicit Failure(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// The first error's sentence, without its place.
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

  /// Whether `add` would keep a diagnostic at this place. Lets a loop skip wording it again.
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

/// What was collected before a failure, and then what it adds. It may itself start with those.
std::vector<Diagnostic> everything_found(const Diagnostics& collected, const Failure& failure);

}  // namespace nr
