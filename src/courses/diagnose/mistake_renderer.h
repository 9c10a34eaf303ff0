// Draws a job's picture as a program with given mistakes would.
#pragma once

#include "courses/diagnose/acne.h"
#include "courses/diagnose/mistakes.h"
#include "courses/diagnose/tolerance.h"
#include "job/load.h"
#include "job/output/outputs.h"

namespace nr {

/// Holds the choices of sampling that a right program is free to make.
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

enum class PictureKind { Colors, Depths, Normals };

/// Holds some rows of the picture that is to be imitated.
struct Target {
  Bands bands;
  Canvas canvas;  ///< This has only the rows of `bands`.
  FileTolerance file_tolerance;
  int most_samples = INT32_MAX;  ///< No pixel gets more samples than this.
};

/// Caches the latest scene and render, so recipes that share them should be drawn in a row.
class MistakeRenderer {
 public:
  /// `scene` is the job's, and `files` must outlive the renderer. A picture for display has
  /// been through the job's exposure, tone map and encoding.
  MistakeRenderer(Job job, Scene scene, Files& files, PictureKind kind, bool is_for_display);

  const View& right_view() const { return right_.view; }

  /// Lists the ways in which a right program might sample, the likeliest first.
  std::vector<Habit> habits() const;

  /// Returns nothing if the recipe makes the scene unreadable, as under an edition that refuses it.
  std::optional<Canvas> draw(const Recipe& recipe, const Target& target);

  /// Returns the counts of rays in the latest `draw`.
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
  Reading right_;
  PixelFormat display_;

  Changes latest_changes_;
  std::optional<Reading> latest_reading_;
  RenderKey latest_key_;
  Sheet latest_render_;
  std::optional<LostLights> latest_lost_;
};

}  // namespace nr
