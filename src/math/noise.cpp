#include "math/noise.h"

#include <array>
#include <cstdint>

namespace nr {
namespace {

/// Ken Perlin's published permutation.
constexpr std::array<std::uint8_t, 256> kPermutation{
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103,
    30,  69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,
    197, 62,  94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174,
    20,  125, 136, 171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231,
    83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143,
    54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196,
    135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124,
    123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,
    182, 189, 28,  42,  223, 183, 170, 213, 119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101,
    155, 167, 43,  172, 9,   129, 22,  39,  253, 19,  98,  108, 110, 79,  113, 224, 232, 178, 185,
    112, 104, 218, 246, 97,  228, 251, 34,  242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,
    51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,  181, 199, 106, 157, 184, 84,  204, 176,
    115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,  222, 114, 67,  29,  24,  72,  243,
    141, 128, 195, 78,  66,  215, 61,  156, 180};

/// The directions to a cube's twelve edges, four of them twice, in Perlin's order.
constexpr std::array<Vector, 16> kGradients{{{1, 1, 0},
                                             {-1, 1, 0},
                                             {1, -1, 0},
                                             {-1, -1, 0},
                                             {1, 0, 1},
                                             {-1, 0, 1},
                                             {1, 0, -1},
                                             {-1, 0, -1},
                                             {0, 1, 1},
                                             {0, -1, 1},
                                             {0, 1, -1},
                                             {0, -1, -1},
                                             {1, 1, 0},
                                             {0, -1, 1},
                                             {-1, 1, 0},
                                             {0, -1, -1}}};

/// One coordinate, split into its lattice cell and the position in that cell.
struct LatticeAxis {
  unsigned cell;  ///< The lattice repeats every 256 cells.
  double offset;
  double blend;  ///< The share of the cell's upper corner.
};

LatticeAxis split(double coordinate) {
  const double whole = std::floor(coordinate);
  const double t = coordinate - whole;
  return {static_cast<unsigned>(whole - 256 * std::floor(whole / 256)), t,
          t * t * t * (t * (t * 6 - 15) + 10)};
}

unsigned shuffled(unsigned index) {
  return kPermutation[index % 256];
}

double mix(double low, double high, double blend) {
  return low + blend * (high - low);
}

}  // namespace

double perlin_noise(Point p) {
  if (!is_finite(p)) {
    return 0;
  }
  const LatticeAxis x = split(p.x);
  const LatticeAxis y = split(p.y);
  const LatticeAxis z = split(p.z);
  const auto corner = [&](unsigned i, unsigned j, unsigned k) {
    const unsigned hash = shuffled(shuffled(shuffled(x.cell + i) + y.cell + j) + z.cell + k);
    return dot(kGradients[hash % 16], Vector{x.offset - i, y.offset - j, z.offset - k});
  };
  const auto edge = [&](unsigned j, unsigned k) {
    return mix(corner(0, j, k), corner(1, j, k), x.blend);
  };
  const auto face = [&](unsigned k) { return mix(edge(0, k), edge(1, k), y.blend); };
  return mix(face(0), face(1), z.blend);
}

double fractal_noise(Point p, int octaves) {
  double sum = 0;
  double frequency = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += perlin_noise(as_point(frequency * as_vector(p))) / frequency;
    frequency *= 2;
  }
  return sum;
}

}  // namespace nr
