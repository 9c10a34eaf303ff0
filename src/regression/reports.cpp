#include "regression/reports.h"

#include <fmt/format.h>

#include "base/system/process.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr std::string_view kPageStart = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<style>
  :root { color-scheme: light dark; font-family: system-ui, sans-serif; }
  body { margin: 2rem; }
  section { border-top: 1px solid #8886; margin-top: 1.5rem; --zoom: 1; }
  h2, summary { overflow-wrap: anywhere; }
  h2 b { color: #d33; }
  summary { cursor: pointer; padding: 0.2rem 0; }
  pre { background: #8882; padding: 0.6rem; overflow: auto; max-height: 20rem; }
  .pictures { display: flex; gap: 1rem; overflow: auto; }
  figure { margin: 0; flex: 1 1 0; min-width: 0; }
  figure img { width: 100%; max-width: 40rem; }
  img { image-rendering: pixelated; }
  .controls { display: flex; flex-wrap: wrap; gap: 1.5rem; margin: 1rem 0 0.5rem; }
  .window { overflow: auto; max-height: 85vh; }
  .overlay { position: relative; width: calc(var(--width) * var(--zoom)); }
  .overlay img { display: block; width: 100%; background: #888; }
  .overlay .result { position: absolute; top: 0; clip-path: inset(0 0 0 var(--cut, 50%)); }
  .blinking .result { clip-path: none; animation: blink 1s steps(1) infinite; }
  @keyframes blink { 50% { opacity: 0; } }
</style>
)";

constexpr std::string_view kControls = R"html(<div class="controls">
<label>Reference <input class="slider" type="range" min="0" max="100" step="any" value="50"
  oninput="this.closest('section').style.setProperty('--cut', this.value + '%')"> Result</label>
<label><input class="blink" type="checkbox"
  onchange="this.closest('section').classList.toggle('blinking', this.checked)"> Blink</label>
<label>Zoom <select class="zoom"
  onchange="this.closest('section').style.setProperty('--zoom', this.value)">
  <option>1<option>2<option>4<option>8<option>16</select></label>
</div>
)html";

/// Escapes text for HTML and XML alike, in an element or an attribute.
std::string escaped(std::string_view text) {
  std::string safe;
  for (const char byte : printable(text)) {
    constexpr std::string_view kSpecial = "&<>\"'";
    safe += kSpecial.find(byte) != std::string_view::npos ? fmt::format("&#{};", int{byte})
                                                          : std::string(1, byte);
  }
  return safe;
}

std::string escaped_lines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += escaped(line) + "\n";
  }
  return text;
}

std::string image_tag(const std::string& png, std::string_view role) {
  return fmt::format(R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}">)", role,
                     base64(png));
}

std::string figure_tag(const std::string& png, std::string_view role, std::string_view caption) {
  return png.empty() ? ""
                     : fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", caption,
                                   image_tag(png, role));
}

std::string case_body(const CaseResult& result, std::vector<std::string> command) {
  if (result.test.name.starts_with('-')) {
    command.emplace_back("--");
  }
  command.push_back(result.test.name);
  const std::string details = escaped_lines(detail_lines(result));
  std::string html = details.empty() ? "" : "<pre>" + details + "</pre>\n";
  html += "<p>To repeat it: <code>" + escaped(shell_command(command)) +
          "</code></p>\n<div class=\"pictures\">\n" +
          figure_tag(result.reference_png, "reference", "Reference") +
          figure_tag(result.result_png, "result", "Result") +
          figure_tag(result.heat_map_png, "heat", "Heat map") + "</div>\n";
  if (!result.heat_map_png.empty()) {
    html += fmt::format(
        "{}<div class=\"window\"><div class=\"overlay\" style=\"--width: {}px\">{}{}</div></div>\n",
        kControls, result.width, image_tag(result.reference_png, "reference"),
        image_tag(result.result_png, "result"));
  }
  return html;
}

std::string junit_case(const std::string& suite, const CaseResult& result) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        escaped(suite), escaped(result.test.name), result.seconds);
  if (result.has_passed) {
    return start + "/>\n";
  }
  return fmt::format("{}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n", start,
                     escaped(result.reason), escaped_lines(detail_lines(result)));
}

}  // namespace

std::string html_report(const std::string& suite, const std::vector<CaseResult>& results,
                        const std::vector<std::string>& command) {
  std::string failed;
  std::string passed;
  for (const CaseResult& result : results) {
    const std::string name = escaped(result.test.name);
    if (result.has_passed) {
      passed += fmt::format("<details><summary>{}{}</summary>\n<section>{}</section></details>\n",
                            name, result.reason.empty() ? "" : ": " + escaped(result.reason),
                            case_body(result, command));
    } else {
      failed += fmt::format("<section>\n<h2><b>Failed:</b> {}</h2>\n<p>{}</p>\n{}</section>\n",
                            name, escaped(result.reason), case_body(result, command));
    }
  }
  return fmt::format("{0}<title>{1}: {2}</title>\n<h1>{1}: {2}</h1>\n{3}{4}{5}</html>\n",
                     kPageStart, escaped(suite), tally_of(results), failed,
                     passed.empty() ? "" : "<h2>Passed</h2>\n", passed);
}

std::string junit_report(const std::string& suite, const std::vector<CaseResult>& results) {
  std::string cases;
  double seconds = 0;
  for (const CaseResult& result : results) {
    cases += junit_case(suite, result);
    seconds += result.seconds;
  }
  const std::string counts =
      fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", results.size(),
                  results.size() - count_passed(results), seconds);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite name=\"{1}\" "
      "{0}>\n{2}  "
      "</testsuite>\n</testsuites>\n",
      counts, escaped(suite), cases);
}

std::vector<std::string> detail_lines(const CaseResult& result) {
  std::vector<std::string> lines = difference_lines(result.difference);
  for (std::string_view rest = result.output; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    lines.emplace_back(line.substr(0, line.find_last_not_of('\r') + 1));
  }
  return lines;
}

}  // namespace nr
