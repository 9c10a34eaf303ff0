// Writes a suite's results as HTML or JUnit XML. Names and output are escaped, so they stay text.
#pragma once

#include "job/output/own_file.h"
#include "regression/submissions.h"

namespace nr {

constexpr TextKind kHtmlReport{".html", [](std::string_view bytes) {
                                 return bytes.starts_with("<!doctype html>") &&
                                        bytes.find("<h1 id=\"top\">") != bytes.npos;
                               }};
constexpr TextKind kJunitReport{".xml", [](std::string_view bytes) {
                                  return bytes.starts_with("<?xml") &&
                                         bytes.find("\n<testsuites ") != bytes.npos;
                                }};
constexpr TextKind kMarksTable{".csv", [](std::string_view bytes) {
                                 return bytes.starts_with("name,") &&
                                        bytes.substr(0, bytes.find('\n')).ends_with(",points");
                               }};

/// Returns a self-contained page. `command` with a case's name after it repeats that case.
std::string html_report(const std::string& suite, const std::vector<CaseResult>& results,
                        const std::vector<std::string>& command);

/// Returns a page with a grid of students by cases, in which each failure opens its pictures.
std::string class_report(const std::string& suite, const std::vector<Submission>& submissions,
                         const std::vector<std::filesystem::path>& folders,
                         const std::vector<std::string>& command);

std::string junit_report(const std::vector<Submission>& submissions);

/// Returns the cause of a failure, if one is known, and then its reason.
std::string verdict_of(const CaseResult& result);

/// Lists the advice, the figures, the regions and the output of a case.
std::vector<std::string> detail_lines(const CaseResult& result);

}  // namespace nr
