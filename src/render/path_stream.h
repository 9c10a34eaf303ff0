// The random numbers of a path, in strata that hold across its bounces. A `SampleStream` shuffles
// each pair of dimensions at random, so the samples that go one way at the first bounce are spread
// no better than by chance at the second. Here matrices that were chosen together order the pairs
// instead (as in Ahmed et al. 2025, "SZ sequences"). That takes a fifth off the variance under a
// sky, and a tenth in a room.
#pragma once

#include "render/sobol.h"

namespace nr {

class PathStream {
 public:
  /// Each hit has this many pairs of dimensions. The first is for its choices, and the others for
  /// directions.
  static constexpr std::uint32_t kPairsForEachHit = 8;

  PathStream() = default;
  [[gnu::always_inline]] explicit PathStream(const SampleStream& stream)
      : pixel_hash_(stream.pixel_hash_),
        index_(stream.shuffled(hash_in(pixel_hash_, SampleStream::kPixel))) {}

  /// Returns the matrix that orders a pair of dimensions. A hit's directions share one, since the
  /// light along one of them is only added to that along another. Deep hits have random ones.
  std::uint64_t matrix_for(std::uint32_t dimension) const {
    const std::size_t use =
        2 * (dimension / kPairsForEachHit) + (dimension % kPairsForEachHit == 0 ? 1 : 0);
    return use < kMatrices.size() ? kMatrices[use]
                                  : (hash_in(~pixel_hash_, use) & kAboveDiagonal) | kDiagonal;
  }

  /// Returns what `SampleStream::pair` does.
  Uv pair(std::uint32_t dimension) const { return pair(dimension, matrix_for(dimension)); }

  /// This has no branches, for lane_loops.h.
  [[gnu::always_inline]] Uv pair(std::uint32_t dimension, std::uint64_t matrix) const {
    const std::uint64_t hash = hash_in(pixel_hash_, SampleStream::kFirstFree + dimension);
    // A matrix orders a run of 256 samples, and each run is flipped in a way of its own.
    const std::uint32_t run = index_ & ~0xFFU;
    const auto seed = static_cast<std::uint32_t>(hash >> 16U);
    const std::uint32_t flips = SampleStream::scrambled(index_ >> 8U, seed) >> 24U;
    return SampleStream::point(run | (times(matrix, index_) ^ flips), hash, seed);
  }

 private:
  friend struct PathStreamLanes;

  // A matrix has 8 x 8 bits, with a column in each byte. It is triangular, so that each pair keeps
  // its own strata for any count of samples. tools/make-strata finds these.
  static constexpr std::array<std::uint64_t, 10> kMatrices{
      0x867F21100B050201, 0xBA553D1B0D070201, 0xAD4A2A160F040201, 0xCB7E371D0A060201,
      0xEE4328170E060201, 0xBC6B241109050201, 0xD2492E170F040201, 0xE94D3A1F0A070301,
      0x89552A170C040301, 0xDF4B2E1809070301};
  static constexpr std::uint64_t kDiagonal = 0x8040201008040201;
  static constexpr std::uint64_t kAboveDiagonal = 0x7F3F1F0F07030100;

  /// Multiplies the lowest 8 of the bits, modulo 2.
  [[gnu::always_inline]] static std::uint32_t times(std::uint64_t matrix, std::uint32_t bits) {
    const auto four_columns =
        [](std::uint64_t columns, std::uint32_t nibble) __attribute__((always_inline)) {
      const std::uint32_t bit_in_each_byte = (nibble & 0xFU) * 0x00204081U & 0x01010101U;
      return static_cast<std::uint32_t>(columns) & bit_in_each_byte * 0xFFU;
    };
    std::uint32_t sum = four_columns(matrix, bits) ^ four_columns(matrix >> 32U, bits >> 4U);
    sum ^= sum >> 16U;
    return (sum ^ sum >> 8U) & 0xFFU;
  }

  std::uint64_t pixel_hash_ = 0;
  std::uint32_t index_ = 0;  ///< This is the sample's among the places in its pixel.
};

/// This holds a stream for each lane, so that SIMD code can draw from them all.
struct PathStreamLanes {
  PerLane<std::uint64_t> pixel_hash{};
  PerLane<std::uint32_t> index{};

  [[gnu::always_inline]] PathStream operator[](std::size_t lane) const {
    PathStream stream;
    stream.pixel_hash_ = pixel_hash[lane];
    stream.index_ = index[lane];
    return stream;
  }
  [[gnu::always_inline]] void set(std::size_t lane, const PathStream& stream) {
    pixel_hash[lane] = stream.pixel_hash_;
    index[lane] = stream.index_;
  }
};

}  // namespace nr
