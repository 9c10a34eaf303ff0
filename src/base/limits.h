// Bounds that turn a runaway input into a message. docs/limits.md lists them for users.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace nr {

/// In the order of `kLimitRows`.
enum class Limit : std::uint8_t {
  Nesting,
  Recursion,
  Includes,
  Steps,
  Calls,
  ListItems,
  StringBytes,
  Nodes,
  Lights,
  FileBytes,
  TexturePixels,
  ClipPoses,
  ModelNumbers,
  Pixels,
  Samples,
  Bounces,
  Frames,
  Tests,
  Rays,
};

struct LimitRow {
  std::string_view name;  ///< Its flag is --max-NAME.
  std::int64_t usual;
  std::int64_t most;  ///< Past this, some index or stack would not hold.
};

constexpr std::array<LimitRow, 19> kLimitRows{{
    {"nesting", 250'000, 1'000'000'000},
    {"recursion", 10'000, 1'000'000'000},
    {"includes", 100'000, 1'000'000'000},
    {"steps", 50'000'000, 1'000'000'000'000'000},
    {"calls", 2'000'000, 1'000'000'000'000'000},
    {"list-items", 5'000'000, 1'000'000'000},
    {"string-bytes", 100'000, 1'000'000'000},
    {"nodes", 5'000'000, 1'000'000'000},
    {"lights", 10'000, 1'000'000'000},
    {"file-bytes", 4'000'000'000, 4'290'000'000},  // Offsets in a text are 32 bits wide.
    {"texture-pixels", 1 << 27, 400'000'000},      // stb counts a picture's bytes in an int.
    {"clip-poses", 20'000'000, 1'000'000'000},     // Each takes 56 bytes, however few the file's.
    {"model-numbers", 100'000'000, 4'000'000'000},
    {"pixels", 1 << 27, 400'000'000},
    {"samples", 65'536, 1'000'000},
    {"bounces", 1'000, 2'000},  // explain recurses over them.
    {"frames", 1'000'000, 1'000'000'000},
    {"tests", 50'000, 1'000'000'000'000'000},
    {"rays", 16, 1'000'000'000},
}};

// The limits are the whole process's.
std::int64_t limit_of(Limit limit);
/// The value is from 1 to the row's `most`.
void set_limit(Limit limit, std::int64_t value);

inline bool exceeds(double count, Limit limit) {
  return count > static_cast<double>(limit_of(limit));
}

/// For a limit whose `most` is an int.
inline int int_limit(Limit limit) {
  return static_cast<int>(limit_of(limit));
}

/// "the limit of 10,000 (--max-lights)".
std::string limit_text(Limit limit);

/// These have no flag: a file format or the call stack sets them.
namespace limits {

constexpr int kReportedErrors = 25;
constexpr int kReportedWarnings = 50;

/// Parentheses and operators inside one another.
constexpr int kExpressionDepth = 1'000;
/// Lists inside one another.
constexpr int kListDepth = 100;
/// Params that each use one written after them, a Function's defaults that call another, and
/// definitions with references that one Reach passes through.
constexpr int kParameterChain = 200;
/// Procedural materials inside one another, and the plain ones that they blend at one point.
constexpr int kMaterialParts = 256;
constexpr int kNoiseOctaves = 32;

/// The JPEG and TGA formats store a side in 16 bits.
constexpr int kPictureSide = 65'535;
constexpr int kFilterRadius = 32;
constexpr int kThreads = 1'024;

}  // namespace limits
}  // namespace nr
