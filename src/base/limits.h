// Bounds that turn a runaway scene into a message. docs/language.md lists them for users.
#pragma once

#include <cstdint>

namespace nr::limits {

constexpr int kReportedErrors = 25;
constexpr int kReportedWarnings = 50;

/// Offsets in a text file are 32 bits wide.
constexpr std::uintmax_t kFileBytes = 4'000'000'000;
/// Parentheses and operators inside one another.
constexpr int kExpressionDepth = 1'000;
/// Instances of one definition inside one another. Plain nesting has no limit.
constexpr int kRecursionDepth = 10'000;
/// Params that each use one written after them.
constexpr int kParameterChain = 200;
constexpr int kIncludesRun = 100'000;
constexpr std::int64_t kStatementsRun = 50'000'000;
constexpr std::int64_t kNodes = 5'000'000;
/// Counting each instance of a lamp.
constexpr int kLights = 10'000;
/// Procedural materials inside one another, and the plain ones that they blend at one point.
constexpr int kMaterialParts = 256;
constexpr int kNoiseOctaves = 32;
/// A clip's frames times its bones. Each takes 56 bytes, however few the file spends on it.
constexpr std::int64_t kBonePlaces = 20'000'000;
/// Read from one glTF file's accessors, which may share their bytes or have none.
constexpr std::int64_t kModelNumbers = 100'000'000;

/// The JPEG and TGA formats store a side in 16 bits.
constexpr int kPictureSide = 65'535;
/// stb_image_write counts a picture's bytes in an int.
constexpr std::int64_t kPixels = 1 << 27;
constexpr int kFrames = 1'000'000;
constexpr int kSamples = 65'536;
constexpr int kBounces = 1'000;
constexpr int kFilterRadius = 32;
constexpr int kThreads = 1'024;

}  // namespace nr::limits
