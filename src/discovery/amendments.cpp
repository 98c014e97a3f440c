#include "discovery/amendments.h"

#include "discovery/option_names.h"
#include "discovery/readings.h"
#include "support/regex.h"
#include "support/text.h"

#include <climits>
#include <fmt/format.h>

namespace assay {
namespace {

class Amender {
public:
  explicit Amender(const Tried& tried)
      : settings(tried.settings), given_(tried.project.config.build),
        top_file_(
            try_read_file(tried.project.root / settings.folder / "CMakeLists.txt").value_or("")),
        name_(search_for(R"((?im)^\s*project\s*\(\s*"?([\w-]+))").find(top_file_).value_or("")),
        options_(tried.system.options()) {
    if (settings.system == BuildKind::cmake) {
      add_undeclared_options();
      add_hidden_options();
    }
  }

  /// False if that changes nothing.
  bool set(Purpose purpose, bool is_wanted, bool only_own = false) {
    std::vector<std::string>& arguments =
        settings.system == BuildKind::cmake ? settings.cmake_args : settings.meson_args;
    const std::size_t before = arguments.size();
    for (const BuildOption& option : options_) {
      const OptionMeaning meaning = meaning_of_option(option.name, name_, option.description);
      if (meaning.purpose == purpose && (option.is_on != meaning.is_negated) != is_wanted &&
          !is_given(option) && (!only_own || is_own(option)) &&
          std::ranges::count(arguments, option.opposite) == 0) {
        arguments.push_back(option.opposite);
      }
    }
    return arguments.size() > before;
  }

  BuildSettings settings;

private:
  /// Many projects test a variable that they never declare with `option`.
  void add_undeclared_options() {
    for (const std::string& name :
         search_for(R"((?im)^\s*if\s*\(\s*(?:\$\{)?(\w*test\w*)\}?\s*\))").find_all(top_file_)) {
      if (std::ranges::count(options_, name, &BuildOption::name) == 0 &&
          !search_for(fmt::format(R"((?i)(set|option)\s*\(\s*{}\b)", name)).matches(top_file_)) {
        options_.push_back({name, false, fmt::format("-D{}=ON", name)});
      }
    }
  }

  /// A dependent option is not in the cache until the one that it depends on is on.
  void add_hidden_options() {
    for (const std::string& call :
         search_for(
             R"re((?i)cmake_dependent_option\s*\((\s*\w+\s+"[^"]*"\s+\w+\s+"?\w+"?)\s+\w+\s*\))re")
             .find_all(top_file_)) {
      const std::vector<std::string> words = split_words(call);
      if (std::ranges::count(options_, words.at(0), &BuildOption::name) == 0 &&
          std::ranges::count(options_, words.back(), &BuildOption::name) > 0 &&
          !is_given({words.back()})) {
        options_.push_back({words[0], false, fmt::format("-D{}=ON", words.back()), words.at(1)});
      }
    }
  }

  bool is_given(const BuildOption& option) const {
    const std::string given = join(given_.cmake_args, " ") + " " + join(given_.meson_args, " ");
    return search_for(fmt::format(R"(-D ?\Q{}\E[:=])", option.name)).matches(given);
  }

  /// And not that of a library which it holds.
  bool is_own(const BuildOption& option) const {
    const std::string name = to_lower(option.name);
    return settings.system == BuildKind::meson || contains(top_file_, option.name) ||
           name == "build_testing" ||
           (!name_.empty() &&
            contains(replace_all(name, "-", "_"), replace_all(to_lower(name_), "-", "_")));
  }

  const BuildSettings& given_;
  std::string top_file_;
  std::string name_;
  std::vector<BuildOption> options_;
};

} // namespace

BuildSettings with_tests(const Tried& tried, bool has_tests) {
  const BuildSettings& given = tried.project.config.build;
  const bool is_tuned =
      !given.cmake_args.empty() || !given.meson_args.empty() || !given.preset.empty();
  Amender amender(tried);
  if (has_tests) {
    if (!is_tuned) {
      amender.set(Purpose::main_tests, true, /*only_own=*/true);
    }
  } else if (amender.set(Purpose::main_tests, true, /*only_own=*/true) ||
             amender.set(Purpose::main_tests, true) || amender.set(Purpose::some_tests, true) ||
             amender.set(Purpose::described_tests, true, /*only_own=*/true)) {
    amender.set(Purpose::system_framework, true);
  }
  return amender.settings;
}

BuildSettings with_test_target(const Tried& tried) {
  BuildSettings settings = tried.settings;
  int best = INT_MAX;
  for (const auto& [name, command] : tried.system.custom_targets()) {
    if (const int rank = rank_of_test_target(name); rank >= 0 && rank < best) {
      best = rank;
      settings.test_command = command;
    }
  }
  return settings;
}

BuildSettings repaired(const Tried& tried) {
  if (tried.settings.system == BuildKind::make) {
    return repaired_make_reading(tried.project, tried.settings);
  }
  Amender amender(tried);
  if (!amender.set(Purpose::system_framework, true)) {
    amender.set(Purpose::extras, false);
  }
  return amender.settings;
}

BuildSettings without_extras(const Tried& tried) {
  Amender amender(tried);
  if (!amender.set(Purpose::extras, false) && amender.settings.targets.empty()) {
    amender.settings.targets = tried.system.essential_targets();
  }
  return amender.settings;
}

} // namespace assay
