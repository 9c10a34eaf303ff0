#include "api/convert.h"

namespace nr {
namespace {

std::string text_of_all(const std::vector<nestray::Diagnostic>& diagnostics) {
  std::string text;
  for (const nestray::Diagnostic& diagnostic : diagnostics) {
    text += diagnostic.text;
  }
  text.erase(text.find_last_not_of('\n') + 1);
  return text;
}

std::vector<nestray::Diagnostic> only_error(std::string message) {
  return public_diagnostics({{Severity::Error, {std::nullopt, std::move(message)}, {}}});
}

}  // namespace

std::vector<nestray::Diagnostic> public_diagnostics(const std::vector<Diagnostic>& diagnostics) {
  std::vector<nestray::Diagnostic> all;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Place place = diagnostic.remark.place.value_or(Place{});
    all.push_back({diagnostic.severity == Severity::Error, diagnostic.remark.text, place.file,
                   place.line, place.column, format_diagnostic(diagnostic)});
  }
  return all;
}

void refuse_call(std::string message) {
  throw nestray::Error(only_error(std::move(message)));
}

}  // namespace nr

namespace nestray {

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(nr::text_of_all(diagnostics)), diagnostics_(std::move(diagnostics)) {}

Cancelled::Cancelled() : Error(nr::only_error("the render was cancelled")) {}

std::string_view version() {
  return NESTRAY_VERSION;
}

}  // namespace nestray
