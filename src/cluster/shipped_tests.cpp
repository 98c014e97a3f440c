#include "cluster/shipped_tests.h"

#include "cluster/slowness.h"
#include "suites/suites.h"
#include "support/secrets.h"

#include <algorithm>

namespace assay {

ASSAY_SERIALIZABLE(PassRules, will_fail, pass_patterns, fail_patterns, skip_patterns, skip_status,
                   may_crash, fatal_status, is_final)
ASSAY_SERIALIZABLE(TestCommand, name, argv, directory, environment, rules, timeout, disabled,
                   reads_results, results_file, failure_sign, input, oracle_data, before, after)
ASSAY_SERIALIZABLE(Program, command, usual_cases, usual_talk, usual_forms, before, after, can_serve,
                   can_run_plain, failure_sign, is_runner, compiles, sees_user_text)
ASSAY_SERIALIZABLE(Test, name, case_name)
ASSAY_SERIALIZABLE(TestBatch, program, tests, steps, needs, reads, leftovers, passes, is_partial,
                   is_linked, shared_folders, given_folders, parts)
ASSAY_SERIALIZABLE(UserText, name, path, text)
ASSAY_SERIALIZABLE(TestSet, programs, tests, groups, declared, whole, user_texts,
                   compiler_variables, own_paths, omitted, is_a_choice)
ASSAY_SERIALIZABLE(PointExposure, reached, infected)
ASSAY_SERIALIZABLE(Probe, batches, group_of, is_split, points, before_main)
ASSAY_SERIALIZABLE(ShippedTests, site, set, probe, limits)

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

} // namespace

Json ship_tests(const LockedProject& project, const WorkerSite& site, const TestSet& set,
                const Probe& probe) {
  Json shipped{{"site", site}, {"set", set}, {"probe", probe}, {"limits", project.config.limits}};
  shipped["timings"] =
      time_some_tests(*make_workers(project, site, 1).at(0), set, probe, project.config.limits);
  for (const Program& program : set.programs) {
    shipped["frameworks"].push_back(position_in(all_frameworks(), program.framework));
    shipped["oracles"].push_back(position_in(all_oracles(), program.command.oracle));
    shipped["readers"].push_back(position_in(result_readers(), program.reader));
  }
  std::vector<std::string> variables;
  edit_texts(shipped["set"], [&](const std::string& text) {
    return Secrets::of_this_process().hide(text, variables);
  });
  shipped["variables"] = variables;
  return shipped;
}

ShippedTests receive_tests(Json shipped, const Sandbox& sandbox, const fs::path& folder) {
  const auto variables = shipped.at("variables").get<std::vector<std::string>>();
  edit_texts(shipped["set"], [&](const std::string& text) {
    return Secrets::of_this_process().reveal(text, variables);
  });
  auto tests = shipped.get<ShippedTests>();
  for (std::size_t index = 0; index < tests.set.programs.size(); ++index) {
    const auto position = [&](const char* list) {
      return shipped.at(list).at(index).get<std::size_t>();
    };
    Program& program = tests.set.programs[index];
    program.framework = entry_at(all_frameworks(), position("frameworks"));
    program.command.oracle = entry_at(all_oracles(), position("oracles"));
    program.reader = entry_at(result_readers(), position("readers"));
  }
  Worker worker(tests.site, sandbox, folder);
  tests.site.slowness = slowness_beside(shipped.at("timings").get<Timings>(), worker, tests.set,
                                        tests.probe, tests.limits);
  return tests;
}

} // namespace assay
