#include "workspace/build_choice.h"

#include "discovery/amendments.h"
#include "project/file_roles.h"
#include "support/error.h"

namespace assay {
namespace {

/// What became of some settings.
struct Outcome {
  BuildSettings settings;
  bool is_prepared = false;
  bool declares_tests = false;
  std::size_t test_files = 0; ///< That it compiles.

  auto merit() const { return std::tuple(is_prepared, declares_tests, test_files); }
};

/// Make's goals differ only in what they go on to build. A configure step leaves its answers
/// behind.
bool can_share_a_copy(const BuildSettings& one, const BuildSettings& other) {
  return one.system == BuildKind::make && other.system == BuildKind::make &&
         one.folder == other.folder && one.configure == other.configure;
}

class Chooser {
public:
  Chooser(const LockedProject& project, WorkCopy& copy, BuildRunner& runner,
          std::function<void(const BuildSettings&)> announce)
      : project_(project), copy_(copy), runner_(runner), announce_(std::move(announce)) {}

  Prepared choose() {
    Outcome best;
    for (const BuildSettings& reading : project_.readings) {
      if (const Outcome outcome = make_the_most_of(reading); outcome.merit() > best.merit()) {
        best = outcome;
      }
      if (best.declares_tests || (best.is_prepared && !wants_tests())) {
        break;
      }
    }
    if (!best.is_prepared ||
        (last_.choice.settings != best.settings && !attempt(best.settings).is_prepared)) {
      write_file(build_log(), log_of_problem_);
      throw refusal("{}", problem_);
    }
    if (!best.declares_tests && !problem_.empty() && with_problem_.folder == best.settings.folder) {
      write_file(build_log(), log_of_problem_);
      last_.choice.problem = problem_;
    }
    last_.choice.declares_tests = best.declares_tests;
    return std::move(last_);
  }

private:
  bool wants_tests() const { return project_.config.asks_build_for_tests(); }
  fs::path build_log() const { return project_.state_folder() / "build.log"; }

  Outcome make_the_most_of(const BuildSettings& settings, bool is_repair = false) {
    Outcome outcome = attempt(settings);
    if (is_repair && outcome.is_prepared) {
      problem_.clear();
    }
    const Tried tried{project_, settings, *last_.system};
    BuildSettings next = settings;
    if (!outcome.is_prepared) {
      next = repaired(tried);
    } else if (wants_tests()) {
      next = with_tests(tried, outcome.declares_tests);
      if (next == settings && !outcome.declares_tests) {
        next = with_test_target(tried);
      }
    }
    if (next == settings) {
      return outcome;
    }
    const Outcome amended = make_the_most_of(next, !outcome.is_prepared);
    return amended.merit() >= outcome.merit() ? amended : outcome;
  }

  Outcome attempt(const BuildSettings& settings) {
    announce_(settings);
    if (can_share_a_copy(last_.choice.settings, settings)) {
      copy_.mark_configured(false);
    } else {
      copy_.discard();
    }
    last_ = {{settings}, make_build_system({project_.config, settings, copy_, runner_})};
    try {
      last_.units = last_.system->prepare();
      return {settings, true, wants_tests() && last_.system->declares_tests(), count_test_files()};
    } catch (const Error& error) {
      if (error.code() != ExitCode::refused) {
        throw;
      }
      note_problem(error, settings);
      return {settings};
    }
  }

  /// That of the first build system, after all that could be repaired there.
  void note_problem(const Error& error, const BuildSettings& settings) {
    const bool is_repair = settings.system == with_problem_.system &&
                           settings.folder == with_problem_.folder &&
                           settings.test_command == with_problem_.test_command;
    if (problem_.empty() || is_repair) {
      problem_ = error.what();
      log_of_problem_ = try_read_file(build_log()).value_or("");
      with_problem_ = settings;
    }
  }

  std::size_t count_test_files() const {
    return static_cast<std::size_t>(std::ranges::count_if(last_.units, [&](const Unit& unit) {
      return role_of(relative_to(unit.file, copy_.source()), "", {}) == FileRole::test;
    }));
  }

  const LockedProject& project_;
  WorkCopy& copy_;
  BuildRunner& runner_;
  std::function<void(const BuildSettings&)> announce_;
  Prepared last_;
  std::string problem_;
  std::string log_of_problem_;
  BuildSettings with_problem_;
};

} // namespace

Prepared choose_build(const LockedProject& project, WorkCopy& copy, BuildRunner& runner,
                      const std::function<void(const BuildSettings&)>& announce) {
  return Chooser(project, copy, runner, announce).choose();
}

Prepared prepare_build(BuildChoice choice, const Config& config, WorkCopy& copy,
                       BuildRunner& runner) {
  auto system = make_build_system({config, choice.settings, copy, runner});
  std::vector<Unit> units = system->prepare();
  return {std::move(choice), std::move(system), std::move(units)};
}

} // namespace assay
