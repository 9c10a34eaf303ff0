#include "image/codecs/exr.h"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <span>
#include <stdexcept>

#include "base/diagnostic.h"
#include "base/text.h"
#include "image/codecs/decode.h"

// tinyexr is compiled here, since Debian's shared library asserts on some damaged files, and would
// be one more to load at every start.
#ifndef NDEBUG
#define NDEBUG
#endif
#define TINYEXR_IMPLEMENTATION
#define TINYEXR_USE_MINIZ 0
#include <tinyexr.h>

namespace nr {
namespace {

struct Window {
  std::int64_t x;
  std::int64_t y;
  std::int64_t width;
  std::int64_t height;

  explicit Window(const EXRBox2i& box)
      : x(box.min_x), y(box.min_y), width(box.max_x - x + 1), height(box.max_y - y + 1) {}
};

/// Holds the indices of the channels that a picture is made of.
struct ExrChannels {
  std::array<std::size_t, 3> color;
  std::optional<std::size_t> alpha;
};

class ExrReader {
 public:
  ExrReader(std::string_view file, const std::filesystem::path& path, ExrAlpha alpha)
      : file_(file), path_(path), alpha_(alpha) {}
  ExrReader(const ExrReader&) = delete;
  ExrReader& operator=(const ExrReader&) = delete;
  ~ExrReader() {
    FreeEXRImage(&image_);
    FreeEXRHeader(&header_);
  }

  Picture read() {
    read_header();
    const ExrChannels channels = choose_channels();
    check_sizes();
    check_chunks();
    // tinyexr turns a picture over if its chunks are in another order, which only says where they
    // lie in the file. Of a mipmap, only the first level is wanted.
    header_.line_order = 0;
    header_.tile_level_mode = TINYEXR_TILE_ONE_LEVEL;
    header_.chunk_count = 0;
    image_.num_channels = header_.num_channels;  // Without this, a failure frees no channel.
    if (LoadEXRImageFromMemory(&image_, &header_, bytes(), file_.size(), nullptr) !=
        TINYEXR_SUCCESS) {
      image_ = {};  // tinyexr has freed it.
      expect(false);
    }
    const Window display(header_.display_window);
    Picture picture(
        static_cast<int>(display.width), static_cast<int>(display.height),
        {.has_alpha = channels.alpha.has_value(), .is_float = true, .is_always_linear = true});
    if (header_.tiled == 0) {
      copy({0, 0, 0, 0, image_.width, image_.height, image_.images}, image_.width, channels,
           picture);
    }
    for (const EXRTile& tile :
         std::span(image_.tiles, static_cast<std::size_t>(image_.num_tiles))) {
      copy(tile, header_.tile_size_x, channels, picture);
    }
    return picture;
  }

 private:
  const unsigned char* bytes() const {
    return reinterpret_cast<const unsigned char*>(file_.data());
  }

  void expect(bool is_sound) const {
    if (!is_sound) {
      fail_to_decode(path_, "it is damaged or cut short");
    }
  }

  /// Returns the little-endian number of `size` bytes at `offset`.
  std::uint64_t number_at(std::uint64_t offset, std::size_t size) const {
    expect(offset < file_.size() && size <= file_.size() - offset);
    std::uint64_t number = 0;
    for (std::size_t i = size; i-- > 0;) {
      number = number << 8U | bytes()[offset + i];
    }
    return number;
  }

  std::int32_t int_at(std::uint64_t offset) const {
    return static_cast<std::int32_t>(number_at(offset, 4));
  }

  /// tinyexr does not say which compression it lacks.
  void check_compression() const {
    using std::string_view_literals::operator""sv;
    constexpr std::string_view kAttribute = "compression\0compression\0\1\0\0\0"sv;
    constexpr std::array<std::string_view, 6> kLacking{"PXR24", "B44",  "B44A",
                                                       "DWAA",  "DWAB", "a newer method"};
    constexpr std::size_t kFirstLacking = TINYEXR_COMPRESSIONTYPE_PIZ + 1;
    const std::size_t start = file_.find(kAttribute);
    expect(start != std::string_view::npos);
    if (const std::size_t kind = number_at(start + kAttribute.size(), 1); kind >= kFirstLacking) {
      fail_to_decode(
          path_,
          fmt::format(
              "it is compressed with {}, which nestray does not read; save it with ZIP or PIZ",
              kLacking[std::min(kind - kFirstLacking, kLacking.size() - 1)]));
    }
  }

  void read_header() {
    EXRVersion version{};
    expect(ParseEXRVersionFromMemory(&version, bytes(), file_.size()) == TINYEXR_SUCCESS);
    if (version.multipart != 0 || version.non_image != 0) {
      fail_to_decode(path_, "it is a deep or multi-part EXR file; save one flat picture of it");
    }
    check_compression();
    expect(ParseEXRHeaderFromMemory(&header_, &version, bytes(), file_.size(), nullptr) ==
               TINYEXR_SUCCESS &&
           header_.non_image == 0);
  }

  /// Also asks tinyexr to widen halves to floats.
  ExrChannels choose_channels() {
    std::vector<std::string> names;
    for (int i = 0; i < header_.num_channels; ++i) {
      const EXRChannelInfo& channel = header_.channels[i];
      if (channel.x_sampling != 1 || channel.y_sampling != 1) {
        fail_to_decode(path_, "it has subsampled channels; save it as RGB");
      }
      names.emplace_back(channel.name);
      if (channel.pixel_type == TINYEXR_PIXELTYPE_HALF) {
        header_.requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
      }
    }
    const auto find = [&](std::string_view name) -> std::optional<std::size_t> {
      const auto index =
          static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
      return index < names.size() && header_.requested_pixel_types[index] == TINYEXR_PIXELTYPE_FLOAT
                 ? std::optional(index)
                 : std::nullopt;
    };
    if (find("R") && find("G") && find("B")) {
      return {{*find("R"), *find("G"), *find("B")}, find("A")};
    }
    if (const auto only = find(names.size() == 1 ? names[0] : "Y"); only && !find("RY")) {
      return {{*only, *only, *only}, names.size() == 1 ? std::nullopt : find("A")};
    }
    fail_to_decode(
        path_,
        fmt::format("it has no channels R, G and B, or Y, of halves or floats; its first is {}",
                    quote(names.front())));
  }

  /// tinyexr allocates all that a header claims before it reads.
  void check_sizes() const {
    constexpr std::int64_t kFarthestCorner = 1 << 20;
    constexpr std::int64_t kMostValuesInAByte = 1000;
    const Window data(header_.data_window);
    for (const Window& window : {data, Window(header_.display_window)}) {
      expect(window.width > 0 && window.height > 0);
      check_pixel_count(path_, window.width, window.height);
      expect(std::max(std::abs(window.x), std::abs(window.y)) <= kFarthestCorner);
    }
    expect(data.width * data.height * header_.num_channels <=
           kMostValuesInAByte * std::ssize(file_));
    if (header_.tiled != 0) {
      expect(header_.tile_size_x > 0 && header_.tile_size_y > 0);
      check_pixel_count(path_, std::max<std::int64_t>(data.width, header_.tile_size_x),
                        std::max<std::int64_t>(data.height, header_.tile_size_y));
    }
  }

  /// tinyexr trusts the table of chunks, and each chunk's own idea of its place. A file whose
  /// writer was stopped has zeros in that table.
  void check_chunks() const {
    constexpr std::array<int, 5> kRowsByCompression{1, 1, 1, 16, 32};
    constexpr std::uint64_t kVersionBytes = 8;
    const auto compression = static_cast<std::size_t>(header_.compression_type);
    expect(compression < kRowsByCompression.size());
    const Window data(header_.data_window);
    const bool is_tiled = header_.tiled != 0;
    const std::int64_t columns = is_tiled ? header_.tile_size_x : data.width;
    const std::int64_t rows = is_tiled ? header_.tile_size_y : kRowsByCompression[compression];
    std::uint64_t entry = kVersionBytes + header_.header_len;
    for (std::int64_t y = 0; y * rows < data.height; ++y) {
      for (std::int64_t x = 0; x * columns < data.width; ++x, entry += 8) {
        const std::uint64_t chunk = number_at(entry, 8);
        expect(chunk > entry && (is_tiled ? int_at(chunk) == x && int_at(chunk + 4) == y
                                          : int_at(chunk) == data.y + y * rows));
      }
    }
  }

  void copy(const EXRTile& tile, std::int64_t stride, const ExrChannels& channels,
            Picture& picture) const {
    const Window data(header_.data_window);
    const Window display(header_.display_window);
    const std::int64_t left =
        data.x - display.x + std::int64_t{tile.offset_x} * header_.tile_size_x;
    const std::int64_t top = data.y - display.y + std::int64_t{tile.offset_y} * header_.tile_size_y;
    for (auto y = std::max<std::int64_t>(top, 0); y < std::min(top + tile.height, display.height);
         ++y) {
      for (auto x = std::max<std::int64_t>(left, 0); x < std::min(left + tile.width, display.width);
           ++x) {
        const auto value = [&](std::size_t channel) -> double {
          return reinterpret_cast<const float*>(
              tile.images[channel])[(y - top) * stride + x - left];
        };
        const double written = channels.alpha ? value(*channels.alpha) : 1;
        const double alpha = std::isfinite(written) ? std::min(written, 1.0) : written;
        const double gain =
            alpha_ == ExrAlpha::Premultiplied && alpha > 0 && alpha < 1 ? 1 / alpha : 1;
        const auto [r, g, b] = channels.color;
        picture.set_unbounded(static_cast<int>(x), static_cast<int>(y),
                              gain * Color{value(r), value(g), value(b)}, alpha);
      }
    }
  }

  std::string_view file_;
  const std::filesystem::path& path_;
  ExrAlpha alpha_;
  EXRHeader header_{};
  EXRImage image_{};
};

}  // namespace

bool is_exr(std::string_view file) {
  return file.starts_with("v/1\x01");
}

Picture decode_exr(std::string_view file, const std::filesystem::path& path, ExrAlpha alpha) {
  try {
    return ExrReader(file, path, alpha).read();
  } catch (const std::logic_error&) {
    fail_to_decode(path, "it is damaged or cut short");  // tinyexr reads through `vector::at`.
  }
}

std::string encode_exr(const Picture& picture, ExrAlpha alpha) {
  // A file lists its channels in the order of their names.
  constexpr std::string_view kNames = "ABGR";
  std::array<std::vector<float>, 4> planes;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const double cover = picture.alpha(x, y);
      const Color color = (alpha == ExrAlpha::Premultiplied ? cover : 1) * picture.stored(x, y);
      const std::array values{cover, color.b, color.g, color.r};
      for (std::size_t i = 0; i < planes.size(); ++i) {
        planes[i].push_back(static_cast<float>(values[i]));
      }
    }
  }
  std::vector<EXRChannelInfo> channels;
  std::vector<unsigned char*> images;
  for (std::size_t i = picture.format().has_alpha ? 0 : 1; i < planes.size(); ++i) {
    channels.emplace_back().name[0] = kNames[i];
    images.push_back(reinterpret_cast<unsigned char*>(planes[i].data()));
  }
  std::vector<int> types(channels.size(), TINYEXR_PIXELTYPE_FLOAT);
  EXRHeader header{};
  header.num_channels = picture.channels();
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage image{};
  image.num_channels = picture.channels();
  image.images = images.data();
  image.width = picture.width();
  image.height = picture.height();
  unsigned char* bytes = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size == 0 || bytes == nullptr) {
    fail("there is not enough memory to encode the picture");
  }
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace nr
