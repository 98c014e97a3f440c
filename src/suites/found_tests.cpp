#include "suites/found_tests.h"

#include "execution/timeouts.h"
#include "project/file_roles.h"
#include "suites/commands.h"
#include "support/glob.h"
#include "support/mapped.h"
#include "support/progress.h"
#include "support/regex.h"
#include "support/text.h"

#include <fmt/format.h>

namespace assay {
namespace {

struct Candidate {
  fs::path file;
  std::string interpreter;
  std::vector<fs::path> directories; ///< Where it may expect to run, the likeliest first.
  bool is_runner = false;
  bool is_surely_a_test = true; ///< Otherwise a failure more likely means that it needs arguments.
};

bool is_no_test(const std::string& name) {
  return any_name_matches({"*fuzz*", "*bench*", "*perf*", "*coverity*"}, to_lower(name));
}

/// A Python file of test cases often leaves it to its framework to run them.
std::optional<std::string> interpreter_of_test(const fs::path& file) {
  const std::string text = file.extension() == ".py" ? try_read_file(file).value_or("") : "";
  if (!contains(text, "def test") || contains(text, "__main__") || contains(text, ".main(")) {
    return interpreter_of(file);
  }
  return contains(text, "unittest.TestCase") ? "python3 -m unittest " : "python3 -m pytest ";
}

class TestFinder {
public:
  TestFinder(Workspace& workspace, Worker& worker, RunLog& log)
      : workspace_(workspace), copy_(workspace.copy()), worker_(worker), log_(log),
        home_(fs::is_directory(copy_.build())
                  ? copy_.build()
                  : (copy_.source() / workspace.choice().settings.folder).lexically_normal()) {}

  std::vector<SuiteConfig> find() {
    std::vector<Candidate> candidates = scripts();
    std::ranges::stable_partition(candidates, &Candidate::is_runner);
    std::ranges::move(programs(), std::back_inserter(candidates));
    Progress progress(log_.console, "Looking for tests that the build does not list",
                      candidates.size());
    for (const Candidate& candidate : candidates) {
      if (!already_run_.contains(relative_to(candidate.file, copy_.folder()))) {
        try_out(candidate);
      }
      progress.advance();
    }
    return std::move(found_);
  }

private:
  /// But for those that build the project for themselves, as for a service that checks releases.
  std::vector<Candidate> scripts() const {
    const Regex builds = search_for(R"((?m)^\s*(cmake|meson|\./configure|docker|git|sudo)\s)");
    std::vector<Candidate> found;
    for (const auto& [name, entry] : workspace_.project().inventory) {
      const fs::path file = copy_.source() / name;
      const FileRole role = role_of(name, "", {});
      const bool is_runner = is_test_runner(file);
      if (name.starts_with('.') || role > FileRole::test || is_no_test(name) ||
          (!is_runner && role != FileRole::test)) {
        continue;
      }
      if (const auto interpreter = interpreter_of_test(file);
          interpreter && !builds.matches(read_file(file))) {
        found.push_back({file,
                         *interpreter,
                         {home_, copy_.source(), file.parent_path()},
                         is_runner,
                         is_runner || any_name_matches({"test?*", "*test"}, file.stem().native())});
      }
    }
    return found;
  }

  std::vector<Candidate> programs() const {
    std::vector<Candidate> found;
    for (const auto& [linked, sources] : workspace_.system().programs()) {
      const auto test_source = std::ranges::find_if(sources, [&](const fs::path& source) {
        const std::string name = relative_to(source, copy_.source());
        return copy_.has_file(name) &&
               role_of(name, copy_.original_text(name), {}) == FileRole::test;
      });
      // libtool links into `.libs`, and leaves a script beside that folder.
      const fs::path program = linked.parent_path().filename() == ".libs"
                                   ? linked.parent_path().parent_path() / linked.filename()
                                   : linked;
      if (test_source != sources.end() && is_executable_file(program) &&
          !is_no_test(relative_to(program, copy_.folder()))) {
        found.push_back(
            {program, "", {program.parent_path(), test_source->parent_path(), copy_.source()}});
      }
    }
    return found;
  }

  /// As assay.toml names it.
  std::pair<std::string, std::string> place_of(const fs::path& path) const {
    const auto built = relative_inside(path, copy_.build());
    return built ? std::pair(build_placeholder, *built)
                 : std::pair(source_placeholder, relative_to(path, copy_.source()));
  }

  SuiteConfig suite_for(const Candidate& candidate, const fs::path& directory) const {
    const auto [base, name] = place_of(candidate.file);
    const auto [top, folder] = place_of(directory);
    return {.name = name,
            .command = fmt::format("{}{}/{}", candidate.interpreter, base, shell_quote(name)),
            .directory = folder == "." ? top : top + "/" + folder};
  }

  struct Try {
    ProcessResult process;
    bool runs_code = false;
    Reads reads;
  };

  Try run(const SuiteConfig& suite) {
    constexpr double patience = 120;
    TestCommand command = command_of(suite, copy_);
    workspace_.runner().intercept_compilers(command.environment);
    Limits limits = baseline_limits(command, workspace_.project().config.limits);
    limits.seconds = std::min(limits.seconds, patience);
    Try result;
    worker_.run_in_turn(suite.name, [&] {
      worker_.arm({Arming::Mode::probe});
      result.process = worker_.run({.command = command_with(command, {}), .limits = limits});
    });
    const Observation seen = worker_.state().observe();
    result.runs_code = !seen.reached.empty() || !seen.infected.empty();
    worker_.arm({});
    worker_.clean();
    result.reads = worker_.take_reads();
    return result;
  }

  /// One that runs the code and fails wherever it runs is kept, for the refusal to name it.
  void try_out(const Candidate& candidate) {
    std::optional<SuiteConfig> failing;
    std::set<std::string> tried;
    for (const fs::path& directory : candidate.directories) {
      const SuiteConfig suite = suite_for(candidate, directory);
      if (!tried.insert(suite.directory).second) {
        continue;
      }
      const Try result = run(suite);
      if (result.process.ending == Ending::time_limit) {
        log_.warn(fmt::format("{} may be a test, but is left out: it {}. Name it in a [[suite]] to "
                              "give it more time.",
                              suite.name, describe_ending(result.process)));
        return;
      }
      if (result.runs_code && result.process.succeeded()) {
        found_.push_back(suite);
        if (candidate.is_runner) {
          already_run_.insert(result.reads.begin(), result.reads.end());
        }
        return;
      }
      if (result.runs_code && candidate.is_surely_a_test && !failing) {
        failing = suite;
      }
    }
    if (failing) {
      found_.push_back(*failing);
    }
  }

  Workspace& workspace_;
  const WorkCopy& copy_;
  Worker& worker_;
  RunLog& log_;
  fs::path home_; ///< Where the build leaves its programs.
  std::vector<SuiteConfig> found_;
  Reads already_run_;
};

} // namespace

std::vector<SuiteConfig> find_tests(Workspace& workspace, Worker& worker, RunLog& log) {
  std::vector<SuiteConfig> found = TestFinder(workspace, worker, log).find();
  if (!found.empty()) {
    log.console.note(printable("Tests: " + some_of(mapped(found, &SuiteConfig::name), 5) +
                               ", which the build does not list"));
  }
  return found;
}

} // namespace assay
