#include "language/statements/motion/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/suggest.h"
#include "base/text.h"
#include "math/quaternion.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

/// Seconds, for a `loop` with no number and for a missing `blend`.
constexpr double kUsualFade = 0.25;

Playing played_whole(const std::shared_ptr<const Clip>& clip) {
  Playing playing;
  playing.clip = clip;
  playing.fps = clip->fps;
  playing.last_frame = clip->frames.size() - 1;
  return playing;
}

void read_frames(Fields& fields, Playing& playing) {
  const std::optional<Statement> field = fields.find(Keyword::Frames);
  if (!field) {
    return;
  }
  const std::array<double, 16> ends = fields.numbers_of(*field);
  const std::optional<double> first = as_whole(ends[0]);
  const std::optional<double> last = as_whole(ends[1]);
  if (!first || !last || *first < 0 || *first > *last ||
      *last > static_cast<double>(playing.last_frame)) {
    return fields.error(Keyword::Frames,
                        fmt::format("'frames' takes the first and the last to play, and this "
                                    "clip's are numbered 0 to {}",
                                    playing.last_frame));
  }
  playing.first_frame = static_cast<std::size_t>(*first);
  playing.last_frame = static_cast<std::size_t>(*last);
}

std::shared_ptr<const Clip> clip_named_in(Fields& fields, const SkeletonFile& file,
                                          Assets& assets) {
  if (const std::optional<WrittenText> path = fields.text(Keyword::File)) {
    return assets.clip(*path, file, fields.reporter());
  }
  if (!file.own_clip && !fields.block().contains(Keyword::File)) {
    fields.error(
        "this Clip names no file, and the skeleton's own has no motion; add one, as in "
        "file \"walk.amc\"");
  }
  return file.own_clip;
}

Playing read_playing(Fields& fields, const std::shared_ptr<const Clip>& clip) {
  Playing playing = played_whole(clip);
  playing.fps = fields.number(Keyword::Fps, clip->fps);
  if (playing.fps <= 0) {
    fields.error(Keyword::Fps, "'fps' must be more than 0");
  }
  read_frames(fields, playing);
  if (const std::optional<Statement> loop = fields.find(Keyword::Loop)) {
    playing.loop = loop->operands().empty() ? kUsualFade : fields.length(Keyword::Loop, 0);
  }
  playing.at = fields.number(Keyword::At, 0);
  playing.blend = fields.length(Keyword::Blend, kUsualFade);
  return playing;
}

/// Returns the base first, and then those laid over it.
std::vector<Playing> read_clips(Fields& skeleton, const SkeletonFile& file, Assets& assets) {
  std::vector<Playing> clips;
  for (const Statement statement : skeleton.block().body()) {
    if (statement.keyword() != Keyword::Clip) {
      continue;
    }
    Fields fields = skeleton.inner(statement);
    // A first Clip with no time of its own takes the place of the file's own.
    if (clips.empty() && file.own_clip && fields.has(Keyword::At)) {
      clips.push_back(played_whole(file.own_clip));
    }
    if (const std::shared_ptr<const Clip> clip = clip_named_in(fields, file, assets)) {
      clips.push_back(read_playing(fields, clip));
    }
    skeleton.absorb(fields);
  }
  if (clips.empty() && file.own_clip) {
    clips.push_back(played_whole(file.own_clip));
  }
  for (const Playing& playing : clips) {
    const auto steps = static_cast<double>(playing.last_frame - playing.first_frame);
    skeleton.calculator().note_motion(playing.at + steps / playing.fps, skeleton.time(),
                                      playing.loop.has_value());
  }
  return clips;
}

constexpr std::string_view kAnyBone = "*";
using Wardrobe = std::map<std::string_view, Statement>;

std::string node_name_of(const Bone& bone) {
  return node_name_from(bone.name);
}

void check_bone_name(const Statement& block, const std::vector<std::string>& names,
                     Reporter& reporter) {
  if (block.name().empty()) {
    reporter.error(block.span(), "a Bone block needs a bone's name, or * for all the others");
  } else if (block.name() != kAnyBone && std::ranges::count(names, block.name()) == 0) {
    reporter.error(block.name_span(), "this skeleton has no bone named " + quote(block.name()) +
                                          suggestion(block.name(), {names.begin(), names.end()},
                                                     "; 'nestray tree' lists its bones"));
  }
}

Wardrobe read_wardrobe(const Statement& skeleton, const std::vector<std::string>& names,
                       Reporter& reporter) {
  Wardrobe wardrobe;
  for (const Statement block : skeleton.body()) {
    if (block.keyword() != Keyword::Bone || block.is_damaged()) {
      continue;
    }
    check_bone_name(block, names, reporter);
    if (const auto [first, is_new] = wardrobe.emplace(block.name(), block); !is_new) {
      reporter.error(block.span(),
                     fmt::format("{} has two Bone blocks; make them one", quote(block.name())),
                     {remark_at(first->second.span(), "the first is here")});
    }
  }
  return wardrobe;
}

std::optional<Statement> dress_of(std::string_view name, const Wardrobe& wardrobe) {
  const auto found = wardrobe.find(wardrobe.contains(name) ? name : kAnyBone);
  return found != wardrobe.end() ? std::optional(found->second) : std::nullopt;
}

/// Takes +y to the unit vector by the shortest arc, and to -y by a half turn about z.
Affine turn_from_y_to(Vector direction) {
  constexpr double kOpposite = 1e-12;
  if (1 + direction.y < kOpposite) {
    return rotation({0, 0, 1}, 180);
  }
  return rotation(Quaternion{direction.z, 0, -direction.x, 1 + direction.y});
}

/// Some BVH files have a root that stays on the spot, while its child carries the figure about.
bool carries_the_figure(const SkeletonFile& file, std::size_t bone, std::size_t parent) {
  if (!file.own_clip || file.skeleton.bones[parent].parent >= 0) {
    return false;
  }
  const std::vector<Pose>& frames = file.own_clip->frames;
  const Vector first = frames.front()[bone].translation;
  const auto has_left = [&](const Pose& pose) {
    return length(pose[bone].translation - first) > length(first) / 1000;
  };
  return has_left(frames.back()) || has_left(frames[frames.size() / 2]);
}

void add_segments(const std::vector<std::string>& names, const Wardrobe& wardrobe, Figure& figure) {
  const SkeletonFile& file = *figure.file;
  std::vector<bool> is_drawn(names.size());
  for (std::size_t child = 0; child < names.size(); ++child) {
    const Vector way = figure.pose[child].translation;
    if (file.skeleton.bones[child].parent < 0 || !is_finite(unit(way))) {
      continue;
    }
    const auto bone = static_cast<std::size_t>(file.skeleton.bones[child].parent);
    // All the children of an ASF bone start at its one far end.
    const bool is_twin = file.rig && is_drawn[bone];
    if (is_twin || (!wardrobe.contains(names[bone]) && carries_the_figure(file, child, bone))) {
      continue;
    }
    is_drawn[bone] = true;
    figure.segments.push_back(
        {bone, turn_from_y_to(unit(way)), length(way), dress_of(names[bone], wardrobe)});
  }
}

void warn_of_unworn(const std::vector<std::string>& names, Wardrobe wardrobe, const Figure& figure,
                    Reporter& reporter) {
  for (const Segment& segment : figure.segments) {
    wardrobe.erase(names[segment.bone]);
  }
  for (const auto& [name, block] : wardrobe) {
    if (name != kAnyBone && !reporter.has_errors()) {
      reporter.warning(
          block.name_span(),
          fmt::format("{} has no length, so this is not drawn; dress a bone next to it",
                      quote(name)));
    }
  }
}

/// In proportion to the figure at rest: about 0.4 for one of CMU's.
double default_radius_of(const Skeleton& skeleton) {
  constexpr double kShareOfAllBones = 0.0045;
  double total = 0;
  for (std::size_t i = 0; i < skeleton.bones.size(); ++i) {
    total += skeleton.bones[i].parent >= 0 ? length(skeleton.rest[i].translation) : 0;
  }
  return kShareOfAllBones * total;
}

}  // namespace

std::optional<Figure> read_figure(Fields& fields, Assets& assets) {
  Figure figure;
  if (const std::optional<WrittenText> path = fields.text(Keyword::File)) {
    figure.file = assets.skeleton(*path, fields.reporter());
  } else if (!fields.block().contains(Keyword::File)) {
    fields.error("this Skeleton names no file; add an ASF or a BVH file, as in file \"walk.bvh\"");
  }
  if (!figure.file) {
    return std::nullopt;
  }
  const Skeleton& skeleton = figure.file->skeleton;
  std::vector<std::string> names(skeleton.bones.size());
  std::ranges::transform(skeleton.bones, names.begin(), node_name_of);
  const Wardrobe wardrobe = read_wardrobe(fields.block(), names, fields.reporter());
  const std::vector<Playing> clips = read_clips(fields, *figure.file, assets);
  const double time = clips.empty() ? 0 : fields.time();
  if (!fields.is_sound()) {
    return std::nullopt;
  }
  figure.pose = pose_at(skeleton, clips, time);
  figure.default_radius = default_radius_of(skeleton);
  figure.dependencies = fields.dependencies();
  add_segments(names, wardrobe, figure);
  warn_of_unworn(names, wardrobe, figure, fields.reporter());
  return figure;
}

NodePtr default_look(const Figure& figure, const Segment& segment, const Span& span) {
  // So that fingers stay apart, and a skeleton of one bone is still to be seen.
  const double radius = std::clamp(figure.default_radius, segment.length / 40, segment.length / 2);
  const Point end = segment.bone_from_segment * Point{0, segment.length, 0};
  return make_node(Shape(Capsule{{}, end, radius}), {}, span);
}

std::vector<Child> bone_nodes(const Figure& figure, std::span<const Child> drawn,
                              const Span& span) {
  const std::vector<Bone>& bones = figure.file->skeleton.bones;
  // Children come after their parents, so these lists are filled backward, and then turned round.
  std::vector<std::vector<Child>> below(bones.size());
  std::vector<std::vector<Child>> dress(bones.size());
  std::vector<Child> roots;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    dress[figure.segments[i].bone].push_back({drawn[i].node, nullptr});
  }
  for (std::size_t i = bones.size(); i-- > 0;) {
    const BonePlace& place = figure.pose[i];
    Group bone{GroupKind::Bone, false, translation(place.translation) * rotation(place.rotation),
               std::move(dress[i])};
    bone.children.insert(bone.children.end(), below[i].rbegin(), below[i].rend());
    auto& siblings = bones[i].parent < 0 ? roots : below[static_cast<std::size_t>(bones[i].parent)];
    siblings.push_back({make_node(std::move(bone), node_name_of(bones[i]), span,
                                  figure.dependencies & ~kPassedFromTime),
                        nullptr});
  }
  return {roots.rbegin(), roots.rend()};
}

}  // namespace nr
