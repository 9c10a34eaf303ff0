// Scenes from text, and rays and pictures of them.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "accel/tracer.h"
#include "job/job.h"

namespace nr {

std::ostream& operator<<(std::ostream& stream, const Vector& vector);
std::ostream& operator<<(std::ostream& stream, const Color& color);

}  // namespace nr

namespace nr::test {

/// As if it were the file `name`. Throws a Failure on an error.
Scene scene_of(const std::string& text, const Inputs& inputs = {},
               const std::filesystem::path& name = "scene.txt");

/// All its errors and warnings, as the program shows them.
std::string messages_of(const std::string& text, const std::filesystem::path& name = "scene.txt");

/// The value of an expression.
double value_of(const std::string& expression, const std::string& before = "");

struct Hit : SurfaceInteraction {
  Route route;
};

/// One ray at a time.
class Probe {
 public:
  explicit Probe(Scene scene, const Kernel& kernel = find_kernel(""));
  explicit Probe(const std::string& text) : Probe(scene_of(text)) {}

  const Scene& scene() const { return scene_; }
  /// The direction is made a unit vector.
  std::optional<Hit> hit(Point origin, Vector direction);
  /// Of a ray that must hit.
  Hit must_hit(Point origin, Vector direction) { return hit(origin, direction).value(); }
  /// Of the plain material under a point, seen from far above.
  Color diffuse_at(double x, double z);

 private:
  Scene scene_;
  World world_;
  Tracer tracer_;
};

/// A small picture with one sample, unless the job says otherwise.
Picture picture_of(const Scene& scene, Job job = {}, const PixelFormat& format = {});
Picture picture_of(const std::string& text, const Job& job = {});

/// The unrounded colour at the very middle of the picture.
Color middle_color(const std::string& text, Job job = {});

/// Of equal size. Counts the pixels in which a channel differs by more than `tolerance` / 255.
int pixels_differing(const Picture& a, const Picture& b, int tolerance = 0);

template <class Kind>
bool near(Triple<Kind> actual, Vector expected, double tolerance = 1e-6) {
  return length(as_vector(actual) - expected) <= tolerance;
}
bool near(Color actual, Color expected, double tolerance = 1e-6);

}  // namespace nr::test
