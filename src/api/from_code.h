// What leaves and materials from code share. Both are read by the very functions that read them
// from a scene file.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <mutex>
#include <vector>

#include "nestray/values.h"
#include "scene/builder.h"

namespace nr {

using Warnings = std::vector<Diagnostic>;

/// A value that holds colours from a file differs with the scene's encoding. It is read at once
/// under the linear one, so that a fault shows where the value is made.
template <class Value>
struct FromCode {
  Value linear;
  Warnings warnings;
  std::function<Value()> read_srgb;  ///< This is null where the encoding plays no part.
  mutable std::once_flag is_srgb_read;
  mutable Value srgb;

  const Value& under(Encoding encoding) const {
    if (encoding == Encoding::Linear || !read_srgb) {
      return linear;
    }
    std::call_once(is_srgb_read, [&] { srgb = read_srgb(); });
    return srgb;
  }
};

/// One member of a public struct, under its word in the scene language.
struct GivenField {
  std::string_view word;
  std::array<double, 3> values{};
  bool is_given = true;

  GivenField(std::string_view own_word, double number) : word(own_word), values{number} {}
  GivenField(std::string_view own_word, bool is_on) : GivenField(own_word, is_on ? 1.0 : 0.0) {}
  GivenField(std::string_view own_word, nestray::Vec3 v) : word(own_word), values{v.x, v.y, v.z} {}
  GivenField(std::string_view own_word, nestray::Color c) : word(own_word), values{c.r, c.g, c.b} {}
  template <class Value>
  GivenField(std::string_view own_word, const std::optional<Value>& value)
      : GivenField(own_word, value.value_or(Value{})) {
    is_given = value.has_value();
  }
};

class GivenFields final : public FieldReader {
 public:
  GivenFields(std::string_view block, std::span<const GivenField> fields, Warnings& warnings)
      : block_(block), fields_(fields), warnings_(warnings) {}

  bool has(FieldName name) const override { return find(name) != nullptr; }

  bool numbers(FieldName name, std::span<double> values) override {
    const GivenField* field = find(name);
    for (std::size_t i = 0; field != nullptr && i < values.size(); ++i) {
      values[i] = field->values[i];
      if (!std::isfinite(values[i])) {
        fail(fmt::format("the '{}' of a {} has {}, which is not finite", name.word, block_,
                         values[i]));
      }
    }
    return field != nullptr;
  }

  std::optional<bool> is_on(FieldName name) override {
    const GivenField* field = find(name);
    return field != nullptr ? std::optional(field->values[0] != 0) : std::nullopt;
  }

  void report(Severity severity, FieldName /*name*/, const std::string& message) override {
    const std::string text = fmt::format("in a {}: {}", block_, message);
    if (severity == Severity::Error) {
      fail(text);
    }
    warnings_.push_back({severity, {std::nullopt, text}, {}});
  }

 private:
  const GivenField* find(FieldName name) const {
    const auto found = std::find_if(fields_.begin(), fields_.end(), [&](const GivenField& field) {
      return field.is_given && field.word == name.word;
    });
    return found != fields_.end() ? &*found : nullptr;
  }

  std::string_view block_;
  std::span<const GivenField> fields_;
  Warnings& warnings_;
};

/// Fails if there is no such file.
std::filesystem::path file_at(const std::filesystem::path& path);

/// Returns null for an empty path.
std::shared_ptr<const Texture> texture_at(const std::filesystem::path& path, Encoding encoding);

/// A file is kept by its whole path, since the working directory may change before it is read
/// again.
void make_whole(std::filesystem::path& path);

}  // namespace nr
