#include "courses/diagnose/search.h"

#include <algorithm>
#include <set>

namespace nr {
namespace {

/// Screening one recipe traces about this many rays.
constexpr double kScreenedRays = 40'000;
constexpr double kLeastScreenedPixels = 4'000;
constexpr int kScreenedSamples = 4;
/// This many mistakes, or pairs, go on from the screening.
constexpr std::size_t kFinalists = 4;

using Trials = std::vector<Trial>;

bool is_broad(const Trial& trial) {
  return std::ranges::any_of(trial.recipe.attempts,
                             [](const Attempt& attempt) { return attempt.mistake->is_broad; });
}

/// Lists every way to make a mistake. Rereadings come first and retouches last, to suit the cache.
std::vector<Attempt> all_attempts() {
  std::vector<Attempt> attempts;
  for (const Mistake& mistake : mistakes()) {
    for (const Way& way : mistake.ways) {
      attempts.push_back({&mistake, &way});
    }
  }
  std::ranges::stable_sort(attempts, {},
                           [](const Attempt& at) { return at.way->changes.front().index(); });
  return attempts;
}

template <class Kind>
bool starts_with(const Attempt& attempt) {
  return std::holds_alternative<Kind>(attempt.way->changes.front());
}

bool has_acne(const Trial& trial) {
  return std::ranges::any_of(trial.recipe.attempts, starts_with<Acne>);
}

void sort_by_cost(Trials& trials) {
  std::ranges::stable_sort(trials, {}, [](const Trial& trial) {
    const Attempt& first = trial.recipe.attempts.front();
    return std::tuple(trial.fit.cost(), is_broad(trial), first.mistake, first.way);
  });
}

/// Keeps the best way to make each of the best few mistakes, or pairs of them.
Trials finalists_of(Trials trials) {
  sort_by_cost(trials);
  std::set<std::set<const Mistake*>> seen;
  Trials finalists;
  for (const Trial& trial : trials) {
    const std::vector<Attempt>& attempts = trial.recipe.attempts;
    if (finalists.size() < kFinalists &&
        seen.insert({attempts.front().mistake, attempts.back().mistake}).second) {
      finalists.push_back(trial);
    }
  }
  return finalists;
}

/// Neither of two mistakes that both move things need fit at all alone. So the retouches, which
/// cost no render, count as likely too.
Trials with_retouches(Trials leaders, const Trials& singles) {
  std::ranges::copy_if(singles, std::back_inserter(leaders), [](const Trial& trial) {
    return starts_with<Retouch>(trial.recipe.attempts.front());
  });
  return leaders;
}

/// Drops the trials that another improves on, and puts specific mistakes before broad ones.
Trials best_of(Trials trials) {
  sort_by_cost(trials);
  if (!trials.empty()) {
    const Fit best = trials.front().fit;
    std::erase_if(trials, [&](const Trial& trial) { return improves_on(best, trial.fit); });
  }
  // Acne is copied from the picture, so its fit is weaker evidence than a render's.
  if (!std::ranges::all_of(trials, has_acne)) {
    std::erase_if(trials, has_acne);
  }
  std::stable_partition(trials.begin(), trials.end(),
                        [](const Trial& trial) { return !is_broad(trial); });
  return trials;
}

class Search {
 public:
  Search(MistakeRenderer& renderer, const Canvas& picture, const FileTolerance& file_tolerance)
      : renderer_(renderer),
        habits_(renderer.habits()),
        whole_{{{0, picture.height}}, picture, file_tolerance},
        subject_(subject_pixels(picture)) {}

  Findings run() {
    Canvas render = choose_sample({{}, habits_.front()});
    const Recipe plain = with_best_habit({{}, habits_.front()}).recipe;
    if (plain.habit != habits_.front()) {
      render = choose_sample(plain);
    }
    chance_ = fraction_wrong_by_chance(plain, render);
    right_ = {plain, fit_to(whole_, render)};
    return {right_, std::move(render), leaves_room(right_.fit) ? explanations() : Trials{}};
  }

 private:
  /// Samples the rows where the recipe fits worst, and returns its whole render.
  Canvas choose_sample(const Recipe& recipe) {
    Canvas render = renderer_.draw(recipe, whole_).value();
    const std::vector<Pixel> suspects =
        pixels_at_best(Agreement::Noisy, whole_.canvas, render, whole_.file_tolerance);
    const RayCounts& rays = renderer_.rays();
    const auto spent = static_cast<double>(1 + rays.camera + rays.shadow + rays.bounced);
    const double affordable = kScreenedRays / spent * static_cast<double>(render.tones.size());
    const Bands bands =
        sample_bands(whole_.canvas, suspects, std::max(affordable, kLeastScreenedPixels));
    sample_ = {bands, rows_of(whole_.canvas, bands), whole_.file_tolerance, kScreenedSamples};
    return render;
  }

  /// Measures the fraction of wrong pixels between two right renders with different random samples.
  double fraction_wrong_by_chance(Recipe plain, const Canvas& render) {
    if (renderer_.right_view().options.sampling.pattern == SamplePattern::Grid) {
      return 0;
    }
    plain.habit.is_reseeded = true;
    const Fit fit = fit_of(renderer_.draw(plain, whole_).value(), render, whole_.file_tolerance);
    return fit.wrong / fit.pixels;
  }

  Trials explanations() {
    Trials screened = screen_singles();
    const Trials leaders = finalists_of(screened);
    Trials singles = judge(leaders);
    const Fit so_far = singles.empty() ? right_.fit : singles.front().fit;
    if (leaders.empty() || !leaves_room(so_far) || (singles.empty() && is_faithful(so_far))) {
      return singles;
    }
    const Trial leader =
        singles.empty() ? with_best_habit(leaders.front().recipe) : singles.front();
    if (sample_.canvas.height < whole_.canvas.height) {
      choose_sample(leader.recipe);  // A large mistake may have hidden a small one.
      screened = screen_singles();
    }
    if (is_faithful(so_far)) {
      std::erase_if(screened, has_acne);
    }
    const Trials partners = singles.empty() ? with_retouches(leaders, screened) : singles;
    Trials pairs = judge(finalists_of(screen_pairs(screened, partners, leader.recipe.habit)));
    std::erase_if(pairs, [&](const Trial& pair) {
      return !improves_on(pair.fit, so_far) || !needs_both(pair);
    });
    return pairs.empty() ? singles : Trials{pairs.front()};
  }

  /// Tries each mistake alone, leaving out the ways that do not change this scene.
  Trials screen_singles() {
    // Only a grid of centres keeps a symmetric scene symmetric.
    const Habit centered{PixelGrid::Centers, habits_.front().samples};
    const Canvas unchanged = renderer_.draw({{}, centered}, sample_).value();
    Trials trials;
    for (const Attempt& attempt : all_attempts()) {
      if (could_show(attempt, centered, unchanged)) {
        trials.push_back(try_on(sample_, {{attempt}, right_.recipe.habit}));
      }
    }
    return trials;
  }

  bool could_show(const Attempt& attempt, const Habit& habit, const Canvas& unchanged) {
    if (starts_with<Acne>(attempt)) {
      return !is_faithful(right_.fit);  // Acne would claim any renderer's few strays.
    }
    const std::optional<Canvas> changed = renderer_.draw({{attempt}, habit}, sample_);
    return changed && leaves_room(fit_of(*changed, unchanged, sample_.file_tolerance));
  }

  /// Tries each of `singles` together with each of `partners`.
  Trials screen_pairs(const Trials& singles, const Trials& partners, const Habit& habit) {
    const auto is_likely = [&](const Attempt& attempt) {
      return std::ranges::any_of(partners, [&](const Trial& partner) {
        return partner.recipe.attempts.front().way == attempt.way;
      });
    };
    Trials pairs;
    for (std::size_t i = 0; i < singles.size(); ++i) {
      for (std::size_t j = i + 1; j < singles.size(); ++j) {
        const Attempt& first = singles[i].recipe.attempts.front();
        const Attempt& second = singles[j].recipe.attempts.front();
        if (first.mistake != second.mistake && (is_likely(first) || is_likely(second))) {
          pairs.push_back(try_on(sample_, {{first, second}, habit}));
        }
      }
    }
    return pairs;
  }

  /// Keeps the finalists that explain the whole picture.
  Trials judge(const Trials& finalists) {
    const double wrong_before = try_on(sample_, right_.recipe).fit.wrong;
    Trials explaining;
    for (const Trial& finalist : finalists) {
      const Trial screened = with_best_habit(finalist.recipe);
      if (screened.fit.wrong > wrong_before / 2 && !is_faithful(screened.fit)) {
        continue;
      }
      const Trial trial = try_on(whole_, screened.recipe);
      if (explains(trial.fit, right_.fit, subject_)) {
        explaining.push_back(trial);
      }
    }
    return best_of(explaining);
  }

  bool needs_both(const Trial& pair) {
    const auto is_not_enough = [&](const Attempt& attempt) {
      return improves_on(pair.fit, try_on(whole_, {{attempt}, pair.recipe.habit}).fit);
    };
    return std::ranges::all_of(pair.recipe.attempts, is_not_enough);
  }

  Trial with_best_habit(const Recipe& recipe) {
    Trials trials;
    for (const Habit& habit : habits_) {
      trials.push_back(try_on(sample_, {recipe.attempts, habit}));
    }
    return std::ranges::min(trials, {}, [](const Trial& trial) { return trial.fit.cost(); });
  }

  Trial try_on(const Target& target, const Recipe& recipe) {
    const std::optional<Canvas> render = renderer_.draw(recipe, target);
    const auto all = static_cast<double>(target.canvas.tones.size());
    return {recipe, render ? fit_to(target, *render) : Fit{all, all, all, all, all}};
  }

  Fit fit_to(const Target& target, const Canvas& render) const {
    Fit fit = fit_of(target.canvas, render, target.file_tolerance);
    fit.chance = chance_ * fit.pixels;
    return fit;
  }

  MistakeRenderer& renderer_;
  std::vector<Habit> habits_;
  Target whole_;
  Target sample_;
  double subject_;
  double chance_ = 0;
  Trial right_;
};

}  // namespace

Findings search_mistakes(MistakeRenderer& renderer, const Canvas& picture,
                         const FileTolerance& file_tolerance) {
  return Search(renderer, picture, file_tolerance).run();
}

}  // namespace nr
