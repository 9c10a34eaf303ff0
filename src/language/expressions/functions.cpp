#include "language/expressions/functions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/text.h"
#include "language/expressions/list_functions.h"
#include "math/angle.h"
#include "math/hash.h"
#include "math/noise.h"

namespace nr {
namespace {

using Arguments = std::span<const double>;

double tangent(Arguments a) {
  const SineCosine angle = sine_cosine(a[0]);
  return angle.sine / angle.cosine;
}

/// Rounding may carry a cosine just past 1, as in the law of cosines for a straight arm.
double within_one(double value) {
  return std::abs(value) < 1 + 1e-12 ? std::clamp(value, -1.0, 1.0) : value;
}

double smoothstep(Arguments a) {
  if (a[0] == a[1]) {
    return a[2] < a[0] ? 0 : 1;
  }
  const double share = std::clamp((a[2] - a[0]) / (a[1] - a[0]), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

double smallest(Arguments a) {
  return *std::min_element(a.begin(), a.end());
}

double largest(Arguments a) {
  return *std::max_element(a.begin(), a.end());
}

/// Of one list, it chooses among the items.
template <double (*kChoose)(Arguments)>
Value extreme(Values arguments) {
  const bool is_one_list = arguments.size() == 1 && arguments[0].is_list();
  try {
    if (!is_one_list || !arguments[0].items().empty()) {
      return item_by_item(is_one_list ? arguments[0].items() : arguments, kChoose);
    }
  } catch (const BadValue&) {
    if (!is_one_list) {
      throw;
    }
  }
  throw BadValue{0, "some numbers, or lists of one length"};
}

Value noise_at(Values arguments) {
  const std::vector<double> a = all_numbers(arguments);
  if (a.size() != 3) {
    throw BadValue{std::nullopt, fmt::format("this call has {}; write noise(x, y, z)",
                                             counted(static_cast<double>(a.size()), "number"))};
  }
  return perlin_noise({a[0], a[1], a[2]});
}

Value random(Values arguments) {
  std::uint64_t state = 0;
  for (const double argument : all_numbers(arguments)) {
    state = hash_in(state, std::bit_cast<std::uint64_t>(argument + 0.0));  // -0 hashes as 0.
  }
  return unit_interval(state);
}

constexpr std::size_t kAny = Function::kAny;

constexpr std::array<Function, 32> kFunctions{{
    {"sin", "degrees", 1, 1, [](Arguments a) { return sine_cosine(a[0]).sine; }},
    {"cos", "degrees", 1, 1, [](Arguments a) { return sine_cosine(a[0]).cosine; }},
    {"tan", "degrees", 1, 1, tangent},
    {"asin", "x", 1, 1, [](Arguments a) { return degrees(std::asin(within_one(a[0]))); }},
    {"acos", "x", 1, 1, [](Arguments a) { return degrees(std::acos(within_one(a[0]))); }},
    {"atan2", "y, x", 2, 2,
     [](Arguments a) { return degrees(std::atan2(a[0] + 0.0, a[1] + 0.0)); }},
    {"atan", "x", 1, 1, [](Arguments a) { return degrees(std::atan(a[0])); }},
    {"degrees", "radians", 1, 1, [](Arguments a) { return degrees(a[0]); }},
    {"radians", "degrees", 1, 1, [](Arguments a) { return radians(a[0]); }},
    {"sqrt", "x", 1, 1, [](Arguments a) { return std::sqrt(a[0]); }},
    {"abs", "x", 1, 1, [](Arguments a) { return std::abs(a[0]); }},
    {"min", "a, b, ...", 1, kAny, smallest, extreme<smallest>},
    {"max", "a, b, ...", 1, kAny, largest, extreme<largest>},
    {"floor", "x", 1, 1, [](Arguments a) { return std::floor(a[0]); }},
    {"ceil", "x", 1, 1, [](Arguments a) { return std::ceil(a[0]); }},
    {"round", "x", 1, 1, [](Arguments a) { return std::round(a[0]); }},
    {"clamp", "x, low, high", 3, 3,
     [](Arguments a) { return std::min(std::max(a[0], a[1]), a[2]); }},
    {"lerp", "a, b, t", 3, 3, [](Arguments a) { return std::lerp(a[0], a[1], a[2]); }},
    {"smoothstep", "low, high, x", 3, 3, smoothstep},
    {"exp", "x", 1, 1, [](Arguments a) { return std::exp(a[0]); }},
    {"log", "x", 1, 1, [](Arguments a) { return std::log(a[0]); }},
    {"noise", "x, y, z", 1, 3, nullptr, noise_at},
    {"random", "a, ...", 1, kAny, nullptr, random},
    {"count", "list", 1, 1, nullptr, count_items},
    {"length", "vector", 1, 1, nullptr, vector_length},
    {"dot", "a, b", 2, 2, nullptr, dot_product},
    {"cross", "a, b", 2, 2, nullptr, cross_product},
    {"normalize", "vector", 1, 1, nullptr, normalized},
    {"concat", "a, b, ...", 0, kAny, nullptr, concatenated},
    {"range", "start, end, step", 1, 3, nullptr, number_range},
    {"str", "a, b, ...", 0, kAny, nullptr, joined_text},
    {"at", "\"path\", point", 1, 2},
}};

struct ForeignFunction {
  std::string_view names;  ///< A space stands between them.
  std::string_view ours;
  std::size_t arguments = kAny;
};

constexpr std::array<ForeignFunction, 38> kForeignFunctions{{
    {"mod modulo fmod fmodf rem remainder", "a % b"},
    {"pow powf power", "a^b"},
    {"square", "x^2"},
    {"cbrt", "x^(1 / 3)"},
    {"exp2", "2^x"},
    {"inversesqrt rsqrt", "1 / sqrt(x)"},
    {"hypot", "length([x, y])"},
    {"length", "length([x, y])", 2},
    {"length", "length([x, y, z])", 3},
    {"norm vlength magnitude", "length(vector)"},
    {"distance dist", "length(a - b)"},
    {"len size", "count(list)"},
    {"unit normalise vnormalize", "normalize(vector)"},
    {"append push", "concat(list, [item])"},
    {"ln", "log(x)"},
    {"log2", "log(x) / log(2)"},
    {"log10", "log(x) / log(10)"},
    {"log", "log(x) / log(base)", 2},
    {"mix", "lerp(a, b, t)"},
    {"saturate", "clamp(x, 0, 1)"},
    {"clip", "clamp(x, low, high)"},
    {"step", "x >= edge"},
    {"sign sgn signum", "(x > 0) - (x < 0)"},
    {"fract frac", "x % 1"},
    {"int trunc", "x < 0 ? ceil(x) : floor(x)"},
    {"float double", "the number alone"},
    {"round", "round(x * 10^digits) / 10^digits", 2},
    {"rand uniform randint drand48", "random(a, ...), which gives the same for the same arguments"},
    {"if select where", "test ? a : b"},
    {"not", "!x"},
    {"arcsin", "asin(x)"},
    {"arccos", "acos(x)"},
    {"arctan", "atan(x)"},
    {"atan", "atan2(y, x)", 2},
    {"sinh", "(exp(x) - exp(-x)) / 2"},
    {"cosh", "(exp(x) + exp(-x)) / 2"},
    {"tanh", "1 - 2 / (exp(2 * x) + 1)"},
    {"vec2 vec3 vec4 rgb", "a list, as in [1, 0.5, 0]"},
}};

}  // namespace

Value apply_function(const Function& function, std::span<const Value> arguments) {
  const auto checked = [&](Arguments numbers) {
    const double result = function.of_numbers(numbers);
    if (!std::isfinite(result)) {
      throw BadValue{std::nullopt,
                     fmt::format("{}({:g}) has no finite value; keep its argument in range, for "
                                 "example with clamp or max",
                                 function.name, fmt::join(numbers, ", "))};
    }
    return result;
  };
  std::array<double, 3> few{};
  if (function.of_numbers != nullptr && arguments.size() <= few.size() &&
      std::ranges::all_of(arguments, &Value::is_number)) {
    std::ranges::transform(arguments, few.begin(), &Value::number);
    return checked(std::span(few).first(arguments.size()));
  }
  return function.of_values != nullptr ? function.of_values(arguments)
                                       : item_by_item(arguments, checked);
}

const Function* find_function(std::string_view name) {
  const auto* found = std::find_if(kFunctions.begin(), kFunctions.end(), [&](const Function& f) {
    return equal_ignoring_case(f.name, name);
  });
  return found != kFunctions.end() ? found : nullptr;
}

std::string_view other_way_to_write(std::string_view name, std::size_t arguments) {
  for (const ForeignFunction& foreign : kForeignFunctions) {
    for (const std::string_view theirs : words_of(foreign.names)) {
      if (foreign.arguments == arguments && equal_ignoring_case(theirs, name)) {
        return foreign.ours;
      }
    }
  }
  return {};
}

std::vector<std::string_view> function_names() {
  std::vector<std::string_view> names;
  names.reserve(kFunctions.size());
  for (const Function& function : kFunctions) {
    names.push_back(function.name);
  }
  return names;
}

}  // namespace nr
