#include "build/shared_build.h"

#include "build/build_probe.h"
#include "build/failing_hooks.h"
#include "build/narrowing.h"
#include "helper/shim_protocol.h"
#include "project/build_failure.h"
#include "project/compile_database.h"
#include "support/hash.h"
#include "support/mapped.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

namespace assay {
namespace {

Texts texts_of(const Layouts& layouts) {
  Texts texts;
  for (const auto& [name, layout] : layouts) {
    texts[name] = layout.instrumented.text;
  }
  return texts;
}

/// The same compilation, stopped before it writes anything.
std::vector<std::string> syntax_check(const Unit& unit) {
  // Through `env`, since only what a process starts is intercepted, not that process itself.
  std::vector<std::string> argv{"env", unit.compiler};
  for (std::size_t i = 0; i < unit.flags.size(); ++i) {
    const std::string& flag = unit.flags[i];
    if (!flag.starts_with("-M")) {
      argv.push_back(flag);
    } else if (takes_next_word(flag)) {
      ++i;
    }
  }
  argv.insert(argv.end(), {"-fsyntax-only", "-fdiagnostics-color=never", unit.file});
  return argv;
}

/// Without the runtime no hook links, and the search for culprits would blame each in turn.
void check_runtime_was_linked(std::string_view output) {
  for (const std::string_view line : split_lines(output)) {
    if (contains(line, "__assay_") &&
        (contains(line, "undefined") || contains(line, "isn't defined"))) {
      throw refusal(
          "the build links without going through GCC or Clang, so assay cannot add its runtime:\n{}"
          "Link with the compiler ($CC or $CXX) in place of ld.",
          quote_tail(line, 1));
    }
  }
}

struct HookedFunction {
  std::string name; ///< With its file, for a message.
  HookSet hooks;
};

/// By the first hook of each. A file's hooks outside any function count as one more.
std::map<const Hook*, HookedFunction> hooked_functions(const PointTable& points, const Plan& plan) {
  std::map<const Hook*, HookedFunction> functions;
  for (const auto& [file, placed] : points.hooks()) {
    std::map<const FunctionSpan*, const Hook*> firsts;
    for (const PlacedHook& one : placed) {
      const FunctionSpan* around = plan.functions.contains(file)
                                       ? function_around(plan.functions.at(file), one.hook->span)
                                       : nullptr;
      HookedFunction& function = functions[firsts.try_emplace(around, one.hook).first->second];
      function.name = around != nullptr ? fmt::format("{} ({})", around->name, file) : file;
      function.hooks.insert(one.hook);
    }
  }
  return functions;
}

class SharedBuild {
public:
  SharedBuild(Planned& planned, Cache& cache, RunLog& log)
      : planned_(planned), workspace_(*planned.workspace), parsed_(planned.parsed),
        points_(planned.points), cached_(cache.broken_hooks(planned.parsed.input)), log_(log) {}

  Texts build() {
    recall_culprits();
    show_without({});
    watch_build(planned_, workspace_.unbuilt());
    for (;;) {
      Texts texts = texts_of(show_without({}));
      const BuildResult result =
          workspace_.build_with_progress("Building, with every mutant behind a switch");
      if (result.succeeded()) {
        warn_of_lost_hooks();
        mark_mutants_run_by_build(planned_);
        note_whole_build(planned_);
        return texts;
      }
      check_runtime_was_linked(result.process.output);
      const Phase phase(log_, "build");
      Progress progress(log_.console, "Looking for the switches that do not compile", 0);
      if (!repair_failed_units(result)) {
        repair_whole_build(result);
      }
      cached_.keep(known_culprits_);
    }
  }

  /// See `unhook_faulty_functions`.
  std::optional<Texts> unhook_until(const std::function<bool()>& tests_pass) {
    const std::map<const Hook*, HookedFunction> functions = hooked_functions(points_, parsed_.plan);
    const auto hooks_of = [&](const HookSet& firsts) {
      HookSet hooks;
      for (const Hook* first : firsts) {
        hooks.insert(functions.at(first).hooks.begin(), functions.at(first).hooks.end());
      }
      return hooks;
    };
    const auto attempt = [&](const HookSet& without) {
      show_without(hooks_of(without));
      return Attempt{workspace_.build().succeeded() && tests_pass()};
    };
    const auto culprits =
        find_culprits(mapped(functions, [](const auto& one) { return one.first; }), {attempt});
    if (!culprits) {
      return std::nullopt;
    }
    for (const Hook* first : *culprits) {
      log_.warn(fmt::format("the tests fail with assay's hooks in {}, so its mutants are built "
                            "alone, and its lines are left out of coverage.",
                            functions.at(first).name));
    }
    take_out(hooks_of(*culprits), "the tests fail with hooks in its function");
    Texts texts = texts_of(show_without({}));
    workspace_.require_build("Building without those hooks");
    return texts;
  }

private:
  Layouts show_without(const HookSet& left_out) {
    Layouts layouts;
    for (const auto& [name, placed] : points_.hooks()) {
      std::vector<PlacedHook> hooks = placed;
      std::erase_if(hooks, [&](const PlacedHook& one) { return left_out.contains(one.hook); });
      if (!hooks.empty()) {
        layouts[name] = {hooks, instrument(parsed_.texts.at(name), hooks)};
      }
    }
    workspace_.show(texts_of(layouts), parsed_.plan);
    name_heavy_sources(layouts);
    return layouts;
  }

  /// An optimiser's time grows faster than the code does: minutes for what takes a second plainly.
  void name_heavy_sources(const Layouts& layouts) const {
    constexpr std::size_t most_added_bytes = 30'000;
    const fs::path& root = workspace_.copy().source();
    std::map<std::string, std::multimap<std::size_t, std::string>> added_by_unit;
    for (const auto& [name, layout] : layouts) {
      for (const std::string& unit : parsed_.plan.read_by.at(name)) {
        added_by_unit[unit].emplace(layout.instrumented.text.size() - parsed_.texts.at(name).size(),
                                    name);
      }
    }
    Json heavy = Json::object();
    for (const auto& [unit, added] : added_by_unit) {
      const auto sizes = std::views::keys(added);
      if (std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}) > most_added_bytes) {
        heavy[(root / unit).lexically_normal()] =
            (root / added.rbegin()->second).lexically_normal();
      }
    }
    update_file(workspace_.project().state_folder() / ASSAY_HEAVY_SOURCES, pack(heavy));
  }

  std::vector<const Hook*>
  hooks_in(const std::function<bool(const std::string&)>& is_chosen) const {
    std::vector<const Hook*> hooks;
    for (const auto& [name, placed] : points_.hooks()) {
      if (is_chosen(name)) {
        std::ranges::transform(placed, std::back_inserter(hooks), &PlacedHook::hook);
      }
    }
    return hooks;
  }

  /// In the files that this unit reads; in all files, for a unit that was not parsed.
  std::vector<const Hook*> suspects_for(const std::string& unit) const {
    const bool is_known = parsed_.plan.read_by.contains(unit);
    return hooks_in([&](const std::string& name) {
      return !is_known || parsed_.plan.read_by.at(name).contains(unit);
    });
  }

  Blamer blamer_for(const fs::path& directory, const std::function<BuildResult()>& compile) {
    return {.attempt =
                [this, compile](const HookSet& without) {
                  Layouts layouts = show_without(without);
                  const BuildResult result = compile();
                  return Attempt{result.succeeded(), result.process.output, std::move(layouts)};
                },
            .name_of =
                [this, directory](const std::string& path) {
                  std::error_code ignored;
                  return relative_to(fs::weakly_canonical(directory / path, ignored),
                                     workspace_.copy().source());
                }};
  }

  /// False if checking the syntax of what failed finds nothing to take out.
  bool repair_failed_units(const BuildResult& result) {
    const fs::path& root = workspace_.copy().source();
    std::map<std::string, std::pair<std::string, FileStamp>> before;
    for (const std::string& name : workspace_.copy().altered()) {
      before[name] = {read_file(root / name), stamp_of(root / name).value_or(FileStamp())};
    }
    bool repaired = false;
    for (const CompilerRun& run : result.compiler_runs) {
      for (const Unit& unit : run.failed ? units_of(run) : std::vector<Unit>()) {
        const auto check = [&] {
          return workspace_.runner().build(syntax_check(unit), unit.directory);
        };
        const auto culprits = find_culprits(suspects_for(relative_to(unit.file, root)),
                                            blamer_for(unit.directory, check));
        repaired = take_out(culprits.value_or(HookSet())) || repaired;
      }
    }
    // The checks wrote no object file, so a file that is as before need not be compiled again.
    for (const auto& [name, text] : texts_of(show_without({}))) {
      if (const auto earlier = before.find(name);
          earlier != before.end() && earlier->second.first == text) {
        set_modified(root / name, earlier->second.second.modified);
      }
    }
    return repaired;
  }

  /// For errors of the code generator and the linker, and for a project that is itself broken.
  void repair_whole_build(const BuildResult& failed) {
    BuildResult last;
    const Blamer blamer =
        blamer_for(workspace_.copy().source(), [&] { return last = workspace_.build(); });
    // A try without all hooks compiles the whole project again, and so does the next one with them.
    const std::vector<const Hook*> named = hooks_in(
        [&](const std::string& name) { return is_named_by_linker(name, failed.process.output); });
    auto culprits = named.empty() ? std::nullopt : find_culprits(named, blamer);
    if (!culprits) {
      culprits = find_culprits(suspects_for(""), blamer);
    }
    if (!culprits) {
      refuse_failed_build("build", last.process, workspace_.copy());
    }
    // With no culprit the last attempt, which had every hook, succeeded after all.
    take_out(*culprits);
  }

  bool take_out(HookSet culprits, const char* reason = "its switch does not compile") {
    std::set<std::uint32_t> mutants;
    for (const Hook* hook : culprits) {
      if (hook->role == HookRole::mutant) {
        mutants.insert(hook->mutant);
        parsed_.plan.mutants[hook->mutant].built_alone_because = reason;
      } else if (is_coverage_hook(*hook)) {
        ++lost_hooks_;
      }
    }
    for (const auto& [name, hooks] : parsed_.plan.hooks) {
      for (const Hook& hook : hooks) {
        if (culprits.contains(&hook)) {
          known_culprits_[hash_of(parsed_.texts.at(name))].insert(key_of(hook));
        } else if (hook.role == HookRole::mutant && mutants.contains(hook.mutant)) {
          culprits.insert(&hook); // A constant has a switch wherever it is read.
        }
      }
    }
    points_.remove(culprits);
    return !culprits.empty();
  }

  static std::string key_of(const Hook& hook) {
    return pack(Json{hook.role, hook.form, hook.span, hook.code});
  }

  void recall_culprits() {
    BrokenHooks stored = cached_.find().value_or(BrokenHooks());
    HookSet culprits;
    for (const auto& [name, hooks] : parsed_.plan.hooks) {
      const std::set<std::string>& known = stored[hash_of(parsed_.texts.at(name))];
      for (const Hook& hook : hooks) {
        if (!known.empty() && known.contains(key_of(hook))) {
          culprits.insert(&hook);
        }
      }
    }
    take_out(culprits);
  }

  void warn_of_lost_hooks() {
    if (lost_hooks_ > 0) {
      log_.warn(
          fmt::format("{} did not compile; those lines and branches are left out of coverage.",
                      count_of(lost_hooks_, "coverage hook")));
    }
  }

  Planned& planned_;
  Workspace& workspace_;
  ParseResult& parsed_;
  PointTable& points_;
  const Cached<BrokenHooks> cached_;
  RunLog& log_;
  BrokenHooks known_culprits_; ///< An edit to a file gives its hooks another chance.
  std::size_t lost_hooks_ = 0;
};

} // namespace

Built build_shared(Planned planned, Cache& cache, RunLog& log) {
  planned.workspace->project().sandbox.require(); // Now, and not after the time that a build takes.
  Texts instrumented = SharedBuild(planned, cache, log).build();
  std::vector<InspectedTest> tests = planned.plan().tests;
  return {std::move(planned), std::move(instrumented), {}, std::move(tests)};
}

bool unhook_faulty_functions(Built& built, const std::function<bool()>& tests_pass, Cache& cache,
                             RunLog& log) {
  std::optional<Texts> texts = SharedBuild(built, cache, log).unhook_until(tests_pass);
  if (texts) {
    built.instrumented = std::move(*texts);
  }
  return texts.has_value();
}

Built with_base_tests(Built built, const Texts& base_tests, RunLog& log) {
  if (base_tests.empty()) {
    return built;
  }
  built.base_tests = base_tests;
  for (const auto& [name, text] : base_tests) {
    built.instrumented[name] = text;
  }
  Workspace& workspace = *built.workspace;
  workspace.show(built.instrumented, built.plan());
  if (const BuildResult result = workspace.build_with_progress("Building the earlier tests");
      !result.succeeded()) {
    throw refusal("the earlier tests do not build with the code as it is now:\n{}",
                  quote_build_errors(result.process.output));
  }
  built.declared_tests = inspect_with(base_tests, workspace, built.parsed, log);
  return built;
}

} // namespace assay
