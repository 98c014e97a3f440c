#include "equivalence/judgments.h"

#include "support/text.h"
#include "support/toml_table.h"
#include "support/user_files.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

namespace assay {
namespace {

constexpr std::uint64_t judgments_version = 1;

/// git merges two added lines cleanly only if another line lies between them. Ids are hashes, so
/// with these dividers two branches seldom add at the same place, even while the file is short.
std::string new_file() {
  std::string text = fmt::format("# Judgments of surviving mutants, one on each line, by id. "
                                 "'assay judge' writes them.\nversion = {}\n\n[judgments]\n",
                                 judgments_version);
  for (int digit = 0; digit < 16; ++digit) {
    text += fmt::format("# {:x}\n", digit);
  }
  return text;
}

std::string line_for(const std::string& id, const Judgment& judgment) {
  std::vector<std::string> fields;
  for (const auto& [key, value] :
       {std::pair("verdict", judgment.verdict()), std::pair("reason", judgment.reason),
        std::pair("author", judgment.author), std::pair("date", judgment.date),
        std::pair("mutant", judgment.mutant), std::pair("code", judgment.code_hash)}) {
    if (!value.empty()) {
      fields.push_back(fmt::format("{} = {}", key, toml_string(value)));
    }
  }
  return fmt::format("{} = {{ {} }}", toml_string(id), join(fields, ", "));
}

/// The id of a judgment's line, or the digit of a divider. Empty for any other line.
std::string sort_key(std::string_view line) {
  line = trim(line);
  if (line.size() == 3 && line.starts_with("# ")) {
    return std::string(line.substr(2));
  }
  const std::string_view key = trim(line.substr(0, line.find('=')));
  if (!contains(line, "{") || line.starts_with('#') || key.empty()) {
    return "";
  }
  const bool is_quoted = key.size() > 1 && (key.front() == '"' || key.front() == '\'');
  return std::string(is_quoted ? key.substr(1, key.size() - 2) : key);
}

Judgment read_judgment(TomlTable& keys) {
  Judgment judgment{keys.require_choice("verdict", {"equivalent", "killable"}) == "equivalent",
                    keys.require("reason", "why that is so")};
  keys.read("author", judgment.author);
  keys.read("date", judgment.date);
  keys.read("mutant", judgment.mutant);
  keys.read("code", judgment.code_hash);
  keys.reject_other_keys();
  return judgment;
}

bool reads_as(const std::string& text, const Judgments& expected) {
  try {
    return parse_judgments(text) == expected;
  } catch (const Error&) {
    return false;
  }
}

Standing standing_of(const Judgment& judgment, const MutantResult& one) {
  if (judgment.equivalent && (is_detected(one.verdict.status) || one.has_witness())) {
    return Standing::overruled;
  }
  const bool has_changed =
      !judgment.code_hash.empty() && judgment.code_hash != one.mutant.code_hash;
  return has_changed ? Standing::needs_review : Standing::holds;
}

} // namespace

std::string overruling(const MutantResult& one) {
  const bool is_killed = is_detected(one.verdict.status);
  const std::string test = one.verdict.killed_by.empty() ? "a test" : one.verdict.killed_by[0];
  return fmt::format(
      "a judgment is overruled: {} ({}:{}) was judged equivalent (\"{}\"), but {} kills it. "
      "It counts as {}. Take the judgment back with 'assay judge {} --withdraw'.",
      one.mutant.id, one.mutant.file, one.mutant.line, one.judgment->reason,
      is_killed ? test : "its witness", is_killed ? "detected" : "undetected",
      shell_quote(one.mutant.id));
}

Judgments parse_judgments(std::string_view bytes) {
  TomlTable top = TomlTable::parse(judgments_file_name, bytes);
  top.check_version(judgments_version);
  Judgments judgments;
  if (std::optional<TomlTable> all = top.table("judgments")) {
    for (const std::string& id : all->keys()) {
      TomlTable keys = *all->table(id);
      judgments[id] = read_judgment(keys);
    }
  }
  top.reject_other_keys();
  return judgments;
}

Judgments read_judgments(const fs::path& project) {
  return parse_judgments(read_user_file(project / judgments_file_name).value_or(""));
}

std::string with_judgment(const std::string& text, const std::string& id,
                          const std::optional<Judgment>& judgment) {
  Judgments expected = parse_judgments(text);
  expected.erase(id);
  const std::string start = trim(text).empty() ? new_file() : text;
  const std::vector<std::string_view> views = split_lines(start);
  std::vector<std::string> lines(views.begin(), views.end());
  std::erase_if(
      lines, [&](const std::string& line) { return contains(line, "{") && sort_key(line) == id; });
  if (judgment) {
    expected[id] = *judgment;
    if (!contains(start, "[judgments]")) {
      lines.emplace_back("[judgments]");
    }
    auto next =
        std::ranges::find_if(lines, [&](const std::string& line) { return sort_key(line) > id; });
    const bool is_judgment = next != lines.end() && contains(*next, "{");
    while (is_judgment && next != lines.begin() && next[-1].starts_with('#') &&
           sort_key(next[-1]).empty()) {
      --next; // A comment stays with the judgment below it.
    }
    lines.insert(next, line_for(id, *judgment));
  }
  std::string edited = join(lines, "\n") + "\n";
  if (!reads_as(edited, expected)) {
    throw bad_input("{} cannot be changed safely, and is as it was.\nWrite each judgment on one "
                    "line, under [judgments].",
                    judgments_file_name);
  }
  return edited;
}

void save_judgment(const fs::path& project, const std::string& id,
                   const std::optional<Judgment>& judgment) {
  const fs::path file = project / judgments_file_name;
  save_edited(file, with_judgment(text_for_editing(file), id, judgment));
}

Judgment judgment_of(const Mutant& mutant, bool equivalent, std::string_view reason,
                     std::string_view author) {
  constexpr std::size_t longest_code = 60;
  const Edit& edit = mutant.edits.at(0);
  const std::string words = fmt::format(
      "{}{}: `{}` to `{}`", mutant.file, mutant.function.empty() ? "" : ", " + mutant.function,
      in_brief(edit.original, longest_code), in_brief(edit.replacement, longest_code));
  return {equivalent,         valid_utf8(reason),
          valid_utf8(author), fmt::format("{:%Y-%m-%d}", fmt::localtime(std::time(nullptr))),
          valid_utf8(words),  mutant.code_hash};
}

void apply_judgments(RunResult& result, const Judgments& judgments) {
  Judgments orphans = judgments;
  std::vector<std::string> to_review;
  for (MutantResult& one : result.mutants) {
    const auto found = judgments.find(one.mutant.id);
    if (found == judgments.end()) {
      continue;
    }
    orphans.erase(one.mutant.id);
    one.judgment = found->second;
    one.standing = standing_of(found->second, one);
    if (one.standing == Standing::overruled) {
      result.warnings.push_back(overruling(one));
    } else if (one.standing == Standing::needs_review && is_undetected(one.status())) {
      to_review.push_back(one.mutant.id);
    }
  }
  if (!to_review.empty()) {
    result.warnings.push_back(fmt::format(
        "the function has changed since these were judged, so they need another look and count as "
        "undetected until then: {}. Review them with 'assay triage'.",
        some_of(to_review, 10)));
  }
  // A run of the whole project has no undone hunk.
  std::erase_if(orphans, [](const auto& one) { return one.first.starts_with(undo_id_prefix); });
  if (!orphans.empty() && result.chosen_from == 0 && result.scope.empty()) {
    std::vector<std::string> names;
    for (const auto& [id, judgment] : orphans) {
      names.push_back(judgment.mutant.empty() ? id : fmt::format("{} ({})", id, judgment.mutant));
    }
    result.warnings.push_back(fmt::format(
        "the code has changed, and these judgments no longer have a mutant: {}. Take another look, "
        "and remove them with 'assay judge ID --withdraw'.",
        some_of(names, 5)));
  }
}

} // namespace assay
