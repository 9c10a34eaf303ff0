// Writes a suite's results as HTML or JUnit XML. Names and output are escaped, so they stay text.
#pragma once

#include "regression/test_run.h"

namespace nr {

/// Returns a self-contained page. `command` with a case's name after it repeats that case.
std::string html_report(const std::string& suite, const std::vector<CaseResult>& results,
                        const std::vector<std::string>& command);

std::string junit_report(const std::string& suite, const std::vector<CaseResult>& results);

/// Lists the figures, the regions and the output of a case.
std::vector<std::string> detail_lines(const CaseResult& result);

}  // namespace nr
