// Embree as a peer in the kernel benchmark. The program itself never links it.
#include <embree3/rtcore.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>

#include "base/system/stopwatch.h"
#include "kernel_rays.h"
#include "scene/graph/walk.h"

namespace nr::bench {
namespace {

using SharedScene = std::shared_ptr<RTCSceneTy>;

RTCDevice device() {
  const char* more = std::getenv("EMBREE_SETTINGS");  // NOLINT(concurrency-mt-unsafe)
  static RTCDevice shared =
      rtcNewDevice(("threads=1," + std::string(more != nullptr ? more : "")).c_str());
  return shared;
}

SharedScene new_scene(RTCSceneFlags flags) {
  SharedScene scene(rtcNewScene(device()), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), flags);
  rtcSetSceneBuildQuality(scene.get(), RTC_BUILD_QUALITY_HIGH);
  return scene;
}

template <class Element>
void fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                 const std::vector<Element>& elements) {
  std::memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), elements.size()),
              elements.data(), elements.size() * sizeof(Element));
}

void attach(RTCGeometry geometry, const SharedScene& scene) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
}

std::array<float, 4> floats_of(Point point, double fourth = 0) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z),
          static_cast<float>(fourth)};
}

SharedScene mesh_scene(const Mesh& mesh, RTCSceneFlags flags) {
  std::vector<std::array<float, 4>> positions(mesh.positions.size());
  std::transform(mesh.positions.begin(), mesh.positions.end(), positions.begin(),
                 [](Point point) { return floats_of(point); });
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
  fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions);
  fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
  SharedScene scene = new_scene(flags);
  attach(geometry, scene);
  rtcCommitScene(scene.get());
  return scene;
}

void add_instance(const SharedScene& part, const Affine& matrix, const SharedScene& scene) {
  const std::array<double, 16> rows = entries(matrix);
  const std::vector<float> numbers(rows.begin(), rows.end());
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(geometry, part.get());
  rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, numbers.data());
  attach(geometry, scene);
}

/// The packaged Embree has one level of instances. Definitions of at most `most_shared` spheres
/// take it, and all the rest is copied.
SharedScene sphere_scene(const Node& top, double most_shared, RTCSceneFlags flags) {
  SharedScene scene = new_scene(flags);
  std::vector<std::array<float, 4>> spheres;
  std::map<const Node*, SharedScene> parts;
  walk_down(top, Affine{},
            [&](const Child& child, std::uint32_t /*index*/,
                const Affine& above) -> std::optional<Affine> {
              const Node& node = *child.node;
              if (node.is(GroupKind::Definition) && node.summary().primitives <= most_shared) {
                SharedScene& part = parts[&node];
                part = part ? part : sphere_scene(node, 0, flags);
                add_instance(part, above, scene);
                return std::nullopt;
              }
              if (node.shape() != nullptr) {
                const auto& sphere = std::get<Sphere>(*node.shape());
                spheres.push_back(
                    floats_of(above * sphere.center, sphere.radius * largest_stretch(above)));
              }
              return above * node.parent_from_local();
            });
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_SPHERE_POINT);
  fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, spheres);
  attach(geometry, scene);
  rtcCommitScene(scene.get());
  return scene;
}

/// Embree's rays and hits of every width are laid out alike: one array for each field.
template <class Bundle>
constexpr std::size_t kWidthOf = sizeof(Bundle::ray) / sizeof(RTCRay);

template <class Bundle>
std::vector<Bundle> bundles_of(std::span<const RayPacket> packets) {
  constexpr std::size_t kWidth = kWidthOf<Bundle>;
  std::vector<Bundle> bundles(packets.size() * kLanes / kWidth);
  for (std::size_t i = 0; i < bundles.size() * kWidth; ++i) {
    const RayPacket& packet = packets[i / kLanes];
    const Ray ray = packet.rays[i % kLanes];
    const auto [x, y, z, near] = floats_of(ray.origin, packet.t_min[i % kLanes]);
    const auto [dx, dy, dz, far] = floats_of(as_point(ray.direction), packet.t_max[i % kLanes]);
    const std::array<float, 9> fields{x, y, z, near, dx, dy, dz, 0, far};
    auto* floats = reinterpret_cast<float*>(&bundles[i / kWidth].ray);
    for (std::size_t field = 0; field < fields.size(); ++field) {
      floats[field * kWidth + i % kWidth] = fields[field];
    }
    RTCRayN_mask(reinterpret_cast<RTCRayN*>(floats), kWidth, i % kWidth) = ~0U;
  }
  return bundles;
}

alignas(64) constexpr std::array<int, 16> kAllValid{-1, -1, -1, -1, -1, -1, -1, -1,
                                                    -1, -1, -1, -1, -1, -1, -1, -1};

void trace(RTCScene scene, RTCIntersectContext* context, bool any, std::span<RTCRayHit, 1> one) {
  any ? rtcOccluded1(scene, context, &one[0].ray) : rtcIntersect1(scene, context, one.data());
}
void trace(RTCScene scene, RTCIntersectContext* context, bool any, std::span<RTCRayHit8, 1> one) {
  any ? rtcOccluded8(kAllValid.data(), scene, context, &one[0].ray)
      : rtcIntersect8(kAllValid.data(), scene, context, one.data());
}
void trace(RTCScene scene, RTCIntersectContext* context, bool any, std::span<RTCRayHit16, 1> one) {
  any ? rtcOccluded16(kAllValid.data(), scene, context, &one[0].ray)
      : rtcIntersect16(kAllValid.data(), scene, context, one.data());
}
void trace(RTCScene scene, RTCIntersectContext* context, bool any,
           std::span<RTCRayHit8, 8> stream) {
  any ? rtcOccludedNM(scene, context, reinterpret_cast<RTCRayN*>(stream.data()), 8, 8,
                      sizeof(RTCRayHit8))
      : rtcIntersectNM(scene, context, reinterpret_cast<RTCRayHitN*>(stream.data()), 8, 8,
                       sizeof(RTCRayHit8));
}

/// Debian 12's Embree, on AVX-512, writes 16 bits of a mask to the stack and reads back 64. If the
/// rest are not zero, a coherent packet of shadow rays never returns. Clearing them once is enough
/// but inside instances, so there shadow rays are never called coherent.
[[gnu::noinline]] void clear_stack_below() {
  std::array<char, 1 << 20> space;
  explicit_bzero(space.data(), space.size());
}

/// `kCount` bundles go in each call.
template <class Bundle, std::size_t kCount>
double trace_all(RTCScene scene, bool is_coherent, const RaySet& rays,
                 std::span<const RayPacket> packets, std::span<float> distances) {
  constexpr std::size_t kWidth = kWidthOf<Bundle>;
  std::vector<Bundle> bundles = bundles_of<Bundle>(packets);
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.flags =
      is_coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
  if (packets.data() == rays.packets.data()) {
    clear_stack_below();
  }
  const Stopwatch stopwatch;
  for (std::size_t first = 0; first < bundles.size(); first += kCount) {
    trace(scene, &context, rays.wants_any_hit, std::span<Bundle, kCount>(&bundles[first], kCount));
  }
  const double seconds = stopwatch.seconds();
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const float far =
        RTCRayN_tfar(reinterpret_cast<RTCRayN*>(&bundles[i / kWidth].ray), kWidth, i % kWidth);
    const float if_any = far < 0 ? 0 : INFINITY;
    distances[i] = rays.wants_any_hit ? if_any : far;
  }
  return seconds;
}

template <class Bundle, std::size_t kCount = 1>
Contender contender(const std::string& engine, const std::string& setting,
                    const SharedScene& scene) {
  const bool has_instances = setting.ends_with("instanced");
  return {engine, setting, [=](const RaySet& rays, auto packets, auto distances) {
            const bool is_coherent = rays.is_coherent && !(rays.wants_any_hit && has_instances);
            return trace_all<Bundle, kCount>(scene.get(), is_coherent, rays, packets, distances);
          }};
}

std::map<std::string, SharedScene> scenes_of(const Node& subject, RTCSceneFlags flags) {
  if (subject.shape() != nullptr) {
    return {{"", mesh_scene(*std::get<MeshShape>(*subject.shape()).mesh, flags)}};
  }
  return {{", copied", sphere_scene(subject, 0, flags)},
          {", instanced", sphere_scene(subject, 1000, flags)}};
}

}  // namespace

std::vector<Contender> embree_contenders(const Node& subject) {
  std::vector<Contender> all;
  for (const RTCSceneFlags flags : {RTC_SCENE_FLAG_ROBUST, RTC_SCENE_FLAG_NONE}) {
    const std::string engine = flags == RTC_SCENE_FLAG_ROBUST ? "Embree" : "Embree, default mode";
    for (const auto& [layout, scene] : scenes_of(subject, flags)) {
      all.push_back(contender<RTCRayHit>(engine, "single rays" + layout, scene));
      all.push_back(contender<RTCRayHit8>(engine, "packets of 8" + layout, scene));
      all.push_back(contender<RTCRayHit16>(engine, "packets of 16" + layout, scene));
      all.push_back(contender<RTCRayHit8, 8>(engine, "streams of 64" + layout, scene));
    }
  }
  return all;
}

}  // namespace nr::bench
