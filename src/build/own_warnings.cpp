#include "build/own_warnings.h"

#include "execution/worker.h"
#include "rewrite/instrument.h"
#include "rewrite/planner.h"
#include "support/line_index.h"
#include "support/mapped.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>
#include <mutex>

namespace assay {
namespace {

/// Mutants of one file, each in another function, by position. They are compiled together.
using Batch = std::vector<std::size_t>;

/// The function around its edit, or else the edit itself.
Span span_around(const Plan& plan, const Mutant& mutant) {
  const Edit& edit = mutant.edits.at(0);
  const Span edited = edit.span();
  const FunctionSpan* function = plan.functions.contains(edit.file)
                                     ? function_around(plan.functions.at(edit.file), edited)
                                     : nullptr;
  return function != nullptr ? function->span : edited;
}

std::vector<Batch> batches_of(const Plan& plan, const std::vector<std::size_t>& mutants) {
  std::vector<Batch> batches;
  std::size_t first_of_file = 0;
  for (const std::size_t index : mutants) {
    const Mutant& mutant = plan.mutants[index].mutant;
    if (!batches.empty() && plan.mutants[batches.back().back()].mutant.file != mutant.file) {
      first_of_file = batches.size();
    }
    const auto has_room = [&](const Batch& batch) {
      return span_around(plan, plan.mutants[batch.back()].mutant).end <
             span_around(plan, mutant).begin;
    };
    const auto batch = std::find_if(batches.begin() + static_cast<std::ptrdiff_t>(first_of_file),
                                    batches.end(), has_room);
    (batch != batches.end() ? *batch : batches.emplace_back()).push_back(index);
  }
  return batches;
}

fs::path path_in(const Planned& planned, const std::string& name) {
  return (planned.parsed.input.root / name).lexically_normal();
}

ProcessResult run_compiler(Worker& worker, const Unit& unit,
                           const std::vector<std::string>& added = {}) {
  Command command{checking_command(unit), unit.directory, neutral_environment()};
  command.environment["LANGUAGE"] = "en";
  command.argv.insert(command.argv.end(), added.begin(), added.end());
  return worker.run({.command = command});
}

/// The switches of these mutants, in the files that can have only local errors.
std::map<std::string, std::vector<PlacedHook>>
switches_to_check(const Planned& planned, const StrictUnitsByFile& strict,
                  const std::vector<std::size_t>& mutants) {
  const std::set<std::size_t> wanted(mutants.begin(), mutants.end());
  std::map<std::string, std::vector<PlacedHook>> switches;
  for (const auto& [name, hooks] : planned.points.hooks()) {
    if (!strict.contains(name) || !strict.at(name).has_only_local_errors) {
      continue;
    }
    for (const PlacedHook& placed : hooks) {
      const Hook& hook = *placed.hook;
      if (hook.role == HookRole::mutant && wanted.contains(hook.mutant) &&
          !planned.plan().mutants[hook.mutant].runs_at_compile_time &&
          planned.plan().mutants[hook.mutant].mutant.file == name) {
        switches[name].push_back(placed);
      }
    }
  }
  return switches;
}

/// A switch holds its mutant's code. So where errors are local, one compilation clears them all.
std::set<std::size_t> cleared_as_switches(const Planned& planned, const StrictUnitsByFile& strict,
                                          const std::vector<std::size_t>& mutants,
                                          const Workers& workers) {
  const auto switches = switches_to_check(planned, strict, mutants);
  std::set<const Unit*> readers;
  for (const auto& [name, hooks] : switches) {
    std::ranges::copy(strict.at(name).units, std::inserter(readers, readers.end()));
    const std::string text = instrument(planned.parsed.texts.at(name), hooks).text;
    for (const auto& worker : workers) {
      write_file(worker->actual_path(path_in(planned, name)), text);
    }
  }
  const std::vector<const Unit*> units(readers.begin(), readers.end());
  const std::vector<std::string> added{"-fsyntax-only", "-include",
                                       planned.workspace->project().tools.folder() / "prelude.h"};
  std::mutex mutex;
  std::set<const Unit*> failed;
  parallel_for(units.size(), workers.size(), [&](std::size_t unit, std::size_t worker) {
    if (!run_compiler(*workers[worker], *units[unit], added).succeeded()) {
      const std::scoped_lock lock(mutex);
      failed.insert(units[unit]);
    }
  });
  std::set<std::size_t> cleared;
  for (const auto& [name, hooks] : switches) {
    for (const auto& worker : workers) {
      write_file(worker->actual_path(path_in(planned, name)), planned.parsed.texts.at(name));
    }
    if (std::ranges::none_of(strict.at(name).units,
                             [&](const Unit* unit) { return failed.contains(unit); })) {
      std::ranges::transform(hooks, std::inserter(cleared, cleared.end()),
                             [](const PlacedHook& placed) { return placed.hook->mutant; });
    }
  }
  return cleared;
}

class WarningCheck {
public:
  WarningCheck(const Planned& planned, const StrictUnitsByFile& strict, Worker& worker)
      : planned_(planned), strict_(strict), worker_(worker) {}

  void check(const Batch& batch) {
    const std::string& file = mutant_at(batch.at(0)).file;
    const std::optional<std::string> errors = errors_with(file, batch);
    if (!errors || !compiles_as_it_is(file)) {
      return;
    }
    if (batch.size() == 1) {
      if (const std::string error = first_compiler_error(*errors); !error.empty()) {
        rejected[batch[0]] = error;
      }
      return;
    }
    for (const Batch& part : split_by(*errors, file, batch)) {
      check(part);
    }
  }

  std::map<std::size_t, std::string> rejected;

private:
  const Mutant& mutant_at(std::size_t index) const { return planned_.plan().mutants[index].mutant; }

  std::string text_with(const std::string& file, const Batch& batch) const {
    return apply_edits(
        mapped(batch, [&](std::size_t index) { return mutant_at(index).edits.at(0); }), file,
        planned_.parsed.texts.at(file));
  }

  /// Nothing if it compiles.
  std::optional<std::string> errors_with(const std::string& file, const Batch& batch) {
    write_file(worker_.actual_path(path_in(planned_, file)), text_with(file, batch));
    std::optional<std::string> errors;
    for (const Unit* unit : strict_.at(file).units) {
      const ProcessResult result = run_compiler(worker_, *unit);
      if (!result.succeeded()) {
        errors = with_own_paths(result.output, planned_.workspace->copy().own_paths());
        break;
      }
    }
    write_file(worker_.actual_path(path_in(planned_, file)), planned_.parsed.texts.at(file));
    return errors;
  }

  bool compiles_as_it_is(const std::string& file) {
    const auto [known, is_new] = is_sound_.try_emplace(file);
    return is_new ? known->second = !errors_with(file, {}) : known->second;
  }

  /// Each mutant in whose function there is an error, and the rest together; or else two halves.
  std::vector<Batch> split_by(const std::string& errors, const std::string& file,
                              const Batch& batch) const {
    const LineIndex lines(text_with(file, batch));
    std::vector<Batch> parts(1);
    std::int64_t shift = 0;
    for (const std::size_t index : batch) {
      const Span span = span_around(planned_.plan(), mutant_at(index));
      const std::uint32_t first = lines.line_of(static_cast<std::uint32_t>(span.begin + shift));
      shift += std::ssize(mutant_at(index).edits[0].replacement) -
               std::ssize(mutant_at(index).edits[0].original);
      bool is_named = false;
      for (std::uint32_t line = first;
           line <= lines.line_of(static_cast<std::uint32_t>(span.end + shift)); ++line) {
        is_named =
            is_named ||
            contains(errors, fmt::format("{}:{}:", fs::path(file).filename().native(), line));
      }
      (is_named ? parts.emplace_back() : parts[0]).push_back(index);
    }
    if (parts.size() == 1) {
      const auto middle = batch.begin() + (std::ssize(batch) / 2);
      return {Batch(batch.begin(), middle), Batch(middle, batch.end())};
    }
    std::erase(parts, Batch());
    return parts;
  }

  const Planned& planned_;
  const StrictUnitsByFile& strict_;
  Worker& worker_;
  std::map<std::string, bool> is_sound_;
};

} // namespace

bool may_be_rejected(const Mutant& mutant, const StrictUnitsByFile& strict) {
  // A known defect counts even if today's compiler would warn of it.
  return !mutant.is_patch() && strict.contains(mutant.file);
}

std::map<std::size_t, std::string> rejected_for_warnings(const Planned& planned,
                                                         const StrictUnitsByFile& strict,
                                                         const std::vector<std::size_t>& mutants,
                                                         RunLog& log) {
  const Phase phase(log, "mutants");
  Progress progress(log.console,
                    fmt::format("Compiling {} with the project's warnings as errors",
                                count_of(mutants.size(), "mutant")),
                    mutants.size());
  const Workers workers =
      make_workers(planned.workspace->project(), {planned.workspace->copy_site()}, mutants.size());
  for (const auto& worker : workers) {
    for (const auto& [name, hooks] : planned.points.hooks()) {
      worker->show_user_text(path_in(planned, name), planned.parsed.texts.at(name),
                             /*keeps_mutant=*/true);
    }
  }
  const std::set<std::size_t> cleared = cleared_as_switches(planned, strict, mutants, workers);
  std::vector<std::size_t> open = mutants;
  progress.advance(std::erase_if(open, [&](std::size_t index) { return cleared.contains(index); }));
  const std::vector<Batch> batches = batches_of(planned.plan(), open);
  std::vector<WarningCheck> checks =
      mapped(workers, [&](const auto& worker) { return WarningCheck(planned, strict, *worker); });
  parallel_for(batches.size(), workers.size(), [&](std::size_t batch, std::size_t worker) {
    checks[worker].check(batches[batch]);
    progress.advance(batches[batch].size());
  });
  std::map<std::size_t, std::string> rejected;
  for (WarningCheck& check : checks) {
    rejected.merge(check.rejected);
  }
  return rejected;
}

} // namespace assay
