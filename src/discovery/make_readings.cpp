// Readings for Autotools, for other configure scripts, and for plain Makefiles.
#include "discovery/option_names.h"
#include "discovery/readings.h"
#include "helper/compiler_line.h"
#include "support/glob.h"
#include "support/regex.h"
#include "support/text.h"

#include <fmt/format.h>

#include <set>

namespace assay {
namespace {

using Goals = std::vector<std::string>;

constexpr std::string_view regenerate = "autoreconf -fi && ";

std::string text_of_first(const fs::path& home, const Goals& names) {
  for (const std::string& name : names) {
    if (std::optional<std::string> text = try_read_file(home / name)) {
      return std::move(*text);
    }
  }
  return "";
}

std::string autoconf_source(const fs::path& home) {
  return text_of_first(home, {"configure.ac", "configure.in"});
}

/// The rules that a Makefile spells out, without what only make could expand.
struct Rules {
  std::map<std::string, Goals> prerequisites;
  std::string default_goal;

  void read(std::string_view makefile) {
    const std::string text = replace_all(replace_all(makefile, "\r", ""), "\\\n", " ");
    for (const std::string& rule :
         search_for(R"((?m)^([^\s:=#][^:=#\n]*::?(?![:=])[^=#;\n]*)(?:[#;]|$))").find_all(text)) {
      const std::size_t colon = rule.find(':');
      for (const std::string& target : split_words(rule.substr(0, colon))) {
        std::ranges::copy(split_words(rule.substr(rule.find_last_of(':', colon + 1) + 1)),
                          std::back_inserter(prerequisites[target]));
        if (default_goal.empty() && !target.starts_with('.') && !contains(target, "%")) {
          default_goal = target;
        }
      }
    }
    default_goal =
        search_for(R"((?m)^\.DEFAULT_GOAL\s*:?=\s*(\S+))").find(text).value_or(default_goal);
  }

  bool leads_to_tests(const std::string& goal, std::set<std::string>& seen) const {
    const auto rule = prerequisites.find(goal);
    return rank_of_test_target(goal) >= 0 ||
           (rule != prerequisites.end() && seen.insert(goal).second &&
            std::ranges::any_of(rule->second, [&](const std::string& needed) {
              return leads_to_tests(needed, seen);
            }));
  }
};

Rules rules_in(const fs::path& home) {
  Rules rules;
  rules.read(
      text_of_first(home, {"Makefile.am", "GNUmakefile", "makefile", "Makefile", "Makefile.in"}));
  for (const fs::path& folder : {home, home / "mk", home / "make"}) {
    for (const fs::path& file : entries_of(folder)) {
      if (any_name_matches({"*.mk", "*.mak", "Makefile.inc*", "Makefile.common", "Makefile.rules"},
                           file.filename().native())) {
        rules.read(try_read_file(file).value_or(""));
      }
    }
  }
  return rules;
}

Goals test_goals(const Rules& rules, const fs::path& home) {
  std::map<int, std::string> by_rank;
  for (const auto& [target, prerequisites] : rules.prerequisites) {
    by_rank[rank_of_test_target(target)] = target;
  }
  by_rank.erase(-1);
  const bool is_automake = fs::exists(home / "Makefile.am");
  Goals goals(is_automake ? 1 : 0, "check");
  for (const auto& [rank, goal] : by_rank) {
    goals.insert(goals.end(), is_automake && goal == "check" ? 0 : 1, goal);
  }
  return goals;
}

/// `make`, unless that would run the tests: then just the other goals of the default one.
std::string building_command(const Rules& rules) {
  std::set<std::string> seen;
  if (!rules.leads_to_tests(rules.default_goal, seen)) {
    return "make";
  }
  std::string goals;
  for (const std::string& goal : rank_of_test_target(rules.default_goal) < 0
                                     ? rules.prerequisites.at(rules.default_goal)
                                     : Goals()) {
    seen.clear();
    if (goal.find_first_of("$()|") == std::string::npos && !rules.leads_to_tests(goal, seen)) {
      goals += " " + shell_quote(goal);
    }
  }
  return goals.empty() ? "" : "make" + goals;
}

/// The flags of `configure` that turn the features of this purpose on, or off.
std::string flags_for(const fs::path& home, Purpose purpose, bool on) {
  const std::string source = autoconf_source(home);
  std::string flags;
  for (const auto& [macro, yes, no] :
       {std::tuple("ENABLE", "enable", "disable"), {"WITH", "with", "without"}}) {
    for (const std::string& name :
         search_for(fmt::format(R"(AC_ARG_{}\(\s*\[?([\w-]+))", macro)).find_all(source)) {
      const OptionMeaning meaning = meaning_of_option(name, "");
      if (meaning.purpose == purpose && !meaning.is_negated) {
        flags += fmt::format(" --{}-{}", on ? yes : no, name);
      }
    }
  }
  return flags;
}

/// As in `--with-cmocka`, without which `make check` has nothing to run.
std::string flag_for_framework(const fs::path& home) {
  const auto name =
      search_for(R"(AC_ARG_WITH\(\s*\[?(cmocka|cunit|cppunit)\b)").find(autoconf_source(home));
  return name ? " --with-" + *name : "";
}

/// As config.status has them: quoted for a shell, and that once more.
std::string flags_of_users_build(const fs::path& home) {
  const std::string status = text_of_first(home, {"config.status", "build/config.status"});
  const Goals quoted = split_words(search_for("(?m)^ac_cs_config=(.*)").find(status).value_or(""));
  std::string flags;
  for (const std::string& flag : split_words(quoted.empty() ? "" : quoted[0])) {
    flags += " " + shell_quote(flag);
  }
  return contains(flags, "--host") ? "" : flags;
}

std::string configuring_command(const fs::path& home) {
  const std::string tests = flags_for(home, Purpose::main_tests, true);
  const std::string configure = "./configure" + flags_of_users_build(home) + tests +
                                (tests.empty() ? flag_for_framework(home) : "");
  if (fs::is_regular_file(home / "configure")) {
    return (is_executable_file(home / "configure") ? "" : "sh ") + configure;
  }
  if (autoconf_source(home).empty()) {
    return "";
  }
  for (const fs::path& script : entries_of(home)) {
    const bool bootstraps =
        any_name_matches({"autogen", "bootstrap", "buildconf"}, script.stem().native());
    if (const auto interpreter = bootstraps ? interpreter_of(script) : std::nullopt) {
      return fmt::format("NOCONFIGURE=1 {}./{} && {}", *interpreter, script.filename().string(),
                         configure);
    }
  }
  return std::string(regenerate) + configure;
}

bool may_demand_build_folder(const fs::path& home) {
  return search_for(
             R"((?i)AC_MSG_ERROR\([^)]*(separate|out.of.(source|tree)|in.source|source (dir|tree)))")
      .matches(autoconf_source(home));
}

BuildSettings in_build_folder(BuildSettings settings) {
  settings.configure = replace_all(settings.configure, "./configure",
                                   "mkdir -p _build && cd _build && ../configure");
  for (std::string* command : {&settings.command, &settings.test_command}) {
    command->insert(0, command->empty() ? "" : "cd _build && ");
  }
  return settings;
}

} // namespace

Readings make_readings(const fs::path& root, const BuildSettings& given) {
  BuildSettings base = given;
  const fs::path home = root / base.folder;
  const Rules rules = rules_in(home);
  const bool is_given = !base.command.empty();
  const bool has_makefile = !text_of_first(home, {"GNUmakefile", "makefile", "Makefile"}).empty();
  if (!is_given && base.configure.empty()) {
    base.configure = configuring_command(home);
  }
  if (!is_given && base.configure.empty() && !has_makefile) {
    return Readings(base.test_command.empty() ? 0 : 1, base);
  }
  Readings readings(is_given ? 1 : 0, base);
  if (!is_given) {
    base.command = fs::exists(home / "Makefile.am") ? "make" : building_command(rules);
  }
  if (!base.test_command.empty()) {
    return {base};
  }
  for (const std::string& goal : test_goals(rules, home)) {
    readings.emplace_back(base).test_command = "make " + goal;
  }
  for (const char* folder : {"test", "tests", "t", "testsuite"}) {
    if (is_given || fs::exists(home / "Makefile.am") ||
        text_of_first(home / folder, {"GNUmakefile", "makefile", "Makefile", "Makefile.in"})
            .empty()) {
      continue;
    }
    for (const std::string& goal : test_goals(rules_in(home / folder), home / folder)) {
      readings.emplace_back(base).test_command = fmt::format("make -C {} {}", folder, goal);
    }
    readings.emplace_back(base).test_command = fmt::format("make -C {}", folder);
  }
  if (!is_given && (readings.empty() || !base.command.empty())) {
    readings.push_back(base);
  }
  return readings;
}

BuildSettings repaired_make_reading(const Project& project, BuildSettings failed) {
  const BuildSettings& given = project.config.build;
  const fs::path home = project.root / failed.folder;
  if (!given.command.empty() || !given.configure.empty()) {
    return failed;
  }
  const std::string lean = flags_for(home, Purpose::extras, false);
  if (!autoconf_source(home).empty() && !failed.configure.starts_with(regenerate)) {
    // The generated files may be older than their sources, or from other versions of the tools.
    failed.configure.replace(0, failed.configure.find("./configure"), regenerate);
  } else if (!contains(failed.configure, lean)) {
    failed.configure += lean;
  } else if (failed.configure.empty() && !failed.test_command.empty()) {
    failed.command.clear(); // The default goal may hold more than the tests need.
  } else if (may_demand_build_folder(home) && !contains(failed.configure, "../configure")) {
    return in_build_folder(std::move(failed));
  }
  return failed;
}

} // namespace assay
