#include "project/build_runner.h"

#include "helper/records.h"
#include "helper/shim_protocol.h"
#include "project/emulator.h"
#include "support/error.h"
#include "support/glob.h"
#include "support/json.h"
#include "support/mapped.h"
#include "support/secrets.h"
#include "support/text.h"

#include <algorithm>
#include <utility>

namespace assay {
namespace {

std::vector<CompilerRun> read_log(const fs::path& path) {
  return mapped(read_records(path), [](const Json& record) { return record.get<CompilerRun>(); });
}

/// GNU ld does not say "error", as in `/usr/bin/ld: cannot find -lz`. A line of its that ends in a
/// colon only names the function of the next one.
bool is_error_of_compiler(std::string_view line) {
  const bool is_from_linker = any_name_matches({"ld: *", "*/ld: *", "*-ld: *", "*ld.bfd: *"}, line);
  return contains(line, "error:") || contains(line, "undefined reference") ||
         contains(line, "multiple definition") ||
         (is_from_linker && !line.ends_with(':') && !contains(to_lower(line), "warning") &&
          !contains(line, "NOTE"));
}

bool tells_of_an_error(std::string_view line) {
  return is_error_of_compiler(line) || contains(line, "CMake Error") || contains(line, "ERROR:") ||
         contains(line, ": *** No rule");
}

} // namespace

bool BuildResult::has_failed_compilation() const {
  return std::ranges::any_of(compiler_runs, [](const CompilerRun& run) {
    return run.failed && !read_compiler_line(run.argv, run.directory).sources.empty();
  });
}

bool BuildResult::has_faulty_source() const {
  return has_failed_compilation() && !contains(process.output, ": No such file or directory\n") &&
         !contains(process.output, "' file not found");
}

BuildRunner::BuildRunner(const Project& project, const Toolbox& tools, const Sandbox& sandbox,
                         bool instrumented, unsigned jobs)
    : tools_(tools), state_folder_(project.state_folder()), instrumented_(instrumented),
      jobs_(jobs), environment_(neutral_environment()),
      executor_(sandbox.noting(Noting::lookups_and_compilers)
                    .for_plain_build(project.root, state_folder_)) {
  environment_["MAKEFLAGS"] = fmt::format("-j{}", jobs);
  environment_["CCACHE_DISABLE"] = "1";     // Mutants have no place in the user's cache.
  environment_["GIT_OPTIONAL_LOCKS"] = "0"; // Or `git describe` would write to the user's index.
  environment_["LANGUAGE"] = "en";          // Errors are traced by the compiler's words.
  environment_["TMPDIR"] = state_folder_ / "tmp";
  if (runs_bare_metal_tests(project.root)) {
    environment_[ASSAY_EMULATOR_VARIABLE] = "1";
  }
  if (environment_["TMPDIR"].find_first_of(" \t'\"") != std::string::npos) {
    environment_["TMPDIR"] = "/tmp"; // Many scripts do not quote it.
  }
  fs::create_directories(state_folder_ / "tmp");
}

BuildRunner::BuildRunner(const BuildRunner& plain, PrivateCopy& copy, unsigned jobs)
    : tools_(plain.tools_), state_folder_(plain.state_folder_), instrumented_(plain.instrumented_),
      jobs_(jobs), environment_(plain.environment_), copy_(&copy) {
  environment_["MAKEFLAGS"] = fmt::format("-j{}", jobs);
  environment_["TMPDIR"] = copy.temporary_folder();
}

fs::path BuildRunner::actual_path(const fs::path& path) const {
  return copy_ != nullptr ? copy_->actual_path(path) : path;
}

Environment BuildRunner::as_for_tests(Environment seen) const {
  const Environment neutral = neutral_environment();
  Environment given = environment_;
  intercept_compilers(given);
  for (const auto& [name, value] : given) {
    if (value_in(seen, name) == value) {
      seen.erase(name);
      if (neutral.contains(name)) {
        seen[name] = neutral.at(name);
      }
    }
  }
  return seen;
}

void BuildRunner::keep_own_flags() {
  environment_[ASSAY_OWN_FLAGS_VARIABLE] = "1";
}

void BuildRunner::set_variables(const Environment& variables) {
  for (const auto& [name, value] : variables) {
    environment_[name] = value;
  }
}

ProcessResult BuildRunner::execute(const Request& request,
                                   const std::function<void()>& while_waiting) {
  if (record != nullptr) {
    record->begin_command();
  }
  ProcessResult result = executor().run(request, while_waiting);
  executor().stop(); // Only then does its CPU time count as ours.
  if (record != nullptr) {
    record->end_command(result);
  }
  return result;
}

void BuildRunner::intercept_compilers(Environment& environment) const {
  // LD_PRELOAD cannot hold a path with a space. A search path can, but projects often set their
  // own.
  if (contains(tools_.folder().native(), " ")) {
    prepend_to(environment, "LD_PRELOAD", Toolbox::preload_name());
    prepend_to(environment, "LD_LIBRARY_PATH", tools_.folder());
  } else {
    prepend_to(environment, "LD_PRELOAD", preloaded_library());
  }
  prepend_to(environment, "ASAN_OPTIONS", "verify_asan_link_order=0");
  environment[ASSAY_HELPER_VARIABLE] = tools_.helper();
  if (instrumented_) {
    environment[ASSAY_INSTRUMENT_VARIABLE] = state_folder_;
  }
  if (environment_.contains(ASSAY_EMULATOR_VARIABLE)) { // For a test that compiles.
    environment[ASSAY_EMULATOR_VARIABLE] = "1";
  }
}

fs::path BuildRunner::preloaded_library() const {
  return tools_.folder() / Toolbox::preload_name();
}

fs::path BuildRunner::compiler_log() const {
  return state_folder_ / (copy_ != nullptr ? "io/compiler.log" : "compiler.log");
}

BuildResult
BuildRunner::build_in_parallel(const std::function<std::vector<std::string>(unsigned)>& command,
                               const fs::path& directory) {
  const Environment one_job{{"MAKEFLAGS", "-j1"}};
  const fs::path mark_of_race = state_folder_ / "shared/has-race";
  if (may_hold_mutant()) {
    return fs::exists(mark_of_race) ? build(command(1), directory, one_job)
                                    : build(command(jobs_), directory);
  }
  BuildResult first = build(command(jobs_), directory);
  if (first.succeeded() || jobs_ == 1 || first.process.ending != Ending::exited ||
      first.has_faulty_source() || contains(first.process.output, "__assay_")) {
    return first;
  }
  BuildResult second = build(command(1), directory, one_job);
  if (second.succeeded()) {
    write_file(mark_of_race, "");
  }
  std::erase_if(first.compiler_runs, std::mem_fn(&CompilerRun::failed));
  second.compiler_runs.insert(second.compiler_runs.begin(), first.compiler_runs.begin(),
                              first.compiler_runs.end());
  return second;
}

BuildResult BuildRunner::build(std::vector<std::string> argv, const fs::path& directory,
                               const Environment& more) {
  const fs::path log = actual_path(compiler_log());
  remove_tree(log);
  Request request{.command = {std::move(argv), directory, environment_}, .limits = limits};
  intercept_compilers(request.command.environment);
  request.command.environment[ASSAY_LOG_VARIABLE] = compiler_log();
  for (const auto& [name, value] : more) {
    request.command.environment[name] = value;
  }

  std::optional<FileStamp> counted;
  std::size_t count = 0;
  BuildResult result{execute(request, [&] {
    if (on_progress) {
      if (const auto stamp = stamp_of(log); stamp != std::exchange(counted, stamp)) {
        count = static_cast<std::size_t>(
            std::ranges::count_if(read_log(log), [](const CompilerRun& run) {
              return std::ranges::any_of(
                  run.argv, [](const std::string& word) { return is_source_file(word); });
            }));
      }
      on_progress(count);
    }
  })};
  raise_needs(needs_, result.process.used);
  result.compiler_runs = read_log(log);
  // A build with a disk cap holds a mutant, which may itself have filled the disk.
  if (!result.succeeded() && limits.disk == 0 &&
      contains(result.process.output, "No space left on device")) {
    throw failure("the disk is full.\nFree some space for {}; the next run resumes.",
                  state_folder_.string());
  }
  return result;
}

ProcessResult BuildRunner::run(std::vector<std::string> argv, const fs::path& directory) {
  const std::string program = argv.at(0);
  ProcessResult result = execute({.command = {std::move(argv), directory, environment_}}, nullptr);
  if (result.ending == Ending::not_started) {
    throw failure("{} {}.\nInstall it; 'assay doctor' checks the set-up.", program,
                  describe_ending(result));
  }
  return result;
}

std::string BuildRunner::ask(std::vector<std::string> argv, const fs::path& directory) {
  const Command command{argv, directory, environment_};
  ProcessResult result = executor().run({.command = command, .discard_stderr = true});
  if (!result.succeeded()) {
    result = run(std::move(argv), directory); // Run it again to capture stderr.
    throw refusal("'{}' {}:\n{}Check that it works outside assay.", describe(command),
                  describe_ending(result), quote_tail(result.output, 15));
  }
  return std::move(result.output);
}

std::string quote_build_errors(std::string_view output) {
  constexpr std::size_t shown = 20;
  const std::vector<std::string_view> lines = split_lines(output);
  const auto first = std::ranges::find_if(lines, tells_of_an_error);
  if (lines.end() - first <= static_cast<std::ptrdiff_t>(shown)) {
    return quote_tail(
        first == lines.end() ? output : std::string_view(first->begin(), output.end()), shown);
  }
  return quote_tail({first->begin(), first[shown - 1].end()}, shown);
}

std::string first_compiler_error(std::string_view output) {
  constexpr std::size_t longest = 300;
  const std::vector<std::string_view> lines = split_lines(output);
  const auto first = std::ranges::find_if(lines, is_error_of_compiler);
  return first != lines.end() ? mask_secrets(*first).substr(0, longest) : "";
}

} // namespace assay
