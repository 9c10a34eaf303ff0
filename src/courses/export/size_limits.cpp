#include "courses/export/size_limits.h"

#include <fmt/format.h>

#include <cmath>

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr double kMostObjects = 1'000'000;
constexpr double kMostPrimitives = 100'000'000;
constexpr std::string_view kHowToShrink = "lower a count or a depth, with -D if it is a Param";

void refuse_in_scene(double most, double count, std::string_view noun) {
  if (count > most) {
    const std::string amount =
        std::isfinite(count) ? counted(count, noun) : fmt::format("too many {}s to count", noun);
    fail(fmt::format(
        "with every instance expanded this scene has {}, and the limit of an export is {}; {}",
        amount, grouped(most), kHowToShrink));
  }
}

void refuse_in_export(double most, double count, std::string_view noun) {
  if (count > most) {
    fail(fmt::format(
        "in the course's own shapes this scene takes more than {}, which is the limit of an "
        "export; {}",
        counted(most, noun), kHowToShrink));
  }
}

}  // namespace

void refuse_too_many_shapes(const ExportSize& shapes) {
  refuse_in_scene(kMostObjects, shapes.objects, "shape");
  refuse_in_scene(kMostPrimitives, shapes.primitives, "primitive");
}

void refuse_too_many_objects(const ExportSize& written) {
  refuse_in_export(kMostObjects, written.objects, "object");
  refuse_in_export(kMostPrimitives, written.primitives, "primitive");
}

}  // namespace nr
