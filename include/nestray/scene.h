#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "nestray/error.h"
#include "nestray/node.h"
#include "nestray/picture.h"

namespace nestray {

/// Does for the whole process what the program's `--max-NAME` does, as in set_limit("lights",
/// 50000).
NESTRAY_API void set_limit(std::string_view name, std::int64_t value);

struct LoadOptions {
  std::optional<std::string> edition{};  ///< By default it is told from the file.
  bool lenient = false;  ///< Guesses at unknown words or skips them, with a warning.
};

struct Size {
  int width = 0;
  int height = 0;
};

enum class Integrator { Whitted, Path };

/// `Neutral` is Khronos's PBR Neutral.
enum class ToneMap { None, Neutral };

/// What is left empty comes from the scene's `Settings`, or else is as in the program: 800 x 800,
/// 9 samples, shadows, and as many bounces as show.
struct RenderOptions {
  std::optional<Size> size{};
  std::optional<int> samples{};
  std::optional<int> bounces{};
  std::optional<bool> shadows{};
  std::optional<std::string> camera{};  ///< The tail of its path. By default, the last.
  bool alpha = false;                   ///< The scene's `Settings` may turn it on too.
  bool floats = false;                  ///< Linear and unclamped, as for an HDR file.
  int threads = 0;                      ///< Zero is one for each core.
  /// Told the share done, up to 1, by one thread at a time. If it returns false, the render throws
  /// Cancelled. What it throws itself passes through.
  std::function<bool(double)> progress{};
  /// `Path` takes 64 samples by default. A loaded scene that names no encoding is then in sRGB.
  std::optional<Integrator> integrator{};
  std::optional<double> exposure{};  ///< In stops. Floats take neither this nor the tone map.
  std::optional<ToneMap> tonemap{};
  std::optional<bool> denoise{};    ///< This throws where Open Image Denoise is not installed.
  std::optional<double> shutter{};  ///< In seconds. Only a loaded scene follows time, and blurs.
};

/// One use of a named node.
struct Placement {
  Node node;         ///< As it is now: later changes do not show in it.
  std::string path;  ///< Such as "/car[1]/wheel[2]".
  Matrix world_from_local{};
};

struct Hit {
  double distance = 0;
  Vec3 point;
  Vec3 normal;       ///< A unit vector, out of the shape.
  std::string path;  ///< Of the nearest named node at or above the shape, or "/".
};

/// Any number of threads may use one scene, or several. Do not change a node while another thread
/// uses a scene that holds it.
class NESTRAY_API Scene {
 public:
  /// It follows later changes to the graph.
  explicit Scene(const Node& root, Encoding encoding = Encoding::Linear);
  /// Any file that the program renders: a scene, or an OBJ, glTF or BVH file.
  static Scene load(const std::filesystem::path& path, const LoadOptions& options = {});
  /// Files that the text names are looked for from the working directory.
  static Scene parse(std::string text, const LoadOptions& options = {});

  // If the scene has an error with the new value, these throw and leave it as it was.
  void set_parameter(const std::string& name, double value);
  void set_parameter(const std::string& name, const std::vector<double>& list);
  void set_parameter(const std::string& name, std::initializer_list<double> list) {
    set_parameter(name, std::vector<double>(list));
  }
  /// Sets a string. For a Param of another kind it reads the text as -D does, as in "[[0 1] [2
  /// 3]]".
  void set_parameter(const std::string& name, const std::string& text);
  void set_time(double seconds);

  /// All that have been found so far.
  std::vector<Diagnostic> warnings() const;

  /// A loaded scene's is as it stands now. It may be added to a Group, any number of times.
  Node root() const;
  /// By any unique tail of its path. It throws if there is none, or more than one.
  Placement find(std::string_view path) const;
  /// Visits each use of each named node, parents first. `visit` returns whether to go below it.
  void walk(const std::function<bool(const Placement&)>& visit) const;

  /// The first surface along the ray. The direction may have any length.
  std::optional<Hit> cast(Vec3 origin, Vec3 direction) const;
  Picture render(const RenderOptions& options = {}) const;

 private:
  friend detail::Access;
  class State;
  explicit Scene(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;  ///< Copies are the same scene.
};

}  // namespace nestray
