#include "runner/comparison.h"

#include "helper/compiler_line.h"
#include "project/file_roles.h"
#include "runner/catalog_work.h"
#include "runner/declared_tests.h"
#include "runner/proofs.h"
#include "runner/results.h"
#include "support/text.h"

#include <algorithm>

namespace assay {
namespace {

struct Contender {
  SuiteResult column;
  Verdicts verdicts;
};

std::size_t count_covered(const RunResult& result, std::vector<CoverageItem> FileResult::* items) {
  std::size_t count = 0;
  for (const auto& [name, file] : result.files) {
    count += static_cast<std::size_t>(std::ranges::count_if(file.*items, &CoverageItem::covered));
  }
  return count;
}

void describe(Contender& contender, const Campaign& campaign) {
  RunResult probed = result_of_probe(campaign);
  SuiteResult& column = contender.column;
  column.tests_expected = probed.tests_expected;
  column.tests_ran = probed.tests_ran;
  column.lines_covered = count_covered(probed, &FileResult::lines);
  column.branches_covered = count_covered(probed, &FileResult::branches);
  column.tests = std::move(probed.tests);
  column.omitted_tests = std::move(probed.omitted_tests);
  column.inspected = std::move(probed.inspected);
  for (const Piece& group : campaign.tests().groups) {
    column.seconds += group.needs.seconds;
  }
  column.statuses.assign(campaign.survey().plan.mutants.size(), Status::ignored);
  for (const auto& [index, verdict] : contender.verdicts) {
    column.statuses[index] = verdict.status;
  }
}

Contender score(Campaign& campaign, const std::string& name, TestChoice choice) {
  Contender contender{{.name = name}};
  campaign.session().console.note(fmt::format("Scoring '{}'", printable(name)));
  try {
    campaign.choose_tests(std::move(choice));
    campaign.probe();
    contender.verdicts = campaign.decide(Engine::fast, campaign.counted_mutants());
  } catch (const Error& error) {
    if (error.code() != ExitCode::refused) {
      throw;
    }
    contender.column.refusal = error.what();
    return contender;
  }
  reject_invalid_entries(campaign, contender.verdicts);
  describe(contender, campaign);
  return contender;
}

/// What the tests of both say together. A verdict that is missing must not be hidden.
const Verdict& combined(const Verdict& one, const Verdict& other) {
  const auto rank = [](const Verdict& verdict) {
    return std::tuple(verdict.status == Status::error, is_detected(verdict.status),
                      verdict.status == Status::survived, verdict.method != Method::probe);
  };
  return rank(other) > rank(one) ? other : one;
}

/// The campaign must hold the probe of the tests that gave these verdicts.
RunResult result_of(Campaign& campaign, const Verdicts& verdicts, bool proves) {
  const auto proved =
      proves ? find_equivalent(campaign, undetected_among(verdicts)) : std::set<std::size_t>();
  return result_of_run(campaign, Engine::fast, campaign.all_mutants(), verdicts, proved);
}

/// Undoes the change to the test code. A new file stays in the build, and its tests are left out.
TestChoice earlier_tests(const Campaign& campaign, const Git& git, const std::string& revision) {
  Session& session = campaign.session();
  const Survey& survey = campaign.survey();
  const TestSet& set = campaign.tests();
  const std::string base = git.merge_base(revision);
  TestChoice choice{.suites = campaign.options().tests.suites, .is_of_the_past = true};
  std::set<std::string> new_files;
  for (const FilePatch& file :
       git.changes_since(revision, session.project.state_folder() / "git").files) {
    if (file.is_deleted && is_source_file(file.path) &&
        role_of(file.path, git.text_at(base, file.path).value_or(""), session.config()) ==
            FileRole::test) {
      session.warn(fmt::format("{} was deleted and cannot be put back into the build, so "
                               "'before' lacks its tests.",
                               file.path));
    }
    if (!survey.input.test_files.contains(file.path)) {
      continue;
    }
    if (auto text = git.text_at(base, file.old_path)) {
      choice.stand_ins[file.path] = std::move(*text);
    } else {
      new_files.insert(file.path);
    }
  }
  std::set<TestIndex> added;
  for (const InspectedTest& test : declarations_of(set, survey.plan.tests, survey)) {
    if (new_files.contains(test.file)) {
      std::ranges::copy_if(test.runs_as, std::inserter(added, added.end()),
                           [&](TestIndex one) { return !set.tests[one].case_name.empty(); });
    }
  }
  for (const Piece& group : set.groups) {
    const TestCommand& command = set.programs[group.program].command;
    const bool is_new_program = std::ranges::any_of(new_files, [&](const std::string& file) {
      return defines_main(session.inventory.at(file).content) &&
             is_built_into(file, command, survey);
    });
    for (const TestIndex test : group.tests) {
      if (is_new_program || added.contains(test)) {
        choice.left_out.insert(identity_of(command, set.tests[test].case_name));
      }
    }
  }
  return choice;
}

} // namespace

RunResult compare_suites(Campaign& campaign, const std::vector<std::string>& suites, bool proves) {
  campaign.counted_mutants();
  campaign.build(); // Its failure is no one suite's.
  std::vector<SuiteResult> columns;
  std::vector<std::string> scored;
  std::string refusals;
  Verdicts together;
  for (const std::string& name : suites) {
    Contender contender = score(campaign, name, {.suites = {name}});
    for (const auto& [index, verdict] : contender.verdicts) {
      Verdict& known = together.try_emplace(index, verdict).first->second;
      known = combined(known, verdict);
    }
    if (contender.column.refusal.empty()) {
      scored.push_back(name);
    } else {
      refusals += fmt::format("\nSuite '{}': {}", name, contender.column.refusal);
    }
    columns.push_back(std::move(contender.column));
  }
  if (scored.empty()) {
    throw refusal("no suite could be scored.{}", refusals);
  }
  if (campaign.options().tests.suites != scored) {
    campaign.choose_tests({.suites = scored});
    campaign.probe();
  }
  RunResult result = result_of(campaign, together, proves);
  result.comparison = std::move(columns);
  return result;
}

RunResult compare_with_earlier_tests(Campaign& campaign, const Git& git,
                                     const std::string& revision, bool proves) {
  Contender after = score(campaign, "after", campaign.options().tests);
  if (!after.column.refusal.empty()) {
    throw refusal("{}", after.column.refusal);
  }
  TestChoice earlier = earlier_tests(campaign, git, revision); // The result takes its warnings.
  RunResult result = result_of(campaign, after.verdicts, proves);
  Contender before = score(campaign, "before", std::move(earlier));
  result.comparison = {std::move(before.column), std::move(after.column)};
  result.reference = revision;
  result.times = campaign.session().times;
  return result;
}

} // namespace assay
