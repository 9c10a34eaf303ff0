#include "regression/diff.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/files/root_folder.h"
#include "base/files/write.h"
#include "base/system/parallel.h"
#include "base/text.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "job/load.h"
#include "job/output/own_file.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// Lists the pictures at any depth, by their paths from the folder.
std::set<fs::path> pictures_under(const fs::path& folder) {
  check_inside_root(folder);
  std::set<fs::path> names;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory() && is_picture_name(entry.path())) {
      names.insert(entry.path().lexically_relative(folder));
    }
  }
  return names;
}

struct Partners {
  fs::path in_a;  ///< Either path may be empty.
  fs::path in_b;
};

std::vector<Partners> pair_up(const std::set<fs::path>& in_a, const std::set<fs::path>& in_b) {
  std::multimap<fs::path, fs::path> unmatched_by_stem;
  for (const fs::path& name : in_b) {
    if (!in_a.contains(name)) {
      unmatched_by_stem.emplace(fs::path(name).replace_extension(), name);
    }
  }
  std::vector<Partners> pairs;
  for (const fs::path& name : in_a) {
    const auto alike = unmatched_by_stem.find(fs::path(name).replace_extension());
    if (in_b.contains(name) || alike == unmatched_by_stem.end()) {
      pairs.push_back({name, in_b.contains(name) ? name : ""});
    } else {
      pairs.push_back({name, alike->second});
      unmatched_by_stem.erase(alike);
    }
  }
  for (const auto& [stem, name] : unmatched_by_stem) {
    pairs.push_back({"", name});
  }
  return pairs;
}

fs::path heat_map_name(const fs::path& picture) {
  return picture.string() + (picture.extension() == ".png" ? "" : ".png");
}

void check_heat_maps(const std::vector<Partners>& pairs, const fs::path& a, const fs::path& b,
                     const fs::path& folder) {
  std::vector<fs::path> maps;
  std::vector<fs::path> pictures;
  for (const Partners& pair : pairs) {
    pictures.insert(pictures.end(), {a / pair.in_a, b / pair.in_b});
    if (!pair.in_a.empty() && !pair.in_b.empty()) {
      maps.push_back(folder / heat_map_name(pair.in_a));
    }
  }
  check_distinct(maps, pictures);
  for (const fs::path& map : maps) {
    check_own_file(map, "give -o another folder");
  }
}

Difference difference_because(std::string reason) {
  Difference difference;
  difference.comparison.reason = std::move(reason);
  return difference;
}

void write_heat_map(const fs::path& path, const Picture& a, const Picture& b,
                    const Tolerance& tolerance) {
  if (holds_floats(file_format_of(path))) {
    fail("a heat map is a PNG, JPEG, TGA or BMP file, not " + quote(path.string()));
  }
  write_file(path, encode_picture(heat_map(a, b, tolerance), file_format_of(path)));
}

Difference diff_pair(const std::array<fs::path, 2>& paths, const DiffRequest& request,
                     bool maps_only_differences, Diagnostics& diagnostics) {
  std::array<std::optional<Picture>, 2> pictures;
  parallel_each(2, [&](std::size_t i) { pictures[i] = read_picture(paths[i]); });
  std::optional<View> view;
  Scene scene;
  Files files;
  if (std::optional<Job> job = request.scene) {
    scene = load_scene(*job, files, diagnostics);
    job->size = scene.settings.region ? job->size
                                      : PictureSize{pictures[1]->width(), pictures[1]->height()};
    view = view_of(*job, scene);
  }
  if (request.heat_map) {
    check_distinct({*request.heat_map}, {paths.begin(), paths.end()});
    check_distinct({*request.heat_map}, files.read());
  }
  Difference difference =
      difference_of(*pictures[0], *pictures[1], request.tolerance, view ? &*view : nullptr);
  difference.is_of_new_scene = view.has_value();
  if (request.heat_map && difference.comparison.has_figures &&
      !(maps_only_differences && difference.comparison.is_same)) {
    if (maps_only_differences) {
      make_folder(request.heat_map->parent_path());
    }
    write_heat_map(*request.heat_map, *pictures[0], *pictures[1], request.tolerance);
  }
  return difference;
}

}  // namespace

bool is_picture_name(const fs::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return !path.filename().string().starts_with('.') &&
         (find_file_format(path) || ending == ".ppm" || ending == ".pgm" || ending == ".webp");
}

Difference diff_pictures(const fs::path& a, const fs::path& b, const DiffRequest& request,
                         Diagnostics& diagnostics) {
  return diff_pair({a, b}, request, false, diagnostics);
}

std::vector<NamedDifference> diff_folders(const fs::path& a, const fs::path& b,
                                          const DiffRequest& request, Diagnostics& diagnostics) {
  const std::vector<Partners> pairs = pair_up(pictures_under(a), pictures_under(b));
  if (request.heat_map) {
    check_heat_maps(pairs, a, b, *request.heat_map);
  }
  std::vector<NamedDifference> all;
  for (const Partners& pair : pairs) {
    const fs::path& name = pair.in_a.empty() ? pair.in_b : pair.in_a;
    if (pair.in_a.empty() || pair.in_b.empty()) {
      all.push_back({name.string(),
                     difference_because("it is only in " + (pair.in_a.empty() ? b : a).string())});
      continue;
    }
    DiffRequest own = request;
    if (own.heat_map) {
      *own.heat_map /= heat_map_name(name);
    }
    try {
      all.push_back(
          {name.string(), diff_pair({a / pair.in_a, b / pair.in_b}, own, true, diagnostics)});
    } catch (const Failure& failure) {
      diagnostics.error({}, failure.reason());
      all.push_back({name.string(), difference_because(failure.reason())});
    }
  }
  if (all.empty()) {
    fail("there is no picture in " + quote(a.string()) + " or in " + quote(b.string()));
  }
  return all;
}

}  // namespace nr
