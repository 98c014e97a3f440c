#include "reports/mutation/test_guide.h"

#include "support/line_index.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <span>

namespace assay {
namespace {

/// Without its namespaces and classes, as a whole word.
bool mentions(std::string_view code, std::string_view function) {
  const std::string_view name = function.substr(function.rfind(':') + 1);
  const auto is_letter_at = [&](std::size_t at) {
    return at < code.size() &&
           (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
  };
  for (std::size_t at = code.find(name); !name.empty() && at != std::string_view::npos;
       at = code.find(name, at + 1)) {
    if (!is_letter_at(at - 1) && !is_letter_at(at + name.size())) {
      return true;
    }
  }
  return false;
}

/// Up to the line on which its braces are closed again.
std::string_view test_at(std::string_view file, std::size_t offset) {
  const std::string_view rest = file.substr(offset);
  int depth = 0;
  const auto last = std::ranges::find_if(rest, [&](char letter) {
    depth += letter == '{' ? 1 : 0;
    return letter == '}' && --depth == 0;
  });
  return rest.substr(0, rest.find('\n', static_cast<std::size_t>(last - rest.begin())));
}

} // namespace

TestGuide::TestGuide(const Review& review) {
  const RunResult& result = review.result;
  std::set<std::string> internal;
  for (const MutantResult& one : result.mutants) {
    if (one.mutant.vicinity.is_internal) {
      internal.insert(one.mutant.function);
    }
  }
  for (const auto& [name, file] : result.files) {
    for (const auto& [span, function] : file.functions) {
      functions_.push_back({function,
                            std::string_view(file.text).substr(span.begin, span.end - span.begin),
                            internal.contains(function)});
    }
  }
  std::map<std::string, LineIndex> indexes;
  for (const InspectedTest& test : result.inspected) {
    const auto [file, is_new] = test_files_.try_emplace(test.file);
    if (is_new) {
      file->second = try_read_file(review.project / test.file).value_or("");
      indexes.emplace(test.file, file->second);
    }
    if (test.verdict() == TestVerdict::ok && !file->second.empty()) {
      tests_[&test] = test_at(file->second, indexes.at(test.file).start_of(test.line));
    }
  }
}

std::vector<std::string> TestGuide::route_to(const Mutant& mutant) const {
  std::deque<std::vector<std::string>> routes{{mutant.function}};
  std::set<std::string> seen{mutant.function};
  if (!mutant.vicinity.is_internal) {
    return routes.front();
  }
  for (; !routes.empty(); routes.pop_front()) {
    for (const Function& caller : functions_) {
      if (!seen.contains(caller.name) && mentions(caller.text, routes.front().front())) {
        std::vector<std::string> route = routes.front();
        route.insert(route.begin(), caller.name);
        if (!caller.is_internal) {
          return route;
        }
        seen.insert(caller.name);
        routes.push_back(std::move(route));
      }
    }
  }
  return {};
}

const InspectedTest* TestGuide::model_for(const std::string& function,
                                          const std::vector<TestIndex>& nearest) const {
  const auto best = std::ranges::min_element(tests_, {}, [&](const auto& test) {
    const bool is_near =
        std::ranges::find_first_of(test.first->runs_as, nearest) != test.first->runs_as.end();
    return std::tuple(!mentions(test.second, function), !is_near, test.second.size());
  });
  return best != tests_.end() ? best->first : nullptr;
}

std::string TestGuide::source_of(const InspectedTest& test) const {
  constexpr std::size_t most_lines = 14;
  const std::vector<std::string_view> lines = split_lines(tests_.at(&test));
  std::string text;
  for (const std::string_view line : std::span(lines).first(std::min(lines.size(), most_lines))) {
    text += on_one_line(line.substr(0, 160)) + "\n";
  }
  return text;
}

std::string TestGuide::registration_of(const InspectedTest& test) const {
  const std::vector<std::string_view> lines = split_lines(test_files_.at(test.file));
  for (std::size_t line = lines.size(); test.is_plain && line > test.line; --line) {
    if (mentions(lines[line - 1], test.name)) {
      return fmt::format("{}:{}: {}", test.file, line, in_brief(lines[line - 1], 120));
    }
  }
  return "";
}

} // namespace assay
