#pragma once

#include "job/output/outputs.h"
#include "regression/suite.h"

namespace nr {

/// Adds a case's edition and options to a job. Fails on an option that does not change the picture.
Job job_for(const TestCase& test, Job job);

/// A case is the picture of depths or of normals that its options name, or else the colours.
Output output_of_case(const Job& job);

/// Returns the file that a case's options name for its picture, if they name one.
std::optional<std::string> named_picture(const TestCase& test);

}  // namespace nr
