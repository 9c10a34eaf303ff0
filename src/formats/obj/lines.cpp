// Parses the lines of one chunk.
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>
#include <span>

#include "base/diagnostic.h"
#include "base/text.h"
#include "formats/obj/chunks.h"

namespace nr {
namespace {

bool is_blank(char letter) {
  return letter == ' ' || letter == '\t';
}

/// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
  const auto* start = std::find_if_not(text.begin(), text.end(), is_blank);
  const auto* end = std::find_if(start, text.end(), is_blank);
  text = {end, text.end()};
  return {start, end};
}

const char* skip_digits(const char* at, const char* end) {
  return std::find_if_not(at, end, is_digit);
}

const char* skip_sign(const char* at, const char* end) {
  return at != end && (*at == '-' || *at == '+') ? at + 1 : at;
}

bool is_decimal(std::string_view word) {
  // tinyobjloader stops at the 'f' of 1.0f by itself.
  word.remove_suffix(word.ends_with('f') || word.ends_with('F') ? 1 : 0);
  const char* digits = skip_sign(word.begin(), word.end());
  const char* at = skip_digits(digits, word.end());
  const bool has_point = at != word.end() && *at == '.';
  at = has_point ? skip_digits(at + 1, word.end()) : at;
  if (at - digits == (has_point ? 1 : 0)) {
    return false;
  }
  if (at != word.end() && to_lower(*at) == 'e') {
    const char* exponent = skip_sign(at + 1, word.end());
    at = skip_digits(exponent, word.end());
    return at == word.end() && at != exponent && at - exponent <= 4;
  }
  return at == word.end();
}

// The next two skip a word of NUL-terminated text, or return null if it is not of that form.

const char* past_plain_number(const char* at) {
  at += *at == '-' ? 1 : 0;
  if (!is_digit(*at)) {
    return nullptr;
  }
  while (is_digit(*++at)) {
  }
  if (*at == '.') {
    while (is_digit(*++at)) {
    }
  }
  return at;
}

const char* past_plain_corner(const char* at) {
  for (int part = 0; part < 3; ++part) {
    const char* digits = at;
    while (is_digit(*at)) {
      ++at;
    }
    if (at - digits > 9 || (part != 1 && at == digits)) {
      return nullptr;
    }
    if (*at != '/') {
      return at;
    }
    ++at;
  }
  return nullptr;
}

/// Returns the end of a `v`, `vn` or `f` line with single spaces and nothing unusual; or else null.
const char* end_of_plain_line(const char* at) {
  const bool is_face = *at == 'f';
  if (!is_face && *at != 'v') {
    return nullptr;
  }
  at += !is_face && at[1] == 'n' ? 2 : 1;
  int words = 0;
  for (; at != nullptr && *at == ' '; ++words) {
    at = is_face ? past_plain_corner(at + 1) : past_plain_number(at + 1);
  }
  return at != nullptr && *at == '\n' && (words == 3 || (is_face && words > 3)) ? at : nullptr;
}

/// A name may hold a '#', as in "usemtl Material #25", and so may Windows' NaN, "-1.#IND".
std::size_t start_of_comment(std::string_view line) {
  const std::size_t hash = line.find('#');
  if (hash == std::string_view::npos) {
    return hash;
  }
  std::string_view rest = line;
  const std::string_view keyword = take_word(rest);
  if (keyword == "usemtl" || keyword == "mtllib" || keyword == "o" || keyword == "g") {
    return line.find(" # ");
  }
  return keyword == "vn" || keyword == "vt" ? line.find(" #") : hash;
}

/// Detects a line, a point, a curve or a curved surface, or a face or a vertex that is misspelt.
bool is_undrawn(std::string_view keyword) {
  const bool lacks_space = keyword.size() > 1 && (keyword[0] == 'f' || keyword[0] == 'v') &&
                           (is_digit(keyword[1]) || keyword[1] == '-' || !is_ascii(keyword[1]));
  return lacks_space || keyword == "f" || keyword == "l" || keyword == "p" || keyword == "curv" ||
         keyword == "surf";
}

/// Accepts `7`, `7/2`, `7//3` or `7/2/3`, with each number short enough for an int.
bool is_corner(std::string_view word) {
  const char* at = word.begin();
  for (int part = 0; part < 3; ++part) {
    const char* digits = skip_sign(at, word.end());
    at = skip_digits(digits, word.end());
    if (at - digits > 9 || (part == 0 && at == digits)) {
      return false;
    }
    if (at == word.end() || *at++ != '/') {
      return at == word.end() && (is_digit(word.back()) || word.back() == '/');
    }
  }
  return false;
}

/// Stands between an OBJ file and tinyobjloader, which knows no line numbers and reads a broken
/// number as zero. It passes on one vertex or face at a time, checked, without its comment, and
/// with continued lines joined. It keeps for itself what that reader does not report.
class ChunkReader : std::streambuf {
 public:
  explicit ChunkReader(const Span& text)
      : file_(*text.file), next_(text.offset), end_(text.offset + text.length) {}

  ObjChunk read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double /*w*/) {
      static_cast<ChunkReader*>(self)->add_position({x, y, z});
    };
    callbacks.normal_cb = [](void* self, double x, double y, double z) {
      const Normal normal = unit(Normal{x, y, z});
      static_cast<ChunkReader*>(self)->chunk_.normals.push_back(is_finite(normal) ? normal
                                                                                  : Normal{});
    };
    callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
      static_cast<ChunkReader*>(self)->chunk_.uvs.push_back({u, v});
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
      static_cast<ChunkReader*>(self)->add_face({indices, static_cast<std::size_t>(count)});
    };
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // The stream would otherwise swallow a Failure.
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    current_run();
    return std::move(chunk_);
  }

 private:
  int_type underflow() override {
    while (next_ < end_) {
      if (pass_plain_line()) {
        return traits_type::to_int_type(*gptr());
      }
      read_logical_line();
      if (is_for_the_parser()) {
        line_ += '\n';
        setg(line_.data(), line_.data(), line_.data() + line_.size());
        return traits_type::to_int_type(line_.front());
      }
    }
    return traits_type::eof();
  }

  /// Nearly all the lines of a large file take this short way, and are not even copied. Without
  /// it, a million triangles take a third longer to load.
  bool pass_plain_line() {
    const char* start = file_.text().data() + next_;
    const char* end = end_of_plain_line(start);
    if (end == nullptr) {
      return false;
    }
    current_ = {&file_, static_cast<std::uint32_t>(next_), static_cast<std::uint32_t>(end - start)};
    next_ += current_.length + 1;
    char* line = const_cast<char*>(start);  // setg wants it mutable, but nothing writes to it.
    setg(line, line, line + current_.length + 1);
    return true;
  }

  std::string_view next_physical_line() {
    const std::string_view rest = file_.text().substr(std::min(next_, file_.text().size()));
    std::string_view line = rest.substr(0, rest.find('\n'));
    next_ += line.size() + 1;
    line = line.substr(0, start_of_comment(line));
    while (!line.empty() && is_blank(line.back())) {
      line.remove_suffix(1);
    }
    return line;
  }

  void read_logical_line() {
    const auto start = static_cast<std::uint32_t>(next_);
    line_ = next_physical_line();
    current_ = {&file_, start, static_cast<std::uint32_t>(line_.size())};
    while (line_.ends_with('\\')) {
      line_.back() = ' ';
      line_ += next_physical_line();
    }
    if (!std::ranges::all_of(line_, is_ascii)) {
      blank_out_wide_spaces(line_);
      // A name is taken from the file by its offsets, so only lines of numbers may get shorter.
      const char first = to_lower(glyph_at(trimmed(line_), 0).ascii);
      line_ = first == 'v' || first == 'f' ? with_ascii_punctuation(line_) : line_;
    }
  }

  bool is_for_the_parser() {
    std::string_view rest = line_;
    const std::string_view keyword = take_word(rest);
    const auto start = line_.begin() + (keyword.data() - line_.data());
    std::transform(start, start + std::ssize(keyword), start, to_lower);
    if (keyword == "v" || keyword == "vn" || keyword == "vt") {
      take_numbers(rest, keyword == "vt" ? 1 : 3);
      if (keyword == "v" && !rest.empty()) {
        add_color(rest);
      }
      return true;
    }
    if ((keyword == "f" || keyword == "fo") && !rest.empty()) {
      check_corners(rest);
      std::ranges::replace(line_, 'o', ' ');  // "fo" is the format's older word.
      return true;
    }
    if (keyword == "usemtl") {
      material_ = span_of(trimmed(rest));
    } else if (keyword == "mtllib") {
      chunk_.libraries.push_back(span_of(trimmed(rest)));
    } else if (keyword == "s") {
      smoothing_ = span_of(rest.empty() ? keyword : trimmed(rest));
    } else if (keyword == "o" || keyword == "g") {
      // One with no name still ends the one before, so it gets an empty span at its own place.
      Span& name = keyword == "o" ? object_ : group_;
      name = span_of(trimmed(rest).empty() ? keyword.substr(1) : trimmed(rest));
    } else if (chunk_.undrawn.file == nullptr && is_undrawn(keyword)) {
      chunk_.undrawn = span_of(keyword);
    }
    return false;
  }

  // On a continued line a part may lie past the first line, which then stands for it.
  Span span_of(std::string_view part) const {
    const auto start = static_cast<std::uint32_t>(part.data() - line_.data());
    const auto length = static_cast<std::uint32_t>(part.size());
    return !part.empty() && start + length <= current_.length
               ? Span{&file_, current_.offset + start, length}
               : current_;
  }

  void take_numbers(std::string_view& numbers, int needed) const {
    // Exporters write "nan" for the normal of a face with no area. It reads as zero: no normal.
    const bool is_position = line_[line_.find('v') + 1] <= ' ';
    for (int found = 0; found < needed; ++found) {
      const std::string_view word = take_word(numbers);
      if (word.empty()) {
        fail(current_,
             fmt::format("this line needs {}, but has {}", counted(needed, "number"), found));
      }
      const bool has_comma = word.find(',') != std::string_view::npos;
      if (!is_decimal(word) && (is_position || has_comma)) {
        fail(span_of(word), quote(word) + " is not a number" +
                                (has_comma ? "; write a decimal point, not a comma" : ""));
      }
    }
  }

  void check_corners(std::string_view corners) const {
    for (std::string_view word = take_word(corners); !word.empty(); word = take_word(corners)) {
      if (!is_corner(word)) {
        fail(span_of(word),
             quote(word) + " is not a corner of a face, such as 7, 7/2, 7//3 or 7/2/3");
      }
    }
  }

  /// Takes the numbers after a position, which is added next.
  void add_color(std::string_view numbers) {
    const std::optional<double> red = parse_number(take_word(numbers));
    const std::optional<double> green = parse_number(take_word(numbers));
    const std::optional<double> blue = parse_number(take_word(numbers));
    if (red && green && blue) {
      chunk_.colors.resize(chunk_.positions.size(), kNoVertexColor);
      chunk_.colors.push_back({*red, *green, *blue});
      if (const std::optional<double> seventh = parse_number(take_word(numbers))) {
        chunk_.sevenths.push_back({chunk_.positions.size(), *seventh});
      }
    }
  }

  void add_position(Point position) {
    if (!is_finite(position)) {
      fail(current_, "this vertex has a number that is too large");
    }
    chunk_.positions.push_back(position);
  }

  ObjRun& current_run() {
    std::vector<ObjRun>& runs = chunk_.runs;
    if (runs.empty() || runs.back().material.offset != material_.offset ||
        runs.back().smoothing.offset != smoothing_.offset ||
        runs.back().object.offset != object_.offset || runs.back().group.offset != group_.offset) {
      runs.push_back({material_, smoothing_, object_, group_});
    }
    return runs.back();
  }

  void add_face(std::span<const tinyobj::index_t> corners) {
    const ObjIndices before{static_cast<int>(chunk_.positions.size()),
                            static_cast<int>(chunk_.normals.size()),
                            static_cast<int>(chunk_.uvs.size())};
    chunk_.faces.push_back({current_, static_cast<std::uint32_t>(corners.size()), before});
    ++current_run().face_count;
    for (const tinyobj::index_t& corner : corners) {
      chunk_.corners.push_back({corner.vertex_index, corner.normal_index, corner.texcoord_index});
    }
  }

  const SourceFile& file_;
  std::size_t next_;
  std::size_t end_;
  std::string line_;
  Span current_;  ///< This line was passed on last.
  // These follow the latest `usemtl`, `s`, `o` and `g`, and have no file before the first.
  Span material_;
  Span smoothing_;
  Span object_;
  Span group_;
  ObjChunk chunk_;
};

}  // namespace

ObjChunk read_chunk(const Span& text) {
  return ChunkReader(text).read();
}

}  // namespace nr
