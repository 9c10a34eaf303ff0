#include "support/scenes.h"

#include <ostream>

#include "editions/loader.h"
#include "job/load.h"
#include "render/render.h"

namespace nr {

std::ostream& operator<<(std::ostream& stream, const Vector& vector) {
  return stream << vector.x << ' ' << vector.y << ' ' << vector.z;
}

std::ostream& operator<<(std::ostream& stream, const Color& color) {
  return stream << Vector{color.r, color.g, color.b};
}

}  // namespace nr

namespace nr::test {
namespace {

Scene evaluate_text(const std::string& text, const Inputs& inputs,
                    const std::filesystem::path& name, Diagnostics& diagnostics) {
  Files files;
  const auto source = std::make_shared<const SourceFile>(name, decode_text(text, name));
  return SceneLoader(source, {}, files, diagnostics).evaluate(inputs, diagnostics);
}

}  // namespace

Scene scene_of(const std::string& text, const Inputs& inputs, const std::filesystem::path& name) {
  Diagnostics diagnostics;
  return evaluate_text(text, inputs, name, diagnostics);
}

std::string messages_of(const std::string& text, const std::filesystem::path& name) {
  Diagnostics diagnostics;
  try {
    evaluate_text(text, {}, name, diagnostics);
    return Failure(diagnostics.all()).what();
  } catch (const Failure& failure) {
    return failure.what();
  }
}

double value_of(const std::string& expression, const std::string& before) {
  const Scene scene = scene_of(before + "\nPlane { offset " + expression + " }");
  return std::get<Plane>(*scene.root->children().back().node->shape()).offset;
}

Probe::Probe(Scene scene, const Kernel& kernel)
    : scene_(std::move(scene)), world_(scene_.root), tracer_(world_, kernel) {}

std::optional<Hit> Probe::hit(Point origin, Vector direction) {
  RayPacket packet;
  packet.add(0, {origin, unit(direction)});
  if (tracer_.find_closest(packet) == 0) {
    return std::nullopt;
  }
  InteractionLanes surfaces;
  tracer_.describe(surfaces);
  return Hit{surfaces[0], tracer_.route(0)};
}

Color Probe::diffuse_at(double x, double z) {
  const Material* material = must_hit({x, 100, z}, {0, -1, 0}).material;
  return material != nullptr ? std::get<Phong>(material->look).diffuse : grey(-1);
}

Picture picture_of(const Scene& scene, Job job, const PixelFormat& format) {
  job.size = job.size.value_or(PictureSize{64, 48});
  job.samples = job.samples.value_or(1);
  return render_colors(view_of(job, scene), format).picture;
}

Picture picture_of(const std::string& text, const Job& job) {
  return picture_of(scene_of(text), job);
}

Color middle_color(const std::string& text, Job job) {
  job.size = {1, 1};
  return picture_of(scene_of(text, job.inputs), job, {.is_float = true}).stored(0, 0);
}

int pixels_differing(const Picture& a, const Picture& b, int tolerance) {
  int count = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      const Color gap = a.stored(x, y) + -1 * b.stored(x, y);
      count += 255 * magnitude(Vector{gap.r, gap.g, gap.b}) > tolerance + 0.5 ? 1 : 0;
    }
  }
  return count;
}

bool near(Color actual, Color expected, double tolerance) {
  return length(actual + -1 * expected) <= tolerance;
}

}  // namespace nr::test
