#include "workflows/witness/sanitized_build.h"

#include "support/hash.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace assay {

namespace embedded {
std::string_view harness_call_cpp();
std::string_view harness_call_h();
std::string_view harness_driver_cpp();
std::string_view harness_endings_h();
std::string_view harness_surroundings_cpp();
std::string_view harness_surroundings_h();
} // namespace embedded

namespace {

/// A result that holds a path in the state folder, as `__FILE__` does, is another one in the user's
/// own build. So no test may expect it.
std::vector<witness::Outcome> doubting_paths(std::vector<witness::Outcome> outcomes,
                                             const witness::Batch& batch, const fs::path& state) {
  for (std::size_t job = 0; job < outcomes.size(); ++job) {
    witness::Outcome& outcome = outcomes[job];
    if (batch.program.empty() && batch.jobs[job].point == 0 && outcome.is_finished() &&
        contains(encoded(witness::Datum::list(outcome.results)) + outcome.message,
                 state.native())) {
      outcome.ending = witness::RunEnding::unsteady;
    }
  }
  return outcomes;
}

SideOptions sanitized(const LockedProject& project) {
  Words flags{"-fsanitize=address,undefined,float-cast-overflow",
              "-fsanitize-undefined-trap-on-error",
              // These crash by themselves, and so they do in an ordinary build.
              "-fno-sanitize=null,vptr",
#ifdef __x86_64__
              "-fno-sanitize=integer-divide-by-zero",
#endif
              // Or it would pass for one of the sanitizer's traps.
              "-D__builtin_trap=__builtin_abort", "-D_GLIBCXX_ASSERTIONS", "-Wno-narrowing",
              "-include", project.tools.folder() / "prelude.h"};
  return {"witness", std::move(flags), {"-fsanitize=address"}};
}

std::string sanitizer_options(unsigned care) {
  return fmt::format(
      "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:symbolize=0:malloc_context_"
      "size=0:"
      "max_allocation_size_mb=64:quarantine_size_mb=4:detect_stack_use_after_return=0:"
      "detect_odr_violation=0:max_malloc_fill_size=65536:malloc_fill_byte={}",
      care == 2 ? 0 : 0xBE);
}

} // namespace

SanitizedBuild::SanitizedBuild(const Built& built, std::vector<Unit> units)
    : built_(built), units_(std::move(units)),
      build_(*built.workspace, built.parsed, sanitized(project())) {
  std::set<fs::path> seen;
  for (const Unit& unit : units_) {
    for (const fs::path& folder : include_folders(unit)) {
      if (seen.insert(folder).second && folder != "/usr/include") {
        include_flags_.push_back("-I" + folder.string());
      }
    }
  }
  const fs::path& tools = project().tools.folder();
  const std::array headers{
      std::pair("witness/harness/call.h", std::string(embedded::harness_call_h())),
      std::pair("witness/harness/endings.h", std::string(embedded::harness_endings_h())),
      std::pair("witness/harness/surroundings.h", std::string(embedded::harness_surroundings_h())),
      std::pair("runtime/protocol.h", read_file(tools / "protocol.h"))};
  std::string version;
  for (const auto& [name, content] : headers) {
    update_file(runtime_folder() / name, content);
    version = hash_of_parts({version, content});
  }
  // The version is there so that no object outlives the headers that it was made with.
  include_flags_.insert(include_flags_.end(),
                        {"-iquote", runtime_folder(), "-DASSAY_HARNESS_" + version});
}

fs::path SanitizedBuild::runtime_folder() const {
  return project().state_folder() / "witness" / "include";
}

Artifact SanitizedBuild::compile_apart(const std::string& name, const std::string& source,
                                       const Words& flags) {
  Words all = include_flags_;
  all.insert(all.end(), flags.begin(), flags.end());
  all.emplace_back("-fno-sanitize=all");
  Unit like = units_.at(0);
  if (name.ends_with(".c")) { // The project's dialect of C need not suit it.
    like = {"a.c", like.directory, like.compiler};
  }
  return build_.compile(name, source, like, all, /*stands_alone=*/true);
}

fs::path SanitizedBuild::runtime_object(const std::string& name, const std::string& source) {
  Words flags = runtime_flags(project().state_folder().native());
  flags.insert(flags.end(), {"-O1", "-iquote", runtime_folder() / "witness" / "harness", "-iquote",
                             project().tools.folder()});
  const Artifact made = compile_apart(name, source, flags);
  if (made.file.empty()) {
    throw failure("the harness does not compile:\n{}It needs a C++14 compiler beside the "
                  "project's, such as g++.",
                  quote_build_errors(made.diagnostics));
  }
  return made.file;
}

OwnProgram SanitizedBuild::harness_of(std::string source) {
  return {"harness",
          std::move(source),
          {},
          {runtime_object("call.cpp", std::string(embedded::harness_call_cpp())),
           runtime_object("driver.cpp", std::string(embedded::harness_driver_cpp())),
           runtime_object("surroundings.cpp", std::string(embedded::harness_surroundings_cpp()))}};
}

Artifact SanitizedBuild::build(const OwnProgram& program, const Mutant* mutant) {
  Words flags = include_flags_;
  flags.insert(flags.end(), program.flags.begin(), program.flags.end());
  build_.use_mutant(mutant);
  const Artifact library = build_.library();
  Artifact own = library.file.empty() ? library
                                      : build_.compile(program.name + program.suffix,
                                                       program.source, units_.at(0), flags);
  build_.use_mutant(nullptr);
  if (library.file.empty() && mutant == nullptr) {
    throw refusal(
        "the code does not build with AddressSanitizer, which a search for witnesses needs:\n{}",
        quote_build_errors(library.diagnostics));
  }
  if (own.file.empty()) {
    return own;
  }
  Words inputs{own.file,
               runtime_object("points.c", read_file(project().tools.folder() / "points.c")),
               library.file};
  inputs.insert(inputs.end(), program.inputs.begin(), program.inputs.end());
  return build_.link(program.name, units_.at(0), inputs);
}

std::size_t SanitizedBuild::threads() {
  if (workers_.empty()) {
    workers_ = make_workers(project(), {built_.workspace->copy_site(), built_.points.size()});
  }
  return workers_.size();
}

SanitizedBuild::Ran SanitizedBuild::run(const Words& argv, const Arming& arming, std::size_t thread,
                                        unsigned care) {
  constexpr Limits limits{.seconds = 120,
                          .memory = 2048ULL << 20,
                          .output = 64 << 20,
                          .disk = 512 << 20,
                          .processes = 256};
  Worker& worker = *workers_.at(thread);
  Command command{argv, built_.workspace->copy().source(), neutral_environment()};
  command.environment["ASAN_OPTIONS"] = sanitizer_options(care);
  worker.arm(arming);
  Ran ran{worker.run({.command = command, .limits = limits})};
  ran.mutant_ran = worker.state().header().mutant_ran != 0;
  worker.clean();
  return ran;
}

witness::HarnessRunner SanitizedBuild::runner(const fs::path& harness) {
  const auto run_batch = [this, harness](const witness::Batch& batch, std::size_t thread) {
    const fs::path file = harness.parent_path() / fmt::format("batch-{}", thread);
    const Worker& worker = *workers_.at(thread);
    write_file(file, encoded(batch));
    const ProcessResult result =
        run({batch.program.empty() ? harness.string() : batch.program, file, worker.report_path()},
            {}, thread, batch.care)
            .process;
    const std::string records = worker.take_file(worker.report_path());
    if (records.empty() && !result.succeeded() && batch.program.empty()) {
      throw refusal("the harness {} before its first call:\n{}The code's static initialisers must "
                    "run cleanly under the sanitizers.",
                    describe_ending(result), quote_tail(result.output, 12));
    }
    return doubting_paths(witness::outcomes_in(records, batch.jobs.size()), batch,
                          built_.workspace->project().state_folder());
  };
  return {run_batch, threads()};
}

std::vector<std::uint32_t> blamed_in(std::string_view diagnostics, std::string_view marker) {
  std::vector<std::uint32_t> numbers;
  for (const std::string_view line : split_lines(diagnostics)) {
    const std::size_t start = line.find(marker);
    if (start == std::string_view::npos ||
        (contains(line, "note:") && !contains(line, "requested here") &&
         !contains(line, "in expansion of"))) {
      continue;
    }
    const std::string_view rest = line.substr(start + marker.size());
    if (const auto number = parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")))) {
      numbers.push_back(static_cast<std::uint32_t>(*number));
    }
  }
  return numbers;
}

} // namespace assay
