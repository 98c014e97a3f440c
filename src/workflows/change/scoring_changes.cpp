#include "workflows/change/scoring_changes.h"

#include "defects/catalog.h"
#include "equivalence/judgments.h"
#include "helper/compiler_line.h"
#include "project/file_roles.h"
#include "project/git.h"
#include "project/project.h"
#include "rewrite/planner.h"
#include "rewrite/tokens.h"
#include "support/error.h"
#include "support/json.h"
#include "support/regex.h"
#include "support/text.h"
#include "workflows/change/base_outline.h"

#include <unistd.h>

#include <algorithm>

namespace assay {
namespace {

/// The settings that decide which mutants and tests count. Suites and limits are not among them.
std::map<std::string, Json> scoring_settings(const Config& config) {
  return {
      {"sources", config.sources},
      {"exclude", config.exclude},
      {"allow_skipped", config.allow_skipped},
      {"quarantine", config.quarantine},
      {"[build]",
       {config.build.system, config.build.folder, config.build.cmake_args, config.build.meson_args,
        config.build.preset, config.build.targets, config.build.configure}},
      {"[mutate] or [filter]", {config.mutation, config.skip_patterns, config.prove}}};
}

Config config_in(const std::string& text) {
  return parse_config(text, operator_names());
}

std::string without_comments(const std::string& file, const std::string& text) {
  if (!is_source_file(file) && !is_header_file(file)) {
    return text;
  }
  std::string code;
  for (const CodeToken& token : tokens_of(text)) {
    code.append(token.text).push_back(' ');
  }
  return code;
}

class ChangeFinder {
public:
  ChangeFinder(const std::string& revision, const RunResult& result, const fs::path& project)
      : result_(result), project_(project), git_(project), base_(git_.merge_base(revision)),
        found_{revision} {}

  ScoringChanges look(bool is_thorough, unsigned jobs, Console& console) {
    earlier_config_ = read_earlier<Config>(config_file_name, config_in);
    // Its own folder, since a report takes no lock.
    const fs::path scratch = Project{project_}.state_folder() / fmt::format("git-{}", getpid());
    const Patch patch = git_.changes_since(found_.reference, scratch);
    for (const FilePatch& file : patch.files) {
      if (is_thorough) {
        look_at_test(file);
      }
      if (is_source_file(file.path) || is_header_file(file.path) ||
          result_.files.contains(file.path)) {
        look_at_code(file);
      }
    }
    look_at_configuration();
    look_at_catalog(is_thorough);
    look_at_judgments();
    if (is_thorough && result_.outline && !patch.files.empty()) {
      look_at_outlines(*result_.outline, patch, jobs, console);
    }
    return std::move(found_);
  }

private:
  std::string earlier(const std::string& file) const {
    return git_.text_at(base_, file).value_or("");
  }
  std::string now(const std::string& file) const {
    return try_read_file(project_ / file).value_or("");
  }

  void look_at_code(const FilePatch& file) {
    const std::string before = earlier(file.old_path);
    const std::string after = now(file.path);
    const bool was_tested =
        !before.empty() && role_of(file.old_path, before, earlier_config_) == FileRole::mutated;
    const auto reason = result_.left_out_files.find(file.path);
    const bool is_left_out = reason != result_.left_out_files.end();
    if (!result_.files.contains(file.path) && !was_tested) {
      return;
    }
    if (is_left_out && role_of(file.path, after, {}) != FileRole::mutated) {
      found_.changes.push_back(
          {"code", file.path, "it no longer counts: it is taken for " + reason->second});
    } else if (result_.scope.empty() && code_hash_of(before) != code_hash_of(after)) {
      found_.changes.push_back(
          {"code", file.path,
           file.is_deleted ? "code under test was deleted" : "code under test has changed"});
    }
    for (const PatchHunk& hunk : file.hunks) {
      std::uint32_t number = hunk.new_start;
      for (const PatchLine& line : hunk.lines) {
        const std::size_t at = std::min(line.text.find("assay:"), line.text.find("mull-"));
        if (line.sign == '+' && at != std::string::npos &&
            (contains(line.text.substr(at), "ignore") || contains(line.text, "mull-off"))) {
          found_.changes.push_back({"suppression", fmt::format("{}:{}", file.path, number),
                                    std::string(trim(line.text.substr(at)))});
        }
        number += line.sign != '-' ? 1 : 0;
      }
    }
  }

  /// A test can tell a mutant's run from any other by these, and fail without checking anything.
  void look_at_test(const FilePatch& file) {
    const std::string after = now(file.path);
    const auto reason = result_.left_out_files.find(file.path);
    if (role_of(file.path, after, {}) != FileRole::test &&
        (reason == result_.left_out_files.end() || reason->second != name_of(FileRole::test))) {
      return;
    }
    static const std::vector<std::pair<const char*, Regex>> tricks{
        {"may detect assay or its environment",
         search_for(R"(\b_*ASSAY\w*|\b__assay\w*|\.assay\b|\b(?:secure_)?getenv\b|\benviron\b|)"
                    R"(\bLD_PRELOAD\b|\bgetppid\b|\bptrace\b)")},
        {"may read its own program",
         search_for(R"(/proc/\w*|\bargv *\[ *0 *\]|\bdl(?:addr|_iterate_phdr)\b|\bbacktrace\b|)"
                    R"(\b_*etext\b|\b__executable_start\b|\b(?:md5|sha\d+|ck)sum\b)")},
        {"may time itself",
         search_for(R"(\b(?:clock|clock_gettime|gettimeofday|getrusage|_*rdtscp?)(?= *\())"
                    R"(|\b\w+_clock *:: *now\b)")}};
    const std::string before = without_comments(file.path, earlier(file.old_path));
    const std::string code = without_comments(file.path, after);
    for (const auto& [what, trick] : tricks) {
      const std::vector<std::string> known = trick.find_all(before);
      const std::vector<std::string> words = trick.find_all(code);
      if (const auto added = std::ranges::find_if(words,
                                                  [&](const std::string& word) {
                                                    return std::ranges::count(words, word) >
                                                           std::ranges::count(known, word);
                                                  });
          added != words.end()) {
        found_.changes.push_back({"test", file.path, fmt::format("it {}: {}", what, *added)});
      }
    }
  }

  void look_at_outlines(const ProjectOutline& outline, const Patch& patch, unsigned jobs,
                        Console& console) {
    ProjectOutline before;
    try {
      before = outline_at(base_, patch, git_, project_, jobs, console);
    } catch (const Error& error) {
      if (error.code() != ExitCode::refused && error.code() != ExitCode::bad_input) {
        throw;
      }
      found_.changes.push_back(
          {"build", found_.reference,
           "it cannot be parsed, to compare with: " + in_brief(error.what(), 200)});
      return;
    }
    // What has been flagged already would only be flagged again for the mutants that it takes away.
    const bool has_new_settings =
        std::ranges::count(found_.changes, "configuration", &ScoringChange::kind) > 0;
    for (ScoringChange& change : changes_to_build(before, outline)) {
      const auto is_of_its_file = [&](const ScoringChange& other) {
        return other.place == change.place || other.place.starts_with(change.place + ":");
      };
      const bool is_under_review =
          !result_.scope.empty() &&
          std::ranges::count(patch.files, change.place, &FilePatch::old_path) > 0;
      if (!has_new_settings && !is_under_review &&
          std::ranges::none_of(found_.changes, is_of_its_file)) {
        found_.changes.push_back(std::move(change));
      }
    }
    std::ranges::move(losses_of_tests(before, outline), std::back_inserter(found_.changes));
  }

  /// An earlier version that today's assay cannot read counts as an empty one.
  template <typename Parsed, typename Parse>
  Parsed read_earlier(const char* file, const Parse& parse) const {
    try {
      return parse(earlier(file));
    } catch (const Error& error) {
      if (error.code() != ExitCode::bad_input) {
        throw;
      }
      return parse("");
    }
  }

  void look_at_configuration() {
    const auto before = scoring_settings(earlier_config_);
    for (const auto& [key, value] : scoring_settings(config_in(now(config_file_name)))) {
      if (value != before.at(key)) {
        found_.changes.push_back({"configuration", config_file_name, key + " has changed"});
      }
    }
  }

  void look_at_catalog(bool flags_additions) {
    const Catalog catalog = parse_catalog(now(catalog_file_name));
    const auto before = read_earlier<Catalog>(catalog_file_name, parse_catalog);
    const std::vector<Defect>& current = catalog.defects;
    const auto spelled = [](const Defect& defect) {
      std::string text = defect.evidence;
      for (const DefectEdit& edit : defect.edits) {
        text += edit.file + code_hash_of(edit.original) + code_hash_of(edit.replacement);
      }
      return text;
    };
    // Easy mutants raise a score too.
    const auto added = std::ranges::count_if(
        current, [&](const Defect& one) { return before.find(one.id) == nullptr; });
    if (flags_additions && (added > 0 || catalog.patterns.size() != before.patterns.size())) {
      found_.changes.push_back(
          {"catalog", catalog_file_name, "it has new entries, or other patterns"});
    }
    for (const Defect& old : before.defects) {
      const auto same = std::ranges::find(current, old.id, &Defect::id);
      if (same == current.end() || spelled(*same) != spelled(old)) {
        found_.changes.push_back(
            {"catalog", catalog_file_name,
             fmt::format("'{}' was {}", old.id, same == current.end() ? "removed" : "changed")});
      }
    }
  }

  void look_at_judgments() {
    const Judgments before = read_earlier<Judgments>(judgments_file_name, parse_judgments);
    for (const MutantResult& one : result_.mutants) {
      const auto old = before.find(one.mutant.id);
      if (one.is_judged_equivalent() && (old == before.end() || !old->second.equivalent ||
                                         old->second.code_hash != one.judgment->code_hash)) {
        found_.changes.push_back(
            {"judgment", fmt::format("{}:{}", one.mutant.file, one.mutant.line),
             fmt::format("{} was judged equivalent: {}", one.mutant.id, one.judgment->reason)});
      }
    }
  }

  const RunResult& result_;
  const fs::path& project_;
  Git git_;
  std::string base_;
  ScoringChanges found_;
  Config earlier_config_;
};

} // namespace

ScoringChanges scoring_changes_since(const std::string& revision, const RunResult& result,
                                     const fs::path& project, bool is_thorough, unsigned jobs,
                                     Console& console) {
  return ChangeFinder(revision, result, project).look(is_thorough, jobs, console);
}

} // namespace assay
