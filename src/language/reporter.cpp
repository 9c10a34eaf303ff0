#include "language/reporter.h"

#include <fmt/format.h>

#include "base/text.h"

namespace nr {
namespace {

/// Innermost first. A run of one statement is one note, and the middle of a long chain is left out.
std::vector<Remark> instance_notes(const std::vector<Statement>& instances) {
  constexpr std::size_t kShownAtEachEnd = 5;
  std::vector<std::pair<Statement, int>> runs;
  for (auto instance = instances.rbegin(); instance != instances.rend(); ++instance) {
    if (instance->keyword() != Keyword::Instance) {
      continue;  // An unused definition that is only being tried.
    }
    if (runs.empty() || runs.back().first != *instance) {
      runs.emplace_back(*instance, 0);
    }
    ++runs.back().second;
  }
  std::vector<Remark> notes;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto& [instance, times] = runs[i];
    if (i < kShownAtEachEnd || i + kShownAtEachEnd >= runs.size()) {
      notes.push_back(remark_at(instance.span(),
                                fmt::format("in the instance of {} here{}", quote(instance.name()),
                                            times > 1 ? ", " + counted(times, "time") : "")));
    } else if (i == kShownAtEachEnd) {
      notes.push_back(remark_at(instance.span(), "in more instances, from here on"));
    }
  }
  return notes;
}

}  // namespace

void Reporter::error(const Span& span, std::string message, std::vector<Remark> notes) {
  report(Severity::Error, span, std::move(message), std::move(notes));
}

void Reporter::warning(const Span& span, std::string message, std::vector<Remark> notes) {
  report(Severity::Warning, span, std::move(message), std::move(notes));
}

void Reporter::stop(const Span& span, std::string message) {
  diagnostics_.add({Severity::Error, remark_at(span, std::move(message)), chain_to(span)});
  throw Failure(diagnostics_.all());
}

void Reporter::relay(Diagnostic diagnostic, const Span& named_at) {
  if (!diagnostic.remark.place) {
    return report(diagnostic.severity, named_at, diagnostic.remark.text, {});
  }
  if (!relayed_.emplace(named_at.file, format_diagnostic(diagnostic)).second) {
    return;
  }
  if (diagnostic.remark.place->file != named_at.file->path().string()) {
    diagnostic.notes.push_back(remark_at(named_at, "in the file named here"));
  }
  for (Remark& note : chain_to(named_at)) {
    diagnostic.notes.push_back(std::move(note));
  }
  diagnostics_.add(std::move(diagnostic));
}

void Reporter::report(Severity severity, const Span& span, std::string message,
                      std::vector<Remark> notes) {
  if (!is_muted_ && diagnostics_.wants(severity, span)) {
    for (Remark& note : chain_to(span)) {
      notes.push_back(std::move(note));
    }
    diagnostics_.report(severity, span, std::move(message), std::move(notes));
  }
}

std::vector<Remark> Reporter::chain_to(const Span& span) const {
  std::vector<Remark> notes = instance_notes(instances_);
  for (Remark& note : sources_.include_chain(span.file)) {
    notes.push_back(std::move(note));
  }
  return notes;
}

}  // namespace nr
