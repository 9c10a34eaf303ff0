// Owen-scrambled Sobol points (Burley 2020, "Practical hash-based Owen scrambling"). Each pair of
// dimensions is Sobol's first two, scrambled and shuffled by a hash of its own.
#pragma once

#include "accel/packet.h"
#include "image/texture.h"
#include "math/hash.h"

namespace nr {

/// The random numbers of one sample of one pixel.
class SampleStream {
 public:
  // The pairs of dimensions before an integrator's own.
  static constexpr std::uint32_t kPixel = 0;
  static constexpr std::uint32_t kLens = 1;
  static constexpr std::uint32_t kFirstFree = 2;

  SampleStream() = default;
  [[gnu::always_inline]] SampleStream(std::uint64_t pixel_hash, std::uint32_t sample)
      : pixel_hash_(pixel_hash), sample_(sample) {}

  /// Returns one of `count` streams that are spread evenly, also over the pixel's other samples.
  [[gnu::always_inline]] SampleStream part(std::uint32_t index, std::uint32_t count) const {
    return {pixel_hash_, sample_ * count + index};
  }

  /// Returns two numbers between 0 and 1. The first has 52 random bits, so it can make many
  /// choices.
  [[gnu::always_inline]] Uv pair(std::uint32_t dimension) const {
    const std::uint64_t hash = hash_in(pixel_hash_, dimension);
    return point(shuffled(hash), hash, remixed(hash));
  }

 private:
  friend struct StreamLanes;
  friend class PathStream;

  [[gnu::always_inline]] static std::uint64_t remixed(std::uint64_t hash) {
    return (hash ^ hash >> 29U) * 0xBF58476D1CE4E5B9U;
  }

  /// Returns the sample's index among the points of the pair of dimensions that has this hash.
  [[gnu::always_inline]] std::uint32_t shuffled(std::uint64_t hash) const {
    return reversed(scrambled(reversed(sample_), remixed(hash) >> 32U));
  }

  [[gnu::always_inline]] static Uv point(std::uint32_t index, std::uint64_t hash,
                                         std::uint64_t other_hash) {
    const std::uint32_t low_bits =
        (index ^ static_cast<std::uint32_t>(other_hash)) * 0x9E3779B9U >> 12U;
    return {(reversed(scrambled(index, hash)) + (low_bits + 0.5) * 0x1p-20) * 0x1p-32,
            (reversed(scrambled(times_pascal(index), hash >> 32U)) + 0.5) * 0x1p-32};
  }

  [[gnu::always_inline]] static std::uint32_t reversed(std::uint32_t bits) {
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0F0F0F0FU) << 4U | (bits >> 4U & 0x0F0F0F0FU);
    bits = (bits & 0x33333333U) << 2U | (bits >> 2U & 0x33333333U);
    return (bits & 0x55555555U) << 1U | (bits >> 1U & 0x55555555U);
  }

  /// Flips each bit by a hash of those below it (Laine and Karras 2011, with Vegdahl's constants).
  [[gnu::always_inline]] static std::uint32_t scrambled(std::uint32_t bits, std::uint64_t hash) {
    const auto seed = static_cast<std::uint32_t>(hash);
    bits ^= bits * 0x3D20ADEAU;
    bits = (bits + seed) * (seed >> 16U | 1U);
    bits ^= bits * 0x05526C56U;
    return bits ^ bits * 0x53A22864U;
  }

  /// The matrix of Sobol's second dimension is Pascal's triangle, modulo 2.
  [[gnu::always_inline]] static std::uint32_t times_pascal(std::uint32_t bits) {
    bits ^= bits >> 1U & 0x55555555U;
    bits ^= bits >> 2U & 0x33333333U;
    bits ^= bits >> 4U & 0x0F0F0F0FU;
    bits ^= bits >> 8U & 0x00FF00FFU;
    return bits ^ bits >> 16U;
  }

  std::uint64_t pixel_hash_ = 0;
  std::uint32_t sample_ = 0;
};

/// This holds a stream for each lane, so that SIMD code can draw from them all.
struct StreamLanes {
  PerLane<std::uint64_t> pixel_hash{};
  PerLane<std::uint32_t> sample{};

  [[gnu::always_inline]] SampleStream operator[](std::size_t lane) const {
    return {pixel_hash[lane], sample[lane]};
  }
  void set(std::size_t lane, const SampleStream& stream) {
    pixel_hash[lane] = stream.pixel_hash_;
    sample[lane] = stream.sample_;
  }
};

}  // namespace nr
