#include <fmt/format.h>

#include "accel/tracer.h"
#include "api/convert.h"
#include "api/scene_state.h"
#include "api/states.h"
#include "base/limits.h"
#include "base/system/parallel.h"
#include "job/load.h"
#include "job/output/outputs.h"
#include "scene/graph/path.h"

namespace nestray {
namespace {

nr::Job job_to_load(const LoadOptions& options) {
  nr::Job job;
  job.edition = options.edition;
  job.is_lenient = options.lenient;
  return job;
}

void check_option(std::string_view name, std::optional<int> value, int least, int most) {
  if (value && (*value < least || *value > most)) {
    nr::fail(fmt::format("'{}' is from {} to {}, not {}", name, least, most, *value));
  }
}

/// The setting's own row checks the number, as it does a flag's.
void read_option(std::string_view name, std::optional<double> value, nr::Job& job) {
  if (value) {
    nr::find_setting(name)->read(nr::FlagValues(nr::quote(name), {fmt::format("{}", *value)}), job);
  }
}

nr::Job job_to_render(const RenderOptions& options) {
  nr::Job job;
  if (options.size) {
    check_option("width", options.size->width, 1, nr::limits::kPictureSide);
    check_option("height", options.size->height, 1, nr::limits::kPictureSide);
    job.size = {options.size->width, options.size->height};
  }
  check_option("samples", options.samples, 1, nr::int_limit(nr::Limit::Samples));
  check_option("bounces", options.bounces, 0, nr::int_limit(nr::Limit::Bounces));
  check_option("threads", options.threads, 0, nr::limits::kThreads);
  job.samples = options.samples;
  job.bounces = options.bounces;
  job.shadows = options.shadows;
  job.camera = options.camera;
  job.has_alpha = options.alpha ? std::optional(true) : std::nullopt;
  job.denoises = options.denoise;
  read_option("exposure", options.exposure, job);
  read_option("shutter", options.shutter, job);
  if (options.integrator) {
    job.integrator = options.integrator == Integrator::Path ? nr::IntegratorKind::Path
                                                            : nr::IntegratorKind::Whitted;
  }
  if (options.tonemap) {
    job.tone_map = options.tonemap == ToneMap::Neutral ? nr::ToneMap::Neutral : nr::ToneMap::None;
  }
  return job;
}

void check_finite(std::string_view name, double value) {
  if (!std::isfinite(value)) {
    nr::refuse_call(fmt::format("{} cannot be {}", name, value));
  }
}

Placement placement_of(const std::shared_ptr<const void>& owner, const nr::PlacedNode& placed) {
  return {detail::Access::finished(owner, *placed.node), placed.path,
          nr::entries(placed.world_from_local)};
}

nr::Progress progress_for(const RenderOptions& options) {
  return [&options](double share) {
    if (options.progress && !options.progress(share)) {
      throw Cancelled();
    }
  };
}

}  // namespace

void set_limit(std::string_view name, std::int64_t value) {
  for (std::size_t i = 0; i < nr::kLimitRows.size(); ++i) {
    const nr::LimitRow& row = nr::kLimitRows[i];
    if (row.name == name && (value < 1 || value > row.most)) {
      nr::refuse_call(fmt::format("the limit '{}' is from 1 to {}, not {}", name, row.most, value));
    } else if (row.name == name) {
      return nr::set_limit(static_cast<nr::Limit>(i), value);
    }
  }
  nr::refuse_call(fmt::format("there is no limit named '{}'", name));
}

Scene::Scene(std::shared_ptr<State> state) : state_(std::move(state)) {}

Scene::Scene(const Node& root, Encoding encoding)
    : Scene(std::make_shared<State>(
          root, encoding == Encoding::Srgb ? nr::Encoding::Srgb : nr::Encoding::Linear)) {}

Scene Scene::load(const std::filesystem::path& path, const LoadOptions& options) {
  nr::Job job = job_to_load(options);
  job.scene = path;
  job.frames.emplace();  // So that a model alone follows set_time.
  return Scene(nr::guarded([&] { return std::make_shared<State>(job, nullptr); }));
}

Scene Scene::parse(std::string text, const LoadOptions& options) {
  return Scene(nr::guarded([&] {
    const auto source = std::make_shared<const nr::SourceFile>(
        "<text>", nr::decode_text(std::move(text), "<text>"));
    return std::make_shared<State>(job_to_load(options), source);
  }));
}

void Scene::set_parameter(const std::string& name, double value) {
  check_finite("a parameter", value);
  nr::guarded(
      [&] { state_->change_inputs([&](nr::Inputs& inputs) { inputs.parameters[name] = value; }); });
}

void Scene::set_parameter(const std::string& name, const std::vector<double>& list) {
  for (const double number : list) {
    check_finite("a parameter", number);
  }
  const nr::Value value(std::vector<nr::Value>(list.begin(), list.end()));
  nr::guarded(
      [&] { state_->change_inputs([&](nr::Inputs& inputs) { inputs.parameters[name] = value; }); });
}

void Scene::set_parameter(const std::string& name, const std::string& text) {
  nr::guarded([&] {
    state_->change_inputs([&](nr::Inputs& inputs) { inputs.parameters[name] = nr::Value(text); });
  });
}

void Scene::set_time(double seconds) {
  check_finite("the time", seconds);
  nr::guarded([&] { state_->change_inputs([&](nr::Inputs& inputs) { inputs.time = seconds; }); });
}

std::vector<Diagnostic> Scene::warnings() const {
  return nr::guarded([&] { return state_->warnings(); });
}

Node Scene::root() const {
  if (state_->root()) {
    return *state_->root();
  }
  const State::Snapshot snapshot = state_->snapshot();
  return detail::Access::finished(snapshot, *snapshot->scene.root);
}

Placement Scene::find(std::string_view path) const {
  return nr::guarded([&] {
    const State::Snapshot snapshot = state_->snapshot();
    return placement_of(snapshot, nr::find_node(*snapshot->scene.root, path));
  });
}

void Scene::walk(const std::function<bool(const Placement&)>& visit) const {
  const State::Snapshot snapshot = nr::guarded([&] { return state_->snapshot(); });
  std::vector<nr::PlacedNode> waiting;
  const auto queue_children = [&](const nr::PlacedNode& parent) {
    const std::vector<nr::NamedChild> children = nr::named_children(*parent.node);
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      waiting.push_back(parent.below(*child));
    }
  };
  for (queue_children(nr::placed_root(*snapshot->scene.root)); !waiting.empty();) {
    const nr::PlacedNode placed = std::move(waiting.back());
    waiting.pop_back();
    if (visit(placement_of(snapshot, placed))) {
      queue_children(placed);
    }
  }
}

std::optional<Hit> Scene::cast(Vec3 origin, Vec3 direction) const {
  const nr::Ray ray{nr::as_point(nr::vector_from(origin)), nr::unit(nr::vector_from(direction))};
  if (!nr::is_finite(ray.origin) || !nr::is_finite(ray.direction)) {
    nr::refuse_call("a ray needs a finite origin, and a direction that is not 0 0 0");
  }
  return nr::guarded([&]() -> std::optional<Hit> {
    const State::Snapshot snapshot = state_->snapshot();
    const std::shared_ptr<const nr::World> world = state_->world_of(snapshot);
    nr::Tracer tracer(*world, nr::chosen_kernel());
    const auto packet = std::make_unique<nr::RayPacket>();
    packet->add(0, ray);
    if (tracer.find_closest(*packet) == 0) {
      return std::nullopt;
    }
    const auto surfaces = std::make_unique<nr::InteractionLanes>();
    tracer.describe(*surfaces);
    return Hit{surfaces->t[0], nr::public_vector(surfaces->point[0]),
               nr::public_vector(surfaces->outward[0]),
               nr::path_of(*snapshot->scene.root, tracer.route(0))};
  });
}

Picture Scene::render(const RenderOptions& options) const {
  std::optional<nr::Picture> picture;
  const auto draw = [&](const nr::Job& job) {
    State& state = state_->under(job.integrator);
    const State::Snapshot snapshot = state.snapshot();
    const nr::Scene& scene = snapshot->scene;
    nr::View view = nr::view_of(job, scene, state.world_of(snapshot));
    if (!state.root()) {
      nr::open_shutter(view, job, scene, state.from_now_on());
    }
    // Nothing is written, and the name only says what the pixels hold.
    const nr::Output output{nr::OutputKind::Colors, options.floats ? "picture.exr" : "picture.png"};
    nr::Diagnostics unheard;
    picture = nr::draw_output(output, {job, scene, view}, unheard, progress_for(options)).picture;
  };
  nr::guarded([&] {
    const nr::Job job = job_to_render(options);
    nr::with_threads(options.threads, [&] { draw(job); });
  });
  return detail::Access::picture(std::move(*picture));
}

}  // namespace nestray
