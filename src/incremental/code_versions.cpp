#include "incremental/code_versions.h"

#include "execution/declared_tests.h"
#include "rewrite/outline.h"
#include "support/hash.h"
#include "support/line_index.h"
#include "support/text.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

namespace assay {
namespace {

/// Versions are added up where their order does not matter; this is for where it does.
Version joined(Version one, Version other) {
  return short_hash_of(fmt::format("{} {}", one, other));
}

class CodeReader {
public:
  CodeReader(const WorkCopy& copy, const ParseResult& parsed, const PointTable& points,
             const TestSet& set)
      : copy_(copy), parsed_(parsed), plan_(parsed.plan), points_(points), set_(set) {}

  CodeVersions read() {
    for (const InspectedTest& test : plan_.tests) {
      if (!test.is_plain) {
        cases_[test.file].insert(test.line);
      }
    }
    for (const auto& [name, readers] : plan_.read_by) {
      read_file(name, readers);
    }
    place_units();
    add_functions();
    add_tests();
    return std::move(versions_);
  }

private:
  /// The hooks at the entries of the file's functions and lambdas, by offset.
  std::map<std::uint32_t, PlacedHook> entries_in(const std::string& name) const {
    std::map<std::uint32_t, PlacedHook> entries;
    if (const auto hooks = points_.hooks().find(name); hooks != points_.hooks().end()) {
      for (const PlacedHook& placed : hooks->second) {
        if (marks_an_entry(*placed.hook)) {
          entries[placed.hook->span.begin] = placed;
        }
      }
    }
    return entries;
  }

  std::vector<FunctionSpan> functions_in(const std::string& name) const {
    std::vector<FunctionSpan> functions;
    if (const auto found = plan_.functions.find(name); found != plan_.functions.end()) {
      functions = found->second;
    }
    // A macro such as TEST begins several functions at one place, and the longest is the user's.
    std::ranges::sort(functions, {}, [](const FunctionSpan& one) {
      return std::pair(one.span.begin, UINT32_MAX - one.span.end);
    });
    return functions;
  }

  /// False if the file has a function that can run unseen.
  bool outline_code(const std::string& name) {
    const std::string& text = parsed_.texts.at(name);
    const auto entries = entries_in(name);
    OutlineRequest request{.functions = functions_in(name)};
    if (const auto found = plan_.line_numbers.find(name); found != plan_.line_numbers.end()) {
      request.line_numbers = found->second;
    }
    bool sees_all = true;
    for (const OutlinedFunction& function : outline_of(text, request).functions) {
      const auto entry = entries.find(function.body);
      const bool is_seen = entry != entries.end();
      if (!is_seen || entry->second.hook->in_constexpr) {
        request.in_the_rest.insert(function.span.begin);
      }
      const std::string_view code = std::string_view(text).substr(0, function.span.end);
      sees_all = sees_all && (is_seen || code.ends_with("default"));
    }
    outlines_[name] = outline_of(text, request);
    return sees_all;
  }

  void outline_tests(const std::string& name) {
    const std::string text = copy_.original_text(name);
    const LineIndex lines(text);
    const std::multiset<std::uint32_t>& cases = cases_[name];
    OutlineRequest request{.functions = functions_in(name)};
    std::erase_if(request.functions, [&](const FunctionSpan& function) {
      return cases.count(lines.line_of(function.span.begin)) != 1;
    });
    const Outline& outline = outlines_[name] = outline_of(text, request);
    for (const OutlinedFunction& function : outline.functions) {
      bodies_[{name, lines.line_of(function.span.begin)}].push_back(&function);
    }
  }

  void read_file(const std::string& name, const std::set<std::string>& readers) {
    if (!copy_.has_file(name)) { // The build generates it.
      return;
    }
    if (parsed_.texts.contains(name)) {
      if (!outline_code(name)) {
        open_units_.insert(readers.begin(), readers.end());
      }
    } else if (parsed_.input.test_files.contains(name)) {
      outline_tests(name);
      open_units_.insert(readers.begin(), readers.end());
    } else {
      versions_.common += short_hash_of(name + copy_.original_text(name));
      return;
    }
    const Outline& outline = outlines_.at(name);
    for (const std::string& unit : readers) {
      units_[unit] += joined(short_hash_of(name), outline.rest);
    }
    for (const OutlinedFunction& function : outline.functions) {
      heads_[function.name] += parsed_.texts.contains(name) ? function.head : 0;
    }
  }

  bool is_closed(const std::string& unit) const {
    return parsed_.texts.contains(unit) && !open_units_.contains(unit) &&
           !plan_.exposing_data.contains(unit);
  }

  /// The programs that the unit goes into, unless it may go into others too.
  std::set<std::string> owners_of(const std::vector<const Unit*>& compilations) const {
    std::set<std::string> owners;
    for (const Unit* unit : compilations) {
      bool is_owned = false;
      for (const auto& [path, command] : commands_) {
        if (goes_into(*unit, *command)) {
          owners.insert(path);
          is_owned = true;
        }
      }
      if (!is_owned) {
        return {};
      }
    }
    return owners;
  }

  void place_units() {
    for (const Program& program : set_.programs) {
      commands_.try_emplace(program_path(program.command), &program.command);
    }
    std::map<std::string, std::vector<const Unit*>> of_tests;
    for (const Unit& unit : parsed_.input.units) {
      if (const std::string name = relative_to(unit.file, parsed_.input.root);
          parsed_.input.test_files.contains(name)) {
        of_tests[name].push_back(&unit);
      }
    }
    for (const auto& [unit, version] : units_) {
      const std::set<std::string> owners = owners_of(of_tests[unit]);
      for (const std::string& program : owners) {
        versions_.programs[program] += version;
      }
      versions_.common += owners.empty() && !is_closed(unit) ? version : 0;
      versions_.whole += version;
    }
  }

  Version version_of(const OutlinedFunction& function, const std::string& file) const {
    Version heads = 0;
    for (const Version word : function.words) {
      const auto named = heads_.find(word);
      heads += named != heads_.end() ? named->second : 0;
    }
    return joined(joined(short_hash_of(file), function.version), heads);
  }

  void add_functions() {
    for (const auto& [name, outline] : outlines_) {
      Version surroundings = 0;
      for (const std::string& unit : plan_.read_by.at(name)) {
        surroundings += is_closed(unit) ? units_.at(unit) : 0;
      }
      const auto entries = entries_in(name);
      for (const OutlinedFunction& function : outline.functions) {
        const Version version = joined(version_of(function, name), surroundings);
        versions_.whole += version;
        for (auto entry = entries.lower_bound(function.span.begin);
             entry != entries.end() && entry->first < function.span.end; ++entry) {
          versions_.entries[entry->second.point] = version;
        }
      }
      // A lambda outside functions is a part of the rest of its file.
      for (const auto& [offset, entry] : entries) {
        versions_.entries.try_emplace(entry.point, joined(outline.rest, surroundings));
      }
    }
  }

  /// A test whose declaration is not known, such as a whole program, may run any case in it.
  void add_tests() {
    Version all = 0;
    std::map<Place, Version> by_place;
    for (const auto& [place, functions] : bodies_) {
      for (const OutlinedFunction* function : functions) {
        by_place[place] += version_of(*function, place.first);
      }
      all += by_place[place];
    }
    std::vector<std::optional<Version>> own(set_.tests.size());
    for (const InspectedTest& test : declarations_of(set_, plan_.tests, parsed_)) {
      for (const TestIndex index : test.runs_as) {
        own[index] = own[index].value_or(0) + by_place[{test.file, test.line}];
      }
    }
    for (TestIndex index = 0; index < own.size(); ++index) {
      versions_.tests.push_back(set_.tests[index].case_name.empty() ? all
                                                                    : own[index].value_or(all));
    }
  }

  using Place = std::pair<std::string, std::uint32_t>; ///< A file and a line.

  const WorkCopy& copy_;
  const ParseResult& parsed_;
  const Plan& plan_;
  const PointTable& points_;
  const TestSet& set_;
  CodeVersions versions_;
  std::map<std::string, std::multiset<std::uint32_t>> cases_; ///< The lines that declare one.
  std::map<std::string, Outline> outlines_;
  std::map<Place, std::vector<const OutlinedFunction*>> bodies_;
  std::map<std::string, Version> units_;       ///< Of the rest of each file that it reads.
  std::set<std::string> open_units_;           ///< Those with code that no hook sees.
  std::unordered_map<Version, Version> heads_; ///< Of all functions of one name.
  std::map<std::string, const TestCommand*> commands_;
};

} // namespace

std::string program_path(const TestCommand& command) {
  return command.argv.empty() ? ""
                              : (fs::path(command.directory) / command.argv[0]).lexically_normal();
}

CodeVersions code_versions(const WorkCopy& copy, const ParseResult& parsed,
                           const PointTable& points, const TestSet& set) {
  return CodeReader(copy, parsed, points, set).read();
}

} // namespace assay
