#include "process/variables.h"

#include "support/glob.h"

#include <cctype>

namespace assay {
namespace {

bool is_part_of_a_word(std::string_view text, std::size_t at) {
  return at < text.size() &&
         (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
}

/// Each shell sets these for itself.
Environment without_the_shells(Environment environment) {
  for (const char* name : {"_", "PWD", "OLDPWD", "SHLVL"}) {
    environment.erase(name);
  }
  return environment;
}

} // namespace

Environment neutral_environment() {
  static const std::vector<std::string> meddling{"GTEST_*",
                                                 "GMOCK_*",
                                                 "TESTBRIDGE_*",
                                                 "TEST_SHARD_*",
                                                 "TEST_TOTAL_SHARDS",
                                                 "TEST_PREMATURE_EXIT_FILE",
                                                 "XML_OUTPUT_FILE",
                                                 "BAZEL_TEST",
                                                 "BOOST_TEST_*",
                                                 "BOOST_TESTS_TO_RUN",
                                                 "CMOCKA_*",
                                                 "CK_RUN_*",
                                                 "CTEST_*",
                                                 "MAKEFLAGS",
                                                 "MFLAGS",
                                                 "MAKELEVEL",
                                                 "ASSAY_STATE",
                                                 "ASSAY_FORK_SERVER",
                                                 "ASSAY_HELPER",
                                                 "ASSAY_INSTRUMENT",
                                                 "ASSAY_OWN_FLAGS",
                                                 "ASSAY_REHEARSAL",
                                                 "ASSAY_COMPILER_LOG"};
  Environment environment = current_environment();
  std::erase_if(environment, [](const auto& variable) {
    // These two say where the framework is installed.
    const bool locates = variable.first == "GTEST_ROOT" || variable.first == "GTEST_DIR";
    return !locates && any_name_matches(meddling, variable.first);
  });
  return environment;
}

std::vector<std::string> passing_variables() {
  static const std::vector<std::string> passing{"SSH_*",
                                                "TMUX*",
                                                "STY",
                                                "TERM*",
                                                "COLORTERM",
                                                "LINES",
                                                "COLUMNS",
                                                "WINDOWID",
                                                "NO_COLOR",
                                                "GPG_TTY",
                                                "XDG_SESSION_*",
                                                "VSCODE_*",
                                                "KITTY_*",
                                                "KONSOLE_*",
                                                "GNOME_TERMINAL_*",
                                                "WT_SESSION",
                                                "WSL_INTEROP",
                                                "INVOCATION_ID",
                                                "JOURNAL_STREAM",
                                                "HOSTNAME",
                                                "GITHUB_*",
                                                "ACTIONS_*",
                                                "RUNNER_*",
                                                "CI_*",
                                                "GITLAB_*",
                                                "BUILD_ID",
                                                "BUILD_NUMBER",
                                                "BUILD_TAG",
                                                "BUILD_URL",
                                                "SLURM_*",
                                                "SYSTEMD_EXEC_PID",
                                                "XAUTHORITY",
                                                "SESSION_MANAGER",
                                                "DBUS_SESSION_*"};
  std::vector<std::string> names;
  for (const auto& [name, value] : neutral_environment()) {
    if (any_name_matches(passing, name)) {
      names.push_back(name);
    }
  }
  return names;
}

std::set<std::string> variables_named_in(std::string_view text,
                                         const std::vector<std::string>& names) {
  std::set<std::string> named;
  for (const std::string& name : names) {
    for (std::size_t at = text.find(name); at != std::string_view::npos && !named.contains(name);
         at = text.find(name, at + 1)) {
      if (!is_part_of_a_word(text, at - 1) && !is_part_of_a_word(text, at + name.size())) {
        named.insert(name);
      }
    }
  }
  return named;
}

Environment lasting_environment(const std::set<std::string>& named) {
  Environment environment = without_the_shells(neutral_environment());
  for (const std::string& name : passing_variables()) {
    if (!named.contains(name)) {
      environment.erase(name);
    }
  }
  return environment;
}

Environment variables_that_do_not_last() {
  const Environment lasting = lasting_environment({});
  Environment rest = without_the_shells(current_environment());
  std::erase_if(rest, [&](const auto& variable) { return lasting.contains(variable.first); });
  return rest;
}

} // namespace assay
