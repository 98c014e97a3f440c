// The formats of `assay report`. A new one is a file with its `render_…` function, named here, in
// formats.cpp and in CMakeLists.txt.
#pragma once

#include "reports/mutation/review.h"

#include <span>

namespace assay {

struct Format {
  std::string_view name;
  std::string (*render)(const Review&);
};

std::span<const Format> all_formats();

std::string render_terminal(const Review& review);
std::string render_json(const Review& review);
std::string render_html(const Review& review);
std::string render_markdown(const Review& review);
std::string render_sarif(const Review& review);
std::string render_stryker(const Review& review);
std::string render_lcov(const Review& review);
std::string render_junit(const Review& review);
std::string render_compiler_lines(const Review& review);
std::string render_github(const Review& review);
std::string render_code_quality(const Review& review);
std::string render_sonar_issues(const Review& review);
std::string render_sonar_coverage(const Review& review);
std::string render_agent(const Review& review);

} // namespace assay
