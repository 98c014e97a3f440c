#include "workflows/change/base_tests.h"

#include "execution/declared_tests.h"
#include "helper/compiler_line.h"

#include <algorithm>

namespace assay {
namespace {

/// By `identity_of`.
std::set<std::string> tests_from(const std::set<std::string>& new_files, const Probed& now) {
  const ParseResult& parsed = now.built.parsed;
  const TestSet& set = now.tests;
  std::set<std::string> identities;
  std::set<TestIndex> added;
  for (const InspectedTest& test : declarations_of(set, parsed.plan.tests, parsed)) {
    if (new_files.contains(test.file)) {
      std::ranges::copy_if(test.runs_as, std::inserter(added, added.end()),
                           [&](TestIndex one) { return !set.tests[one].case_name.empty(); });
    }
  }
  for (const TestBatch& group : set.groups) {
    const TestCommand& command = set.programs[group.program].command;
    const bool is_new_program = std::ranges::any_of(new_files, [&](const std::string& file) {
      return defines_main(now.built.workspace->project().inventory.at(file).content) &&
             is_built_into(file, command, parsed);
    });
    for (const TestIndex test : group.tests) {
      if (is_new_program || added.contains(test)) {
        identities.insert(identity_of(command, set.tests[test].case_name));
      }
    }
  }
  return identities;
}

} // namespace

BaseTests base_tests_of(const Probed& now, const Git& git, const std::string& revision,
                        RunLog& log) {
  const LockedProject& project = now.built.workspace->project();
  const std::string base = git.merge_base(revision);
  BaseTests tests{.choice = now.choice};
  std::set<std::string> new_files;
  for (const FilePatch& file : git.changes_since(revision, project.state_folder() / "git").files) {
    if (file.is_deleted && is_source_file(file.path) &&
        role_of(file.path, git.text_at(base, file.path).value_or(""), project.config) ==
            FileRole::test) {
      log.warn(fmt::format(
          "{} was deleted and cannot be put back into the build, so 'before' lacks its tests.",
          file.path));
    }
    if (!now.built.parsed.input.test_files.contains(file.path)) {
      continue;
    }
    if (auto text = git.text_at(base, file.old_path)) {
      tests.texts[file.path] = std::move(*text);
    } else {
      new_files.insert(file.path);
    }
  }
  tests.choice.is_of_base_revision = true;
  tests.choice.left_out = tests_from(new_files, now);
  return tests;
}

} // namespace assay
