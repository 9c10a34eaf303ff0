#include "scene/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/overloaded.h"
#include "base/text.h"
#include "math/hash.h"

namespace nr {
namespace {

std::uint64_t hash_of_number(double number) {
  return hash_in(0, std::bit_cast<std::uint64_t>(number + 0.0));  // -0 hashes as 0.
}

bool is_same_material(const MaterialPtr& a, const MaterialPtr& b) {
  if (a == b || !a || !b || a->name != b->name || a->look.index() != b->look.index()) {
    return a == b;
  }
  if (const auto* phong = std::get_if<Phong>(&a->look)) {
    return *phong == std::get<Phong>(b->look);
  }
  const auto& one = std::get<Pattern>(a->look);
  const auto& other = std::get<Pattern>(b->look);
  return one.kind == other.kind && one.pattern_from_frame == other.pattern_from_frame &&
         one.octaves == other.octaves && one.frequency == other.frequency &&
         one.amplitude == other.amplitude && is_same_material(one.first, other.first) &&
         is_same_material(one.second, other.second);
}

std::uint64_t hash_of_material(const MaterialPtr& material) {
  if (!material) {
    return 0;
  }
  if (const auto* pattern = std::get_if<Pattern>(&material->look)) {
    const Affine& matrix = pattern->pattern_from_frame;
    return hash_in(hash_of_material(pattern->first), hash_of_material(pattern->second)) ^
           hash_of_number(pattern->frequency + 3 * pattern->amplitude + magnitude(matrix) +
                          length(matrix.translation));
  }
  const auto& phong = std::get<Phong>(material->look);
  std::uint64_t hash = hash_of_number(phong.exponent + 3 * phong.refraction_index);
  for (const Color color :
       {phong.diffuse, phong.specular, phong.reflective, phong.transparent, phong.emissive}) {
    hash = hash_in(
        hash, hash_of_number(color.r) + 3 * hash_of_number(color.g) + 5 * hash_of_number(color.b));
  }
  return hash;
}

void append_value(const Value& value, const TextStyle& style, bool is_item, std::string& text) {
  if (value.is_number()) {
    const double number = value.number() + 0.0;
    constexpr double kExactWholes = 1e15;
    const bool is_whole = number == std::round(number) && std::abs(number) < kExactWholes;
    text += style.digits > 0 && !is_whole ? fmt::format("{:.{}g}", number, style.digits)
                                          : fmt::format("{}", number);
  } else if (const std::string* string = value.string()) {
    text += is_item ? '"' + *string + '"' : *string;
  } else if (const auto* declared = value.as<Declared>()) {
    text += declared->name;
  } else if (const auto* material = value.as<MaterialPtr>(); material != nullptr && *material) {
    text += (*material)->name;
  } else if (!value.is_list()) {
    text += "...";
  } else {
    text += '[';
    for (const Value& item : value.items()) {
      if (text.size() > style.most_bytes) {
        return;
      }
      text += &item == value.items().data() ? "" : " ";
      append_value(item, style, true, text);
    }
    text += ']';
  }
}

}  // namespace

struct Value::List {
  std::vector<Value> items;
  double size = 0;
  int depth = 1;
  std::uint64_t hash = 0;
};

Value::Value(std::vector<Value> items) {
  List made{std::move(items)};
  for (const Value& item : made.items) {
    made.size += 1 + item.size();
    made.depth = std::max(made.depth, 1 + item.depth());
    made.hash = hash_in(made.hash, item.hash());
  }
  data_ = std::make_shared<const List>(std::move(made));
}

std::span<const Value> Value::items() const {
  return is_list() ? std::span(list()->items) : std::span<const Value>();
}

double Value::size() const {
  return is_list() ? list()->size : 0;
}

int Value::depth() const {
  return is_list() ? list()->depth : 0;
}

bool Value::operator==(const Value& other) const {
  if (data_ == other.data_ || data_.index() != other.data_.index()) {
    return data_.index() == other.data_.index();
  }
  if (is_list()) {
    return hash() == other.hash() && list()->items == other.list()->items;
  }
  if (string() != nullptr) {
    return *string() == *other.string();
  }
  return as<MaterialPtr>() != nullptr &&
         is_same_material(*as<MaterialPtr>(), *other.as<MaterialPtr>());
}

std::uint64_t Value::hash() const {
  using Hash = std::uint64_t;
  return std::visit(
      Overloaded{
          [](Unknown) -> Hash { return 0; }, [](double own) { return hash_of_number(own); },
          [](const ListPtr& own) { return own->hash; },
          [](const StringPtr& own) -> Hash { return std::hash<std::string>()(*own); },
          [](const Declared& own) -> Hash { return std::hash<std::string_view>()(own.name); },
          [](const MaterialPtr& own) { return hash_of_material(own); },
          [](const NodePtr& own) -> Hash { return std::hash<const Node*>()(own.get()); }},
      data_);
}

std::string kind_of(const Value& value) {
  if (value.is_list()) {
    return value.items().empty()
               ? "an empty list"
               : "a list of " + grouped(static_cast<double>(value.items().size()));
  }
  if (const auto* declared = value.as<Declared>()) {
    return declared->is_material ? "a material" : "a definition";
  }
  if (value.as<MaterialPtr>() != nullptr) {
    return "a material";
  }
  return value.is_number() ? "a number" : "a string";
}

std::string text_of(const Value& value, const TextStyle& style) {
  std::string text;
  append_value(value, style, false, text);
  return text;
}

const Value* flatten(const Value& value, std::vector<double>& numbers) {
  if (value.is_number()) {
    numbers.push_back(value.number());
    return nullptr;
  }
  for (const Value& item : value.items()) {
    if (const Value* other = flatten(item, numbers)) {
      return other;
    }
  }
  return value.is_list() ? nullptr : &value;
}

}  // namespace nr
