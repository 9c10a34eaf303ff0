#include "regression/reports.h"

#include <fmt/format.h>

#include "base/page_file.h"
#include "base/system/process.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr std::string_view kControls = R"html(<div class="controls">
<label>Reference <input class="slider" type="range" min="0" max="100" step="any" value="50"> Result</label>
<label><input class="blink" type="checkbox"> Blink</label>
<label>Zoom <select class="zoom"><option>1<option>2<option>4<option>8<option>16</select></label>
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

/// Zooming goes to the worst pixel, or to the middle of what a statistical test found.
std::string overlay_tag(const CaseResult& result) {
  const Comparison& comparison = result.difference.comparison;
  double x = comparison.worst.x + 0.5;
  double y = comparison.worst.y + 0.5;
  if (comparison.sensitivity && !result.difference.regions.empty()) {
    const Region& box = result.difference.regions.front().box;
    x = box.x + box.width / 2.0;
    y = box.y + box.height / 2.0;
  }
  const auto [width, height] = result.size;
  return fmt::format(R"({0}<div class="frame" style="--width: {1}px; --shape: {1} / {2}">
<div class="window" data-x="{3:.5f}" data-y="{4:.5f}"><div class="overlay">{5}{6}</div></div>
<div class="divider"></div><span class="label of-result">Result</span><span class="label of-reference">Reference</span></div>
)",
                     kControls, width, height, x / width, y / height,
                     image_tag(result.reference_png, "reference"),
                     image_tag(result.result_png, "result"));
}

std::string case_body(const CaseResult& result, std::vector<std::string> command) {
  // A name after `--each` would be taken for a folder.
  if (result.test.name.starts_with('-') || std::ranges::count(command, "--each") > 0) {
    command.emplace_back("--");
  }
  command.push_back(result.test.name);
  const std::string details = escaped_lines(detail_lines(result));
  return (details.empty() ? "" : "<pre>" + details + "</pre>\n") + "<p>To repeat it: <code>" +
         escaped(shell_command(command)) + "</code></p>\n<div class=\"pictures\">\n" +
         figure_tag(result.reference_png, "reference", "Reference") +
         figure_tag(result.result_png, "result", "Result") +
         figure_tag(result.heat_map_png, "heat", "Heat map") + "</div>\n" +
         (result.heat_map_png.empty() ? "" : overlay_tag(result));
}

/// `title` is escaped already.
std::string whole_page(const std::string& title, const std::string& body) {
  const std::span<const PageFile> files = regression_page_files();
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{0}</title>
<style>
{1}</style>
<h1 id="top">{0}</h1>
{2}<script type="module">
{3}</script>
</html>
)",
                     title, files[0].text, body, files[1].text);
}

std::string grid_cell(const CaseResult& result, const std::string& id) {
  if (result.has_passed) {
    return fmt::format(R"(<td class="passed">{:.10g}</td>)", points_of(result));
  }
  constexpr std::string_view kSubject = "the renderer ";
  const std::string_view reason = result.reason;
  const std::string_view brief =
      !result.cause.empty() ? result.cause
                            : reason.substr(reason.starts_with(kSubject) ? kSubject.size() : 0);
  return fmt::format(R"(<td class="failed"><a href="#{}">{}</a></td>)", id, escaped(brief));
}

std::string junit_case(const std::string& suite, const CaseResult& result) {
  const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                        escaped(suite), escaped(result.test.name), result.seconds);
  if (result.has_passed) {
    return start + "/>\n";
  }
  return fmt::format("{}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n", start,
                     escaped(verdict_of(result)), escaped_lines(detail_lines(result)));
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
                            name, escaped(verdict_of(result)), case_body(result, command));
    }
  }
  return whole_page(escaped(suite) + ": " + tally_of(results),
                    failed + (passed.empty() ? "" : "<h2>Passed</h2>\n") + passed);
}

std::string class_report(const std::string& suite, const std::vector<Submission>& submissions,
                         const std::vector<std::filesystem::path>& folders,
                         const std::vector<std::string>& command) {
  std::string grid = "<table>\n<thead><tr><th>name</th>";
  for (const CaseResult& result : submissions.front().results) {
    grid += "<th>" + escaped(result.test.name) + "</th>";
  }
  grid += "<th>points</th></tr></thead>\n";
  std::string failures;
  for (std::size_t student = 0; student < submissions.size(); ++student) {
    const auto& [name, results] = submissions[student];
    std::vector<std::string> own_command = command;
    own_command.insert(own_command.end(), {"--each", folders[student].string()});
    grid += fmt::format(R"(<tr id="s{}"><th scope="row">{}</th>)", student, escaped(name));
    for (std::size_t i = 0; i < results.size(); ++i) {
      const std::string id = fmt::format("s{}c{}", student, i);
      grid += grid_cell(results[i], id);
      if (!results[i].has_passed) {
        failures += fmt::format(
            "<section id=\"{}\">\n<p><a href=\"#top\">Back to the "
            "class</a></p>\n<h2><b>Failed:</b> {}, {}</h2>\n<p>{}</p>\n{}</section>\n",
            id, escaped(name), escaped(results[i].test.name), escaped(verdict_of(results[i])),
            case_body(results[i], own_command));
      }
    }
    grid += fmt::format("<td>{:.10g}</td></tr>\n", points_of(results));
  }
  return whole_page(
      escaped(suite) + ": " + counted(static_cast<double>(submissions.size()), "student"),
      "<div class=\"class\">\n" + grid + "</table>\n" + failures + "</div>\n");
}

std::string junit_report(const std::vector<Submission>& submissions) {
  const auto counts = [](std::span<const Submission> some) {
    std::size_t tests = 0;
    std::size_t passed = 0;
    double seconds = 0;
    for (const Submission& submission : some) {
      tests += submission.results.size();
      passed += count_passed(submission.results);
      for (const CaseResult& result : submission.results) {
        seconds += result.seconds;
      }
    }
    return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", tests,
                       tests - passed, seconds);
  };
  std::string xml = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
                                counts(submissions));
  for (const Submission& submission : submissions) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(submission.name),
                       counts({&submission, 1}));
    for (const CaseResult& result : submission.results) {
      xml += junit_case(submission.name, result);
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

std::string verdict_of(const CaseResult& result) {
  return result.cause.empty() ? result.reason : result.cause + "; " + result.reason;
}

std::vector<std::string> detail_lines(const CaseResult& result) {
  std::vector<std::string> lines = result.advice;
  const std::vector<std::string> figures = difference_lines(result.difference);
  lines.insert(lines.end(), figures.begin(), figures.end());
  for (std::string_view rest = result.output; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    lines.emplace_back(line.substr(0, line.find_last_not_of('\r') + 1));
  }
  return lines;
}

}  // namespace nr
