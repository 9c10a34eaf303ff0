// The fields of one shape, light, camera or material, whoever gives them. A scene file and the C++
// library each implement this interface, so both meet the same checks and the same messages.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/diagnostic.h"
#include "base/text.h"
#include "image/color.h"
#include "math/vector.h"

namespace nr {

/// Names a field by its word in the scene language, or by a number that its reader knows it by.
struct FieldName {
  std::string_view word;
  int number = -1;

  FieldName(const char* text) : word(text) {}
  template <class Id>
  requires std::is_enum_v<Id> FieldName(Id id) : number(static_cast<int>(id)) {}
};

/// A field that is missing, or that has an error, gives its default.
class FieldReader {
 public:
  virtual ~FieldReader() = default;

  virtual bool has(FieldName name) const = 0;
  /// Fills all the values and returns true, or returns false.
  virtual bool numbers(FieldName name, std::span<double> values) = 0;
  virtual std::optional<bool> is_on(FieldName name) = 0;
  /// Reports at the field, or at its block if the field is not given.
  virtual void report(Severity severity, FieldName name, const std::string& message) = 0;
  /// Returns the field's word as the user spelt it, in quotes.
  virtual std::string quoted_word(FieldName name) const { return quote(name.word); }
  /// Whether the field is worked out, and not written as plain numbers.
  virtual bool is_computed(FieldName /*name*/) const { return false; }
  /// Whether any field that was read so far follows `time`.
  virtual bool depends_on_time() const { return false; }

  double number(FieldName name, double otherwise);
  /// Reads a number that may not be negative.
  double length(FieldName name, double otherwise);
  /// Reads a length, and warns of a plain 0, which hides the shape.
  double size(FieldName name, double otherwise);
  Vector vector(FieldName name, Vector otherwise);
  /// Reads a vector, and makes it a unit one.
  Vector direction(FieldName name, Vector otherwise);
  Point point(FieldName name, Point otherwise);
  Color color(FieldName name, Color otherwise);

  void error(FieldName name, const std::string& message) { report(Severity::Error, name, message); }
  void warning(FieldName name, const std::string& message) {
    report(Severity::Warning, name, message);
  }
};

/// Notes which fields a function asks for. The grammar is made from these notes, so the one line
/// that reads a field also declares it.
class FieldRecorder final : public FieldReader {
 public:
  struct Field {
    std::string_view word;
    int arity;  ///< A switch has 0.
  };

  const std::vector<Field>& fields() const { return fields_; }

  bool has(FieldName /*name*/) const override { return false; }
  bool numbers(FieldName name, std::span<double> values) override {
    fields_.push_back({name.word, static_cast<int>(values.size())});
    return false;
  }
  std::optional<bool> is_on(FieldName name) override {
    fields_.push_back({name.word, 0});
    return std::nullopt;
  }
  void report(Severity /*severity*/, FieldName /*name*/, const std::string& /*message*/) override {}

 private:
  std::vector<Field> fields_;
};

/// Formats a number for a message.
std::string short_number(double value);

/// Reads `lookAt` or `direction`, for a thing of this `kind` at `origin`. Returns a unit vector.
Vector read_aim(FieldReader& fields, std::string_view kind, Point origin, Vector otherwise);

/// Returns a unit vector at right angles to `forward`, from `up` or else from 0 1 0.
Vector read_up(FieldReader& fields, Vector forward);

}  // namespace nr
