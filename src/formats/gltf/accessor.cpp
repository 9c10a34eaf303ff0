#include "formats/gltf/accessor.h"

#include <bit>
#include <cstring>

namespace nr {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's bytes are read as they lie");

/// Locates a run of items in a buffer view.
struct ViewRange {
  int view = -1;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1;
  int component = 0;
  bool is_normalised = false;
};

template <class Component>
std::vector<double> range_as(const GltfDocument& document, const ViewRange& range,
                             const std::string& where) {
  const std::span<const unsigned char> bytes = document.view(range.view, where);
  const std::size_t size = sizeof(Component) * range.width;
  const std::size_t written =
      document.parsed().bufferViews[static_cast<std::size_t>(range.view)].byteStride;
  const std::size_t stride = written != 0 ? written : size;
  const std::size_t room = bytes.size() - std::min(range.offset, bytes.size());
  if (range.count > 0 && (room < size || range.count - 1 > (room - size) / stride)) {
    document.refuse(where,
                    fmt::format("reaches past its bufferView, which has {} bytes", bytes.size()));
  }
  const bool scales = range.is_normalised && std::is_integral_v<Component>;
  std::vector<double> numbers;
  numbers.reserve(range.count * range.width);
  for (std::size_t item = 0; item < range.count; ++item) {
    for (std::size_t part = 0; part < range.width; ++part) {
      Component value{};
      std::memcpy(&value, &bytes[range.offset + item * stride + part * sizeof value], sizeof value);
      const auto number = static_cast<double>(value);
      if (!std::isfinite(number)) {
        document.refuse(where, fmt::format("holds {} in its item {}", number, item));
      }
      numbers.push_back(scales ? std::max(number / std::numeric_limits<Component>::max(), -1.0)
                               : number);
    }
  }
  return numbers;
}

std::vector<double> read_range(const GltfDocument& document, const ViewRange& range,
                               const std::string& where) {
  switch (range.component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return range_as<std::int8_t>(document, range, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return range_as<std::uint8_t>(document, range, where);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return range_as<std::int16_t>(document, range, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return range_as<std::uint16_t>(document, range, where);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return range_as<std::uint32_t>(document, range, where);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return range_as<float>(document, range, where);
    default:
      document.refuse(where, fmt::format("has the unknown componentType {}", range.component));
  }
}

void apply_sparse(const GltfDocument& document, const tinygltf::Accessor& accessor,
                  const std::string& where, Accessed& accessed) {
  // A negative number becomes a huge one, which the range check refuses.
  const auto size = [](auto number) { return static_cast<std::size_t>(number); };
  const auto& sparse = accessor.sparse;
  if (size(sparse.count) > accessed.count) {
    document.refuse(where, fmt::format("replaces {} of {} items", sparse.count, accessed.count));
  }
  const std::vector<double> places =
      read_range(document,
                 {sparse.indices.bufferView, size(sparse.indices.byteOffset), size(sparse.count), 1,
                  sparse.indices.componentType},
                 where + ".indices");
  const std::vector<double> values =
      read_range(document,
                 {sparse.values.bufferView, size(sparse.values.byteOffset), size(sparse.count),
                  accessed.width, accessor.componentType, accessor.normalized},
                 where + ".values");
  for (std::size_t i = 0; i < places.size(); ++i) {
    const std::size_t item = checked_index(document, places[i], accessed.count, "items", where);
    std::copy_n(&values[i * accessed.width], accessed.width,
                &accessed.numbers[item * accessed.width]);
  }
}

}  // namespace

Accessed read_accessor(GltfDocument& document, int index, const AccessorShape& shape,
                       const std::string& where) {
  const std::size_t position =
      document.index_in(document.parsed().accessors, "accessors", index, where);
  const tinygltf::Accessor& accessor = document.parsed().accessors[position];
  const std::string own_place = gltf_place("accessors", position);
  const auto width = static_cast<std::size_t>(
      tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)));
  if (width < shape.least_width || width > shape.most_width) {
    document.refuse(where, fmt::format("needs items of {} numbers, but those of {} have {}",
                                       shape.least_width, own_place, width));
  }
  if (shape.count.value_or(accessor.count) != accessor.count) {
    document.refuse(where, fmt::format("needs {} items, but {} has {}", *shape.count, own_place,
                                       accessor.count));
  }
  document.count_numbers(static_cast<double>(accessor.count) * static_cast<double>(width),
                         own_place);
  Accessed accessed{accessor.count, width, {}};
  accessed.numbers = accessor.bufferView == -1
                         ? std::vector<double>(accessor.count * width)
                         : read_range(document,
                                      {accessor.bufferView, accessor.byteOffset, accessor.count,
                                       width, accessor.componentType, accessor.normalized},
                                      own_place);
  if (accessor.sparse.isSparse) {
    apply_sparse(document, accessor, own_place + ".sparse", accessed);
  }
  return accessed;
}

std::uint32_t checked_index(const GltfDocument& document, double number, std::size_t count,
                            std::string_view things, const std::string& where) {
  if (number < 0 || number >= static_cast<double>(count)) {
    document.refuse(where,
                    fmt::format("holds the index {}, but there are {} {}", number, count, things));
  }
  return static_cast<std::uint32_t>(number);
}

}  // namespace nr
