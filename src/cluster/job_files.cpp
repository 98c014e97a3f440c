#include "cluster/job_files.h"

#include "suites/suites.h"
#include "support/base64.h"
#include "support/json.h"
#include "support/secrets.h"

#include <algorithm>
#include <fstream>

namespace assay {

ASSAY_SERIALIZABLE(PassRules, will_fail, pass_patterns, fail_patterns, skip_patterns, skip_status,
                   may_crash, fatal_status, is_final)
ASSAY_SERIALIZABLE(TestCommand, name, argv, directory, environment, rules, timeout, disabled,
                   reads_results, results_file, failure_sign, input, oracle_data, before, after)
ASSAY_SERIALIZABLE(Program, command, usual_cases, usual_talk, usual_forms, before, after, can_serve,
                   can_run_plain, failure_sign, is_runner, compiles, sees_user_text)
ASSAY_SERIALIZABLE(Test, name, case_name)
ASSAY_SERIALIZABLE(TestBatch, program, tests, steps, needs, reads, leftovers, passes, is_partial,
                   is_linked, shared_folders, parts)
ASSAY_SERIALIZABLE(UserText, name, path, text)
ASSAY_SERIALIZABLE(TestSet, programs, tests, groups, declared, whole, user_texts, omitted,
                   is_a_choice)
ASSAY_SERIALIZABLE(PointExposure, reached, infected)
ASSAY_SERIALIZABLE(Probe, batches, group_of, is_split, points, before_main)
ASSAY_SERIALIZABLE(LimitConfig, memory_mb, output_mb, disk_mb, processes)
ASSAY_SERIALIZABLE(Job, helper, site, set, probe, limits, effort, matrix)

namespace {

/// A pointer travels as its position in the list of all; null as the list's size.
template <typename Entry>
std::size_t position_in(std::span<const Entry* const> all, const Entry* one) {
  return static_cast<std::size_t>(std::ranges::find(all, one) - all.begin());
}

template <typename Entry>
const Entry* entry_at(std::span<const Entry* const> all, std::size_t position) {
  return position < all.size() ? all[position] : nullptr;
}

void edit_texts(Json& value, const std::function<std::string(const std::string&)>& edit) {
  if (value.is_string()) {
    value = edit(value.get<std::string>());
  } else if (value.is_structured()) {
    std::ranges::for_each(value, [&](Json& part) { edit_texts(part, edit); });
  }
}

Json read_packed(const fs::path& file) {
  Json value = unpack(try_read_file(file).value_or(""));
  if (value.is_discarded()) {
    throw bad_input("there is no job in {}. 'assay run --executor slurm' starts this command, "
                    "and needs a file system that its nodes share.",
                    file.string());
  }
  return value;
}

} // namespace

void write_job(const fs::path& run_folder, const fs::path& helper, const WorkerSite& site,
               const SwitchSetting& setting) {
  Json job =
      Job{helper, site, setting.set, setting.probe, setting.limits, setting.effort, setting.matrix};
  for (const Program& program : setting.set.programs) {
    job["frameworks"].push_back(position_in(all_frameworks(), program.framework));
    job["oracles"].push_back(position_in(all_oracles(), program.command.oracle));
    job["readers"].push_back(position_in(result_readers(), program.reader));
  }
  std::vector<std::string> variables;
  edit_texts(job["set"], [&](const std::string& text) {
    return Secrets::of_this_process().hide(text, variables);
  });
  job["variables"] = variables;
  write_file(run_folder / "job", pack(job));
}

Job read_job(const fs::path& run_folder) {
  Json stored = read_packed(run_folder / "job");
  const auto variables = stored.at("variables").get<std::vector<std::string>>();
  edit_texts(stored["set"], [&](const std::string& text) {
    return Secrets::of_this_process().reveal(text, variables);
  });
  auto job = stored.get<Job>();
  for (std::size_t index = 0; index < job.set.programs.size(); ++index) {
    Program& program = job.set.programs[index];
    program.framework =
        entry_at(all_frameworks(), stored.at("frameworks").at(index).get<std::size_t>());
    program.command.oracle =
        entry_at(all_oracles(), stored.at("oracles").at(index).get<std::size_t>());
    program.reader = entry_at(result_readers(), stored.at("readers").at(index).get<std::size_t>());
  }
  return job;
}

void remove_job(const fs::path& run_folder) {
  std::error_code ignored;
  fs::remove(run_folder / "job", ignored);
}

void ShardFiles::write_tasks(const std::vector<SwitchRun>& runs) const {
  write_file(stem_ + ".tasks", pack(runs));
  write_file(decisions(), ""); // NFS would go on saying that a file does not exist.
}

std::vector<SwitchRun> ShardFiles::read_tasks() const {
  return read_packed(stem_ + ".tasks").get<std::vector<SwitchRun>>();
}

void ShardFiles::append(std::size_t mutant, const Decision& decision) const {
  // Closed each time, since only then need NFS show it to others.
  std::ofstream file(decisions(), std::ios::app);
  file << to_base64(pack(Json::array({mutant, decision}))) << '\n';
  file.close();
  if (!file) {
    throw system_failure("write " + decisions().string());
  }
}

void ShardFiles::take_new(const DecisionSink& sink) {
  std::ifstream file(decisions());
  file.seekg(taken_);
  for (std::string line; std::getline(file, line) && !file.eof();) {
    const Json entry = unpack(from_base64(line).value_or(""));
    if (entry.is_discarded()) { // A part of it has not arrived yet.
      return;
    }
    taken_ += std::ssize(line) + 1;
    sink(entry.at(0).get<std::size_t>(), entry.at(1).get<Decision>());
  }
}

} // namespace assay
