#include "build/own_warnings.h"

#include "execution/worker.h"
#include "rewrite/planner.h"
#include "support/line_index.h"
#include "support/mapped.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

/// Mutants of one file, each in another function, by position. They are compiled together.
using Batch = std::vector<std::size_t>;

bool is_strict(const Unit& unit) {
  return std::ranges::any_of(unit.flags, [](const std::string& flag) {
    return flag.starts_with("-Werror") || flag == "-pedantic-errors";
  });
}

/// At most two, since a header may have hundreds that nearly always say the same.
std::vector<const Unit*> strict_readers(const Planned& planned, const std::string& file) {
  const auto readers = planned.plan().read_by.find(file);
  std::vector<const Unit*> units;
  for (const Unit& unit : planned.workspace->units()) {
    if (units.size() < (is_source_file(file) ? 1U : 2U) && is_strict(unit) &&
        readers != planned.plan().read_by.end() &&
        readers->second.contains(relative_to(unit.file, planned.parsed.input.root))) {
      units.push_back(&unit);
    }
  }
  return units;
}

/// The function around its edit, or else the edit itself.
Span span_around(const Plan& plan, const Mutant& mutant) {
  const Edit& edit = mutant.edits.at(0);
  const Span edited{edit.offset, edit.offset + static_cast<std::uint32_t>(edit.original.size())};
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

class WarningCheck {
public:
  WarningCheck(const Planned& planned, Worker& worker) : planned_(planned), worker_(worker) {
    for (const auto& [name, hooks] : planned.points.hooks()) {
      worker.take_out_hooks(path_of(name), planned.parsed.texts.at(name));
    }
  }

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
  fs::path path_of(const std::string& name) const {
    return (planned_.parsed.input.root / name).lexically_normal();
  }

  std::string text_with(const std::string& file, const Batch& batch) const {
    return apply_edits(
        mapped(batch, [&](std::size_t index) { return mutant_at(index).edits.at(0); }), file,
        planned_.parsed.texts.at(file));
  }

  /// Nothing if it compiles.
  std::optional<std::string> errors_with(const std::string& file, const Batch& batch) {
    write_file(worker_.actual_path(path_of(file)), text_with(file, batch));
    Environment environment = neutral_environment();
    environment["LANGUAGE"] = "en";
    std::optional<std::string> errors;
    for (const Unit* unit : strict_readers(planned_, file)) {
      const ProcessResult result =
          worker_.run({.command = {checking_command(*unit), unit->directory, environment}});
      if (!result.succeeded()) {
        errors = replace_all(result.output, planned_.parsed.input.root.native() + "/", "");
        break;
      }
    }
    write_file(worker_.actual_path(path_of(file)), planned_.parsed.texts.at(file));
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
  Worker& worker_;
  std::map<std::string, bool> is_sound_;
};

} // namespace

bool may_be_rejected(const Planned& planned, std::size_t mutant) {
  // A known defect counts even if today's compiler would warn of it.
  const Mutant& edit = planned.plan().mutants[mutant].mutant;
  return !edit.is_from_catalog() && !strict_readers(planned, edit.file).empty();
}

std::map<std::size_t, std::string> rejected_for_warnings(const Planned& planned,
                                                         const std::vector<std::size_t>& mutants,
                                                         RunLog& log) {
  const Phase phase(log, "mutants");
  Progress progress(log.console,
                    fmt::format("Compiling {} with the project's warnings as errors",
                                count_of(mutants.size(), "undetected mutant")),
                    mutants.size());
  const std::vector<Batch> batches = batches_of(planned.plan(), mutants);
  const Workers workers =
      make_workers(planned.workspace->project(), {planned.workspace->copy_site()}, batches.size());
  std::vector<WarningCheck> checks =
      mapped(workers, [&](const auto& worker) { return WarningCheck(planned, *worker); });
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
