#include "render/render.h"

#include <atomic>
#include <mutex>

#include "base/system/parallel.h"
#include "base/system/stopwatch.h"
#include "render/film.h"
#include "render/integrators/first_hit.h"
#include "render/integrators/whitted.h"

namespace nr {
namespace {

/// Hands out the tiles of a region, row by row.
class Tiles {
 public:
  Tiles(const Region& region, int side, const Progress& progress, Shard shard = {})
      : region_(region),
        shard_(shard),
        side_(side),
        across_((region.right() + side - 1) / side - region.x / side),
        count_((across_ * ((region.bottom() + side - 1) / side - region.y / side) - shard.index +
                shard.count - 1) /
               shard.count),
        progress_(progress) {}

  std::optional<Region> take() {
    const int turn = next_++;
    if (turn >= count_) {
      return std::nullopt;
    }
    const int index = shard_.index + turn * shard_.count;
    const int left = (region_.x / side_ + index % across_) * side_;
    const int top = (region_.y / side_ + index / across_) * side_;
    const int x = std::max(left, region_.x);
    const int y = std::max(top, region_.y);
    return Region{x, y, std::min(left + side_, region_.right()) - x,
                  std::min(top + side_, region_.bottom()) - y};
  }

  bool has_more() const { return next_ < count_; }

  void report_done() {
    if (!progress_) {
      return;
    }
    const std::lock_guard lock(mutex_);
    if (is_stopped_) {
      return;
    }
    try {
      progress_(static_cast<double>(++done_) / count_);
    } catch (...) {
      is_stopped_ = true;
      next_ = count_;
      throw;
    }
  }

 private:
  Region region_;
  Shard shard_;
  int side_;
  int across_;
  int count_;
  const Progress& progress_;
  std::atomic<int> next_ = 0;
  std::mutex mutex_;
  int done_ = 0;
  bool is_stopped_ = false;
};

/// A tile also traces the samples around it that its filter reaches, so a wide filter wants large
/// ones.
int tile_side_for(const Filter& filter) {
  return margin_of(filter) == 0 ? 32 : 32 + 16 * std::min(margin_of(filter), 6);
}

/// A small picture of a simple scene is done on one thread in about the time that others take to
/// start. That saves a quarter of what a course's scene costs beyond start-up.
constexpr double kSecondsToStartThreads = 0.005;

bool is_small(const RenderOptions& options) {
  constexpr std::int64_t kFewRays = 100'000;
  return std::int64_t{options.region.width} * options.region.height * options.sampling.count <
         kFewRays;
}

}  // namespace

Rendered render_tiles(const View& view, const PixelFormat& format, const Progress& progress,
                      const MakeIntegrator& make_integrator) {
  const RenderOptions& options = view.options;
  Rendered rendered{Picture(options.region.width, options.region.height, format), {}};
  const Lens lens(view);
  const Sampler sampler(options.sampling);
  Tiles tiles(options.region, tile_side_for(options.filter), progress, options.shard);
  std::mutex mutex;
  const auto render_for = [&](double seconds) {
    const Stopwatch stopwatch;
    const auto integrator = make_integrator(view);
    Film film(options, rendered.picture);
    SampleColors samples;
    while (const std::optional<Region> tile =
               stopwatch.seconds() < seconds ? tiles.take() : std::nullopt) {
      for_each_batch(film.start(*tile), lens, sampler, options.sampling.count,
                     [&](const SampleBatch& batch) {
                       integrator->integrate(batch, samples);
                       film.add(batch, samples);
                     });
      film.develop();
      tiles.report_done();
    }
    const std::lock_guard lock(mutex);
    rendered.rays.add(integrator->counts());
  };
  if (is_small(options)) {
    render_for(kSecondsToStartThreads);
  }
  if (tiles.has_more()) {
    parallel_each(static_cast<std::size_t>(thread_count()),
                  [&](std::size_t) { render_for(kInfinity); });
  }
  return rendered;
}

namespace {

Rendered render_surfaces(const View& view, const PixelFormat& format, Color of_a_miss,
                         const FirstHitIntegrator::ColorOf& color_of) {
  View plain = view;
  plain.options.sampling = {};
  plain.options.filter = {};
  return render_tiles(plain, format, {}, [&](const View& moment) {
    return std::make_unique<FirstHitIntegrator>(moment, color_of, of_a_miss);
  });
}

}  // namespace

Rendered render_colors(const View& view, const PixelFormat& format, const Progress& progress) {
  return render_tiles(view, format, progress, [&](const View& moment) {
    return std::make_unique<WhittedIntegrator>(moment, format.has_alpha);
  });
}

Rendered render_depths(const View& view, double near, double far, const PixelFormat& format) {
  if (view.rules.diagrams == Diagrams::Signed) {
    std::swap(near, far);
  }
  return render_surfaces(view, format, {}, [=](const SurfaceInteraction& surface) {
    return grey(std::clamp((far - surface.t) / (far - near), 0.0, 1.0));
  });
}

Rendered render_normals(const View& view, const PixelFormat& format) {
  if (view.rules.diagrams == Diagrams::Signed) {
    return render_surfaces(view, format, grey(0.5), [](const SurfaceInteraction& surface) {
      return grey(0.5) + 0.5 * Color{surface.shading.x, surface.shading.y, surface.shading.z};
    });
  }
  return render_surfaces(view, format, {}, [](const SurfaceInteraction& surface) {
    return Color{std::abs(surface.shading.x), std::abs(surface.shading.y),
                 std::abs(surface.shading.z)};
  });
}

Picture only_own_tiles(const Picture& picture, const RenderOptions& options) {
  Picture kept(picture.width(), picture.height(),
               {picture.format().has_alpha, picture.format().is_float});
  const Progress unwatched;
  const Region& region = options.region;
  Tiles tiles(region, tile_side_for(options.filter), unwatched, options.shard);
  while (const std::optional<Region> tile = tiles.take()) {
    for (int y = tile->y - region.y; y < tile->bottom() - region.y; ++y) {
      for (int x = tile->x - region.x; x < tile->right() - region.x; ++x) {
        kept.set(x, y, picture.stored(x, y), picture.alpha(x, y));
      }
    }
  }
  return kept;
}

bool sees_anything(const View& view) {
  const Lens lens(view);
  const Sampler sampler({});
  const Progress unwatched;
  Tracer tracer(*view.world, *view.kernel);
  Tiles tiles(whole(view.options.size), 64, unwatched);
  bool is_seen = false;
  for (auto tile = tiles.take(); tile && !is_seen; tile = tiles.take()) {
    for_each_batch(*tile, lens, sampler, 1, [&](const SampleBatch& batch) {
      is_seen |= tracer.find_any(batch.packet) != 0;
    });
  }
  return is_seen;
}

}  // namespace nr
