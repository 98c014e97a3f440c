// SonarQube's generic coverage format: each line that can run, with its branches.
#include "reports/mutation/formats.h"
#include "reports/mutation/xml.h"

#include <map>

namespace assay {
namespace {

struct LineToCover {
  bool covered = false;
  std::size_t branches = 0;
  std::size_t covered_branches = 0;
};

/// A branch counts only on a listed line, so one on a later line of its statement adds that line.
std::map<std::uint32_t, LineToCover> lines_to_cover(const FileResult& file) {
  std::map<std::uint32_t, LineToCover> lines;
  for (const CoverageItem& branch : file.branches) {
    LineToCover& line = lines[branch.line];
    line.covered = line.covered || branch.covered;
    ++line.branches;
    line.covered_branches += branch.covered ? 1 : 0;
  }
  for (const CoverageItem& line : file.lines) {
    lines[line.line].covered = line.covered;
  }
  return lines;
}

void add_line_to_cover(pugi::xml_node file, std::uint32_t number, const LineToCover& line) {
  pugi::xml_node node = file.append_child("lineToCover");
  node.append_attribute("lineNumber") = number;
  node.append_attribute("covered") = line.covered;
  if (line.branches > 0) {
    node.append_attribute("branchesToCover") = line.branches;
    node.append_attribute("coveredBranches") = line.covered_branches;
  }
}

} // namespace

std::string render_sonar_coverage(const Review& review) {
  pugi::xml_document document;
  pugi::xml_node root = add_root(document, "coverage");
  set_attribute(root, "version", "1");
  for (const auto& [name, file] : review.result.files) {
    if (file.lines.empty()) {
      continue;
    }
    const pugi::xml_node node = root.append_child("file");
    set_attribute(node, "path", review.path_in_checkout + name);
    for (const auto& [number, line] : lines_to_cover(file)) {
      add_line_to_cover(node, number, line);
    }
  }
  return xml_of(document);
}

} // namespace assay
