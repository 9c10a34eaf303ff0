#include "render/render.h"

#include <atomic>
#include <map>
#include <mutex>

#include "base/system/parallel.h"
#include "base/system/stopwatch.h"
#include "render/film.h"
#include "render/integrators/first_hit.h"
#include "render/integrators/path.h"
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

/// One thread's way from a tile's samples to its film.
class TileRenderer {
 public:
  TileRenderer(const View& view, const Sampler& sampler, const MakeIntegrator& make_integrator)
      : lens_(view),
        sampler_(sampler),
        count_(view.options.sampling.count),
        integrator_(make_integrator(view)),
        colors_(integrator_->batches_at_once()) {}

  void add_samples(Film& film) {
    for_each_batch(film.sampled(), lens_, sampler_, count_, [&](const SampleBatch& batch) {
      if (colors_.size() == 1) {
        return add({&batch, 1}, film);
      }
      waiting_.push_back(batch);
      if (waiting_.size() == colors_.size()) {
        add(waiting_, film);
      }
    });
    add(waiting_, film);
  }

  RayCounts counts() const { return integrator_->counts(); }

 private:
  void add(std::span<const SampleBatch> batches, Film& film) {
    integrator_->integrate_all(batches, colors_);
    for (std::size_t i = 0; i < batches.size(); ++i) {
      film.add(batches[i], colors_[i]);
    }
    waiting_.clear();
  }

  Lens lens_;
  const Sampler& sampler_;
  int count_;
  std::unique_ptr<Integrator> integrator_;
  std::vector<SampleBatch> waiting_;
  std::vector<SampleColors> colors_;
};

/// There are more moments than samples, since each pixel takes its own few of them.
int moments_for(int samples) {
  return std::max(samples, std::clamp(4 * samples, 64, 256));
}

/// Adds one moment's samples to every tile. Between moments a tile's film waits in `open_films`.
void render_moment(const View& view, ShutterSlice moment, const Progress& progress,
                   const MakeIntegrator& make_integrator, const RenderOptions& options,
                   std::map<std::pair<int, int>, Film>& open_films, Rendered& rendered) {
  const Sampler sampler(options.sampling, moment);
  Tiles tiles(options.region, tile_side_for(options.filter), progress, options.shard);
  std::mutex mutex;
  const auto film_of = [&](const Region& tile) -> Film& {
    const std::lock_guard lock(mutex);
    return open_films.try_emplace({tile.x, tile.y}, options, rendered.picture).first->second;
  };
  const auto render_for = [&](double seconds) {
    const Stopwatch stopwatch;
    TileRenderer renderer(view, sampler, make_integrator);
    Film own_film(options, rendered.picture);
    while (const std::optional<Region> tile =
               stopwatch.seconds() < seconds ? tiles.take() : std::nullopt) {
      Film& film = moment.count > 1 ? film_of(*tile) : own_film;
      if (moment.index == 0) {
        film.start(*tile);
      }
      renderer.add_samples(film);
      if (moment.index + 1 == moment.count) {
        film.develop();
      }
      tiles.report_done();
    }
    const std::lock_guard lock(mutex);
    rendered.rays.add(renderer.counts());
  };
  if (is_small(options)) {
    render_for(kSecondsToStartThreads);
  }
  if (tiles.has_more()) {
    parallel_each(static_cast<std::size_t>(thread_count()),
                  [&](std::size_t) { render_for(kInfinity); });
  }
}

}  // namespace

Rendered render_tiles(const View& view, const PixelFormat& format, const Progress& progress,
                      const MakeIntegrator& make_integrator) {
  const RenderOptions& options = view.options;
  Rendered rendered{Picture(options.region.width, options.region.height, format), {}};
  std::map<std::pair<int, int>, Film> open_films;
  if (!view.at_moment) {
    render_moment(view, {}, progress, make_integrator, options, open_films, rendered);
    return rendered;
  }
  View now = view;
  for (ShutterSlice moment{0, moments_for(options.sampling.count)}; moment.index < moment.count;
       ++moment.index) {
    now = view.at_moment((moment.index + 0.5) / moment.count, now);
    now.options = options;
    const Progress of_moment = [&](double share) {
      progress((moment.index + share) / moment.count);
    };
    render_moment(now, moment, progress ? of_moment : Progress(), make_integrator, options,
                  open_films, rendered);
  }
  return rendered;
}

namespace {

Rendered render_surfaces(const View& view, const PixelFormat& format, Color of_a_miss,
                         const FirstHitIntegrator::ColorOf& color_of) {
  View plain = view;
  plain.options.sampling = {};
  plain.options.filter = {};
  plain.at_moment = nullptr;
  if (auto* lens = std::get_if<Perspective>(&plain.stage.camera.lens)) {
    lens->aperture = 0;
  }
  return render_tiles(plain, format, {}, [&](const View& moment) {
    return std::make_unique<FirstHitIntegrator>(moment, color_of, of_a_miss);
  });
}

}  // namespace

Rendered render_colors(const View& view, const PixelFormat& format, const Progress& progress) {
  return render_tiles(view, format, progress,
                      [&](const View& moment) -> std::unique_ptr<Integrator> {
                        if (moment.options.shading.integrator == IntegratorKind::Path) {
                          return std::make_unique<PathIntegrator>(moment, format.has_alpha);
                        }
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
