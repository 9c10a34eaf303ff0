// Draws a job's picture as a program with given mistakes would.
#pragma once

#include "courses/diagnose/acne.h"
#include "courses/diagnose/mistakes.h"
#include "courses/diagnose/tolerance.h"
#include "job/load.h"
#include "job/output/outputs.h"

namespace nr {

/// What a right program is free to choose.
struct Habit {
  PixelGrid grid = PixelGrid::Centers;
  int samples = 1;
  bool is_reseeded = false;

  bool operator==(const Habit&) const = default;
};

struct Attempt {
  const Mistake* mistake = nullptr;
  const Way* way = nullptr;
};

struct Recipe {
  std::vector<Attempt> attempts;
  Habit habit;
};

/// Which of a job's pictures.
enum class PictureKind { Colors, Depths, Normals };

/// Some rows of the picture to be imitated.
struct Target {
  Bands bands;
  Canvas canvas;  ///< Those rows alone.
  FileTolerance file_tolerance;
  int most_samples = INT32_MAX;  ///< In a pixel.
};

/// Keeps the latest scene and the latest render, so recipes that share them should come together.
class MistakeRenderer {
 public:
  /// `scene` is the job's, and `files` must outlive the renderer.
  MistakeRenderer(Job job, Scene scene, Files& files, PictureKind kind, Encoding encoding);

  const View& right_view() const { return right_.view; }

  /// The likeliest first.
  std::vector<Habit> habits() const;

  /// None if the scene cannot be read in that way, as under an edition that refuses it.
  std::optional<Canvas> draw(const Recipe& recipe, const Target& target);

  /// Of the latest `draw`.
  const RayCounts& rays() const { return latest_render_.rays; }

 private:
  using Changes = std::vector<const Change*>;
  struct Reading {
    Scene scene;  ///< The view points into it.
    View view;
  };
  struct Sheet {
    Canvas canvas;
    RayCounts rays;
  };
  struct RenderKey {
    Changes changes;
    Habit habit;
    Bands bands;
    int samples = 0;

    bool operator==(const RenderKey&) const = default;
  };

  const Reading* reading_for(const Changes& changes);
  Reading read(const Changes& changes) const;
  std::optional<View> view_for(const Recipe& recipe);
  Sheet render(View view, const Changes& darkenings, const Bands& bands) const;
  void darken(View view, const Darken& change, Picture& picture) const;
  Rendered render_region(const View& view) const;
  LostLights lose_lights(const View& view, const Changes& darkenings, const Bands& bands) const;

  Job job_;
  Files& files_;
  PictureKind kind_;
  Encoding encoding_;
  Reading right_;

  Changes latest_changes_;
  std::optional<Reading> latest_reading_;
  RenderKey latest_key_;
  Sheet latest_render_;
  std::optional<LostLights> latest_lost_;
};

}  // namespace nr
