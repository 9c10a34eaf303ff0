// Times the C++ library. Each line printed is one round: the microseconds to add a shape to a
// group, to cast a ray at that scene, and to cast one right after an edit to another scene.

#include <chrono>
#include <cstdio>
#include <string>

#include "nestray/nestray.h"

namespace {

template <class Work>
double microseconds_each(int count, Work work) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) {
    work(i);
  }
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
             .count() /
         count;
}

void time_round(int shapes) {
  constexpr int kCasts = 20;
  nestray::Group field;
  const double adding = microseconds_each(shapes, [&](int i) {
    const int row = i / 500;
    field.add(nestray::Sphere{{1.0 * (i % 500), 0, 1.0 * row}, 0.4});
  });
  const nestray::Scene scene(field);
  const auto cast = [&](int i) { scene.cast({1.0 * i, 5, 0}, {0, -1, 0}); };
  cast(0);
  const double casting = microseconds_each(kCasts, cast);
  nestray::Transform other;
  const double after_edits = microseconds_each(kCasts, [&](int i) {
    other.translate({1, 0, 0});
    cast(i);
  });
  std::printf("%g\t%g\t%g\n", adding, casting, after_edits);
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    std::fputs("usage: nestray_library_bench ROUNDS SHAPES\n", stderr);
    return 2;
  }
  for (int round = std::stoi(arguments[1]); round > 0; --round) {
    time_round(std::stoi(arguments[2]));
  }
  return 0;
}
