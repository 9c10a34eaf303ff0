#pragma once

#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "image/color.h"

namespace nr {

/// Stands between an OBJ file and tinyobjloader, which knows no line numbers and reads a broken
/// number as zero. It passes on one vertex or face at a time, checked, without its comment, and
/// with continued lines joined. It keeps for itself what that reader does not report.
class ObjLines : public std::streambuf {
 public:
  /// `text` must be whole lines.
  explicit ObjLines(const Span& text)
      : file_(*text.file), next_(text.offset), end_(text.offset + text.length) {}

  /// Returns the line that was passed on last.
  const Span& current() const { return current_; }
  /// Returns what follows the latest `usemtl`. The span has no file before the first.
  const Span& material() const { return material_; }
  /// Returns what follows the latest `s`. The span has no file before the first.
  const Span& smoothing() const { return smoothing_; }
  /// Returns the three numbers after the position on the latest `v` line, if it has them.
  const std::optional<Color>& vertex_color() const { return vertex_color_; }
  /// Returns the number after a vertex's colour. It is stale if the line has no colour.
  const std::optional<double>& seventh_number() const { return seventh_number_; }
  /// Returns the first line, point, curve or curved surface. The span has no file if there is none.
  const Span& undrawn() const { return undrawn_; }
  /// Returns what follows each `mtllib`.
  const std::vector<Span>& libraries() const { return libraries_; }

 protected:
  int_type underflow() override;

 private:
  bool pass_plain_line();
  std::string_view next_physical_line();
  void read_logical_line();
  bool is_for_the_parser();
  Span span_of(std::string_view part) const;
  void take_numbers(std::string_view& numbers, int needed) const;
  void check_corners(std::string_view corners) const;

  const SourceFile& file_;
  std::size_t next_;
  std::size_t end_;
  std::string line_;
  Span current_;
  Span material_;
  Span smoothing_;
  Span undrawn_;
  std::optional<Color> vertex_color_;
  std::optional<double> seventh_number_;
  std::vector<Span> libraries_;
};

}  // namespace nr
