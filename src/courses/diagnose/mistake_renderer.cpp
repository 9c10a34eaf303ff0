#include "courses/diagnose/mistake_renderer.h"

#include <algorithm>

#include "math/angle.h"

namespace nr {
namespace {

/// Up to this many, acne is tried with each choice of lights.
constexpr std::size_t kLightsToChooseFrom = 3;

template <class... Kinds>
std::vector<const Change*> changes_of(const Recipe& recipe) {
  std::vector<const Change*> changes;
  for (const Attempt& attempt : recipe.attempts) {
    for (const Change& change : attempt.way->changes) {
      if ((std::holds_alternative<Kinds>(change) || ...)) {
        changes.push_back(&change);
      }
    }
  }
  return changes;
}

void retouch(const Recipe& recipe, Canvas& canvas) {
  for (const Change* change : changes_of<Retouch>(recipe)) {
    std::get<Retouch>(*change).apply(canvas);
  }
}

void multiply_angle(Camera& camera, double factor) {
  auto* perspective = std::get_if<Perspective>(&camera.lens);
  if (perspective == nullptr || factor == 1) {
    return;
  }
  const double tangent = std::tan(radians(factor * perspective->angle / 2));
  // A lens cannot be quite closed, or quite flat.
  perspective->angle = 2 * degrees(std::atan(std::clamp(std::abs(tangent), 1e-6, 1e6)));
  if (tangent < 0) {  // Both of the picture's axes turn around.
    camera.written_up = -camera.written_up.value_or(camera.up);
    camera.up = -camera.up;
  }
}

/// Keeps the lights whose bits are set.
View with_lights(View view, std::size_t choice) {
  const std::vector<PlacedLight> all = std::exchange(view.stage.lights, {});
  for (std::size_t i = 0; choice >> i != 0; ++i) {
    if ((choice >> i & 1U) != 0) {
      view.stage.lights.push_back(all[i]);
    }
  }
  return view;
}

}  // namespace

MistakeRenderer::MistakeRenderer(Job job, Scene scene, Files& files, PictureKind kind,
                                 bool is_for_display)
    : job_(std::move(job)), files_(files), kind_(kind), right_{std::move(scene), {}} {
  right_.view = view_of(job_, right_.scene);
  if (is_for_display) {
    display_ = pixel_format_of(settings_for(job_, right_.scene), right_.view);
  }
}

std::vector<Habit> MistakeRenderer::habits() const {
  const Sampling& asked = right_.view.options.sampling;
  std::vector<int> counts{asked.count};
  if (!job_.samples && !asked.is_threefold && asked.count != 1) {
    counts.insert(counts.begin(), 1);
  }
  const PixelGrid own = right_.view.rules.projection.grid;
  std::vector<Habit> habits;
  for (const int count : counts) {
    habits.push_back({own, count});
    for (const PixelGrid grid : {PixelGrid::Centers, PixelGrid::Corners, PixelGrid::EdgeToEdge}) {
      if (grid != own) {
        habits.push_back({grid, count});
      }
    }
  }
  return habits;
}

std::optional<Canvas> MistakeRenderer::draw(const Recipe& recipe, const Target& target) {
  std::optional<View> view = view_for(recipe);
  if (!view) {
    return std::nullopt;
  }
  if (Sampling& sampling = view->options.sampling; !sampling.is_threefold) {
    sampling.count = std::min(sampling.count, target.most_samples);
  }
  const RenderKey key{changes_of<Reread, Regraph, Reangle, Restage, Darken>(recipe), recipe.habit,
                      target.bands, view->options.sampling.count};
  const Changes darkenings = changes_of<Darken>(recipe);
  if (key != latest_key_) {
    latest_render_ = render(*view, darkenings, target.bands);
    latest_lost_.reset();
    latest_key_ = key;
  }
  Canvas canvas = latest_render_.canvas;
  retouch(recipe, canvas);
  if (changes_of<Acne>(recipe).empty() || !view->options.shading.shadows) {
    return canvas;
  }
  if (!latest_lost_) {
    latest_lost_ = lose_lights(*view, darkenings, target.bands);
  }
  LostLights lost = *latest_lost_;
  for (Canvas& darker : lost.renders) {
    retouch(recipe, darker);
  }
  return with_acne_of(target.canvas, canvas, lost, target.file_tolerance);
}

const MistakeRenderer::Reading* MistakeRenderer::reading_for(const Changes& changes) {
  if (changes.empty()) {
    return &right_;
  }
  if (changes != latest_changes_) {
    latest_changes_ = changes;
    latest_reading_.reset();
    try {
      latest_reading_ = read(changes);
    } catch (const Failure&) {
      return nullptr;  // A program that read it so would have made no picture.
    }
  }
  return latest_reading_ ? &*latest_reading_ : nullptr;
}

MistakeRenderer::Reading MistakeRenderer::read(const Changes& changes) const {
  Job job = job_;
  for (const Change* change : changes) {
    if (const auto* reread = std::get_if<Reread>(change)) {
      job.conventions = job.conventions.value_or(right_.scene.edition.conventions);
      reread->apply(*job.conventions);
    }
  }
  Diagnostics unheard;
  Scene scene = job.conventions ? load_scene(job, files_, unheard) : right_.scene;
  Scene changed = scene;
  for (const Change* change : changes) {
    if (const auto* regraph = std::get_if<Regraph>(change)) {
      changed.root = regraph->apply(changed.root);
    }
  }
  View view = view_of(job, changed);
  view.options = right_.view.options;
  // A change to the graph is in how rays meet it, so the camera and the lights stay.
  view.stage = set_stage(scene, job.camera, view.options.size, scene.settings.lookout);
  return {std::move(scene), std::move(view)};
}

std::optional<View> MistakeRenderer::view_for(const Recipe& recipe) {
  const Reading* reading = reading_for(changes_of<Reread, Regraph>(recipe));
  if (reading == nullptr) {
    return std::nullopt;
  }
  View view = reading->view;
  view.rules.projection.grid = recipe.habit.grid;
  view.options.sampling.count = recipe.habit.samples;
  view.options.sampling.seed += recipe.habit.is_reseeded ? 1 : 0;
  double angle_factor = 1;
  for (const Change* change : changes_of<Reangle>(recipe)) {
    angle_factor *= std::get<Reangle>(*change).factor;
  }
  multiply_angle(view.stage.camera, angle_factor);
  for (const Change* change : changes_of<Restage>(recipe)) {
    std::get<Restage>(*change).apply(view);
  }
  return view;
}

MistakeRenderer::Sheet MistakeRenderer::render(View view, const Changes& darkenings,
                                               const Bands& bands) const {
  const Region all = view.options.region;
  Sheet sheet;
  for (const Band& band : bands) {
    view.options.region = {all.x, all.y + band.top, all.width, band.height};
    Rendered rendered = render_region(view);
    for (const Change* change : darkenings) {
      darken(view, std::get<Darken>(*change), rendered.picture);
    }
    append_rows(rendered.picture, display_, sheet.canvas);
    sheet.rays.add(rendered.rays);
  }
  return sheet;
}

void MistakeRenderer::darken(View view, const Darken& change, Picture& picture) const {
  change.apply(view);
  const Picture lit = render_region(view).picture;
  const Picture unlit = render_region(with_lights(view, 0)).picture;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      picture.set(x, y, picture.stored(x, y) - (lit.stored(x, y) - unlit.stored(x, y)));
    }
  }
}

Rendered MistakeRenderer::render_region(const View& view) const {
  PixelFormat format;
  format.is_float = true;
  switch (kind_) {
    case PictureKind::Depths:
      return render_depths(view, job_.depths->near, job_.depths->far, format);
    case PictureKind::Normals:
      return render_normals(view, format);
    case PictureKind::Colors:
      break;
  }
  if (*settings_for(job_, right_.scene).has_alpha) {
    format.has_alpha = true;
    return render_colors(view, format);
  }
  Diagnostics unheard;
  return draw_output({OutputKind::Colors, "floats.hdr"}, {job_, right_.scene, view}, unheard);
}

LostLights MistakeRenderer::lose_lights(const View& view, const Changes& darkenings,
                                        const Bands& bands) const {
  const std::size_t lights = view.stage.lights.size();
  const bool has_many = lights > kLightsToChooseFrom;
  LostLights lost;
  lost.allows_between = has_many || view.options.sampling.count > 1 || rays().bounced > 0;
  lost.renders.push_back(render(with_lights(view, 0), darkenings, bands).canvas);
  for (std::size_t choice = 1; !has_many && choice + 1 < std::size_t{1} << lights; ++choice) {
    lost.renders.push_back(render(with_lights(view, choice), darkenings, bands).canvas);
  }
  return lost;
}

}  // namespace nr
