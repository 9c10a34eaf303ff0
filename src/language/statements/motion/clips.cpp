#include "language/statements/motion/clips.h"

#include <fmt/format.h>

#include "base/text.h"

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
  const std::optional<Statement> field = fields.block().field(Keyword::Frames);
  if (!field) {
    return;
  }
  const std::optional<double> first = as_whole(fields.operand(*field, 0));
  const std::optional<double> last = as_whole(fields.operand(*field, 1));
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
  if (const std::optional<Statement> path = fields.block().field(Keyword::File)) {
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
  if (const std::optional<Statement> loop = fields.block().field(Keyword::Loop)) {
    playing.loop = loop->operands().empty() ? kUsualFade : fields.length(Keyword::Loop, 0);
  }
  playing.at = fields.number(Keyword::At, 0);
  playing.blend = fields.length(Keyword::Blend, kUsualFade);
  return playing;
}

}  // namespace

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

}  // namespace nr
