#include "workflows/witness/test_check.h"

#include "project/file_roles.h"
#include "support/parallel.h"
#include "support/text.h"
#include "witness/test_file.h"
#include "witness/test_name.h"
#include "witness/test_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace assay {
namespace {

using witness::WrittenTest;

class TestChecker {
public:
  TestChecker(const std::vector<witness::Case>& cases, const TestWork& work)
      : work_(work), dialect_(work.style.dialect), root_(work.built.parsed.input.root) {
    std::set<std::string> names;
    for (const witness::Case& one : cases) {
      witness::TestBody body = body_of(one, work.api, dialect_);
      files_.merge(body.files);
      WrittenTest& test = tests_.emplace_back();
      for (const auto& [target, outcome] : one.mutants) {
        test.mutants[target] = work.mutants[target];
      }
      name_test(test, behaviour_in(one, work.api, test.mutants.begin()->second->function),
                body.text, dialect_, names);
    }
  }

  CheckedTests check() {
    if (const fs::path program = tests_.empty() ? fs::path() : build(); !program.empty()) {
      check_on_original(program);
      check_on_mutants(program);
    }
    std::erase_if(tests_, [](const WrittenTest& test) { return test.mutants.empty(); });
    for (const WrittenTest& test : tests_) {
      for (const auto& [target, mutant] : test.mutants) {
        result_.witnesses[target] = {Search::found, test.source};
      }
    }
    result_.count = tests_.size();
    result_.file = test_file(tests_, includes(), dialect_, /*with_markers=*/false);
    return result_;
  }

private:
  /// As the project's tests would name it; or else from where the file will be.
  std::string name_for(const std::string& file) const {
    const auto shortest_in = [&](const std::vector<Unit>& units) {
      std::string name;
      for (const Unit& unit : units) {
        for (const fs::path& folder : include_folders(unit)) {
          const std::string inside = relative_inside(root_ / file, folder).value_or("");
          name = !inside.empty() && (name.empty() || inside.size() < name.size()) ? inside : name;
        }
      }
      return name;
    };
    std::string name = work_.style.unit ? shortest_in({*work_.style.unit}) : "";
    if (name.empty()) {
      name = work_.folder ? relative_to(root_ / file, root_ / *work_.folder)
                          : shortest_in(work_.built.workspace->units());
    }
    return name.empty() ? file : name;
  }

  std::string includes() const {
    std::vector files(files_.begin(), files_.end());
    std::ranges::stable_partition(files,
                                  [](const std::string& file) { return !is_source_file(file); });
    std::string lines;
    for (const std::string& file : files) {
      lines += include_lines(file, name_for(file), work_.api, work_.built.workspace->copy(),
                             dialect_.is_c());
    }
    return lines;
  }

  void give_up(WrittenTest& test, const std::string& reason) {
    for (const auto& [target, mutant] : std::exchange(test.mutants, {})) {
      result_.witnesses[target] = {.search = Search::unconfirmed, .reason = reason};
    }
  }

  /// The framework's `main`, and what a test of the project needs to find its headers.
  void prepare_program() {
    const fs::path folder = root_ / work_.folder.value_or("");
    fs::create_directories(folder);
    program_ = {"tests", "", {"-iquote", folder, "-iquote", root_}};
    for (const fs::path& headers :
         work_.style.unit ? include_folders(*work_.style.unit) : std::vector<fs::path>()) {
      program_.flags.insert(program_.flags.end(),
                            {headers == "/usr/include" ? "-idirafter" : "-I", headers});
      program_.inputs.push_back("-L" + (headers.parent_path() / "lib").string());
    }
    if (work_.style.unit) {
      program_.flags.insert(program_.flags.end(),
                            {"-iquote", fs::path(work_.style.unit->file).parent_path()});
    }
    if (dialect_.is_c()) {
      program_.suffix = ".c";
      program_.flags.emplace_back("-std=gnu11");
      return;
    }
    const Artifact main =
        work_.programs.compile_apart("framework.cpp", dialect_.main, program_.flags);
    if (main.file.empty()) {
      throw failure("the tests cannot be checked, since {} does not compile:\n{}Install it (on "
                    "Debian: libgtest-dev, catch2 or "
                    "doctest-dev), or choose another with --framework.",
                    dialect_.name, quote_build_errors(main.diagnostics));
    }
    program_.inputs.push_back(main.file);
  }

  Artifact build_once() {
    program_.source = test_file(tests_, includes(), dialect_, /*with_markers=*/true);
    Artifact built = work_.programs.build(program_);
    // Unless the project builds the framework itself.
    if (built.file.empty() && contains(built.diagnostics, "undefined") && !has_libraries_) {
      has_libraries_ = true;
      program_.inputs.insert(program_.inputs.end(), dialect_.libraries.begin(),
                             dialect_.libraries.end());
      return work_.programs.build(program_);
    }
    return built;
  }

  fs::path build() {
    const Progress progress(work_.console, "Building " + count_of(tests_.size(), "test"), 0);
    prepare_program();
    for (bool has_all_files = false;; has_all_files = true) {
      const Artifact built = build_once();
      if (!built.file.empty()) {
        return built.file;
      }
      // Not every header includes all that it takes to use it.
      const std::size_t before = files_.size();
      std::ranges::copy_if(work_.all_files, std::inserter(files_, files_.end()),
                           [](const std::string& file) { return !is_source_file(file); });
      if (!has_all_files && files_.size() > before) {
        continue;
      }
      if (!drop_blamed(built.diagnostics)) {
        throw failure("the written tests do not build:\n{}", quote_build_errors(built.diagnostics));
      }
    }
  }

  bool drop_blamed(const std::string& diagnostics) {
    bool has_dropped = false;
    for (const std::uint32_t number : blamed_in(diagnostics, witness::test_marker)) {
      has_dropped = has_dropped || !tests_.at(number).mutants.empty();
      give_up(tests_[number], "its test does not compile");
    }
    return has_dropped;
  }

  SanitizedBuild::Ran run(const fs::path& program, const Words& names, std::uint32_t point,
                          std::size_t thread) const {
    constexpr std::uint64_t step_budget = 20'000'000;
    const Arming arming{point != 0 ? Arming::Mode::mutant : Arming::Mode::off, point, step_budget};
    return work_.programs.run({program, dialect_.selector + join(names, dialect_.separator)},
                              arming, thread);
  }

  /// Alone, and then together, since one may leave something behind for the next.
  void check_on_original(const fs::path& program) {
    std::vector<char> passes(tests_.size());
    parallel_for(
        tests_.size(), work_.programs.threads(), [&](std::size_t index, std::size_t thread) {
          passes[index] = !tests_[index].mutants.empty() &&
                                  run(program, {tests_[index].name}, 0, thread).process.succeeded()
                              ? 1
                              : 0;
        });
    Words names;
    for (std::size_t index = 0; index < tests_.size(); ++index) {
      passes[index] != 0 ? names.push_back(tests_[index].name)
                         : give_up(tests_[index], "its test fails on the original");
    }
    if (names.empty() || run(program, names, 0, 0).process.succeeded()) {
      return;
    }
    names.clear();
    for (WrittenTest& test : tests_) {
      names.push_back(test.name);
      if (test.mutants.empty() || !run(program, names, 0, 0).process.succeeded()) {
        names.pop_back();
        give_up(test, "its test fails after the other tests");
      }
    }
  }

  void check_on_mutants(const fs::path& shared) {
    struct Check {
      WrittenTest* test;
      std::size_t target;
      fs::path program;
      bool fails = false;
    };
    std::vector<Check> checks;
    for (WrittenTest& test : tests_) {
      std::ranges::transform(test.mutants, std::back_inserter(checks),
                             [&](const auto& entry) { return Check{&test, entry.first, shared}; });
    }
    Progress progress(work_.console, "Checking the tests on " + count_of(checks.size(), "mutant"),
                      checks.size());
    for (Check& check : checks) {
      check.program = work_.targets[check.target].point != 0
                          ? shared
                          : work_.programs.build(program_, work_.mutants[check.target]).file;
    }
    parallel_for(checks.size(), work_.programs.threads(),
                 [&](std::size_t index, std::size_t thread) {
                   Check& check = checks[index];
                   const std::uint32_t point = work_.targets[check.target].point;
                   if (!check.program.empty()) {
                     const auto [process, mutant_ran] =
                         run(check.program, {check.test->name}, point, thread);
                     check.fails = !process.succeeded() && process.ending != Ending::not_started &&
                                   (mutant_ran || point == 0) &&
                                   !contains(process.output, "AddressSanitizer");
                   }
                   progress.advance();
                 });
    for (const Check& check : checks) {
      if (!check.fails) {
        check.test->mutants.erase(check.target);
        result_.witnesses[check.target] = {.search = Search::unconfirmed,
                                           .reason = "its test does not fail on it"};
      }
    }
  }

  const TestWork& work_;
  const witness::Dialect& dialect_;
  const fs::path& root_;
  std::vector<WrittenTest> tests_; ///< One without mutants has been given up.
  std::set<std::string> files_;
  OwnProgram program_;
  bool has_libraries_ = false;
  CheckedTests result_;
};

} // namespace

std::string include_lines(const std::string& file, const std::string& name, const witness::Api& api,
                          const WorkCopy& copy, bool is_for_c) {
  const std::string text = copy.original_text(file);
  std::string lines = fmt::format("#include \"{}\"\n", name);
  const auto rename = [&](const std::string& from, const std::string& to) {
    lines = fmt::format("#define {0} {1}\n{2}#undef {0}\n", from, to, lines);
  };
  if (is_source_file(file) && defines_main(text)) {
    rename("main", "main_of_" + witness::in_camel_case(file));
  }
  for (const witness::Callable& callable : api.callables) {
    if (callable.function == witness::fuzz_target_name && callable.files.contains(file)) {
      rename(callable.function, callable.name);
    }
  }
  return !is_for_c && api.c_files.contains(file) && !contains(text, "__cplusplus")
             ? fmt::format("extern \"C\" {{\n{}}}\n", lines)
             : lines;
}

CheckedTests write_and_check(const std::vector<witness::Case>& cases, const TestWork& work) {
  return TestChecker(cases, work).check();
}

} // namespace assay
