#include "render/diagrams.h"

#include "render/integrators/whitted.h"
#include "render/samples.h"

namespace nr {
namespace {

/// The courses count rows from the bottom.
void set_from_bottom(Picture& picture, int x, int y, Color color) {
  picture.set(x, picture.height() - 1 - y, color);
}

}  // namespace

Picture draw_samples(const View& view, int zoom, const PixelFormat& format) {
  const RenderOptions& options = view.options;
  Picture picture(options.size.width * zoom, options.size.height * zoom, format);
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      set_from_bottom(picture, x, y, grey((x / zoom + y / zoom) % 2 == 0 ? 0.2 : 0));
    }
  }
  const auto integrator = std::make_unique<WhittedIntegrator>(view);
  const auto within = [&](double offset) {
    return std::min(static_cast<int>(offset * zoom + 1e-9), zoom - 1);
  };
  SampleColors samples;
  for_each_batch(whole(options.size), Lens(view), Sampler(options.sampling), options.sampling.count,
                 [&](const SampleBatch& batch) {
                   integrator->integrate(batch, samples);
                   for (std::size_t lane = 0; lane < batch.count; ++lane) {
                     const SamplePlace place = batch.place(lane);
                     const int row = options.size.height - 1 - place.y;
                     set_from_bottom(picture, place.x * zoom + within(place.offset.x),
                                     row * zoom + within(1 - place.offset.y), samples.colors[lane]);
                   }
                 });
  return picture;
}

Picture draw_gradient(const RenderOptions& options, const PixelFormat& format) {
  const Region& region = options.region;
  const auto share = [](int at, int count) { return count > 1 ? at / (count - 1.0) : 0; };
  Picture picture(region.width, region.height, format);
  for (int y = 0; y < region.height; ++y) {
    for (int x = 0; x < region.width; ++x) {
      picture.set(
          x, y,
          {share(region.x + x, options.size.width), share(region.y + y, options.size.height), 1});
    }
  }
  return picture;
}

Picture draw_filter(const RenderOptions& options, int zoom, const PixelFormat& format) {
  Picture picture(options.size.width * zoom + 1, options.size.height * zoom + 1, format);
  const int middle = options.size.width / 2;  // For the row too, as in the staff's program.
  const int margin = margin_of(options.filter);
  const auto from_center = [&](int zoomed) { return (zoomed - (middle + 0.5) * zoom) / zoom; };
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      Color color{0, 0, 0.5};
      if (x % zoom == 0 || y % zoom == 0) {
        color = {0, 0, 1};
      } else if (std::abs(x / zoom - middle) <= margin && std::abs(y / zoom - middle) <= margin) {
        color = grey(weight_of(options.filter, {from_center(x), from_center(y)}));
      }
      set_from_bottom(picture, x, y, color);
    }
  }
  return picture;
}

}  // namespace nr
