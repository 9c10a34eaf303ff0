// A suite lists scenes, and the pictures that they should give.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace nr {

struct TestCase {
  std::string name;
  std::filesystem::path scene;
  std::filesystem::path reference;
  std::optional<std::string> edition = std::nullopt;  ///< This is nestray's alone to know.
  std::vector<std::string> options = {};              ///< The suite's come before the case's own.
  std::optional<double> tolerance = std::nullopt;
  std::optional<double> stray = std::nullopt;
  std::optional<bool> is_statistical = std::nullopt;
  double points = 1;
};

/// Reads a folder, in which each *.txt is a case, or a .suite file. Fails if there is no case.
std::vector<TestCase> read_suite(const std::filesystem::path& path);

/// Lists the pictures in this suite's `reference` folder that no suite of its folder uses.
std::vector<std::filesystem::path> orphan_references(const std::filesystem::path& path,
                                                     const std::vector<TestCase>& cases);

/// Keeps the cases with these names, or all if there are none. Fails on an unknown name.
std::vector<TestCase> pick_cases(std::vector<TestCase> cases,
                                 const std::vector<std::string>& names);

}  // namespace nr
