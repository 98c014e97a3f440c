#include "cli/catalog.h"
#include "defects/entry_edits.h"
#include "project/git.h"
#include "reports/mutation/json.h"
#include "support/text.h"
#include "support/user_files.h"
#include "workflows/fix_reduction.h"
#include "workflows/results.h"

#include <algorithm>

namespace assay {

namespace {

class CatalogAddCommand : public CliCommand {
public:
  CatalogAddCommand()
      : CliCommand(
            "catalog add",
            "Add a known defect: from the commit or the patch that fixed it, from a mutant, or by "
            "hand",
            "assay catalog add --from-commit 3f2a1c9") {}

  std::vector<Option> options() override {
    return {
        {"--from-commit", "REV",
         "Undo what this fix, or the range A..B, did to the code under test", &commit_},
        {"--from-patch", "FILE", "Likewise, for a patch that has been applied", &patch_},
        {"--forward", "", "The patch is not a fix: applying it makes the defect", &forward_},
        {"--only", "GLOB", "Undo the fix only in these files", &only_},
        {"--from-mutant", "ID", "Keep this mutant", &mutant_},
        {"--file", "FILE", "By hand: the file to edit", &edit_.file},
        {"--function", "NAME", "By hand: the function to look in", &edit_.function},
        {"--original", "CODE", "By hand: the code as it is", &edit_.original},
        {"--replacement", "CODE", "By hand: the code with the defect", &replacement_},
        {"--id", "NAME", "The entry's id (default: made from its description)", &given_.id},
        {"--simulates", "TEXT", "What goes wrong", &given_.simulates},
        {"--evidence",
         "LEVEL",
         "empirical (the default with a source) or speculative",
         &given_.evidence,
         {"empirical", "speculative"}},
        {"--source", "TEXT", "Where it happened: a commit, an issue, or file:line", &given_.source},
        {"--group", "NAME", "The group to score it in", &given_.group},
        {"--dry-run", "", "Check the entry and print it, but do not add it", &dry_run_},
        jobs_option(jobs_)};
  }

  ExitCode execute(Invocation& invocation) override {
    check_usage();
    read_fix(invocation.project().root);
    Session session = invocation.session(jobs_);
    CatalogEditor editor(session);
    Defect defect = fix_ ? from_fix(editor, invocation.console()) : from_edit(editor, session);
    name_and_describe(defect, editor);
    check(defect, editor);
    if (!dry_run_) {
      append_to_catalog(session.project.root, {defect});
      invocation.console().note(
          fmt::format("Added to {}. 'assay run --mutant {}' tells whether the tests catch it.",
                      catalog_file_name, shell_quote(defect.id)));
    }
    OrderedJson json{{"schema", json_schema_version}, {"added", !dry_run_}};
    json.update(json_of(defect));
    invocation.deliver(printable(text_of(defect)), json);
    return ExitCode::done;
  }

private:
  void check_usage() const {
    const bool by_hand =
        !edit_.file.empty() || !edit_.function.empty() || !edit_.original.empty() || replacement_;
    if (std::ranges::count(
            std::initializer_list{!commit_.empty(), !patch_.empty(), !mutant_.empty(), by_hand},
            true) != 1) {
      throw bad_input("say where the defect comes from, in one way: --from-commit, --from-patch, "
                      "--from-mutant, or --file with --original and --replacement.");
    }
    if (by_hand && (edit_.file.empty() || edit_.original.empty() || !replacement_ ||
                    given_.simulates.empty())) {
      throw bad_input("an entry by hand needs --file, --original, --replacement and --simulates.");
    }
    if ((forward_ && patch_.empty()) || (!only_.empty() && patch_.empty() && commit_.empty())) {
      throw bad_input("--forward goes with --from-patch, and --only with that or --from-commit.");
    }
    const bool is_fix = !commit_.empty() || (!patch_.empty() && !forward_);
    if (given_.evidence == "empirical" && given_.source.empty() && !is_fix) {
      throw bad_input(
          "an empirical defect needs --source: the commit, issue or file:line where it happened.");
    }
  }

  /// Before the project is parsed, so that a slip in a name is reported at once.
  void read_fix(const fs::path& root) {
    if (!commit_.empty()) {
      read_commits(Git(root));
    } else if (!patch_.empty()) {
      fix_ = parse_patch(patch_, read_named_file(patch_));
      strip_paths(*fix_, root);
      origin_ =
          "patch " +
          relative_inside(fs::weakly_canonical(patch_), root).value_or(fs::path(patch_).filename());
    }
  }

  void read_commits(const Git& git) {
    const std::size_t dots = commit_.find("..");
    const Commit last = git.commit(commit_.substr(dots == std::string::npos ? 0 : dots + 2));
    if (dots == std::string::npos) {
      fix_ = git.changes_of(last);
      origin_ = "commit " + last.hash.substr(0, 12);
    } else {
      const Commit base = git.commit(commit_.substr(0, dots));
      fix_ = git.changes_between(base, last);
      origin_ = fmt::format("commits {:.12}..{:.12}", base.hash, last.hash);
    }
  }

  Defect from_fix(CatalogEditor& editor, Console& console) const {
    const Patch fix = forward_ ? reversed(*fix_) : *fix_;
    const UndoneFix undone = editor.undo_fix(fix, only_);
    const std::string left_out =
        undone.left_out.empty() ? "" : "Left out: " + some_of(undone.left_out, 8) + ".";
    const bool fits_the_other_way = !patch_.empty() && !undone.obstacles.empty() &&
                                    editor.undo_fix(reversed(fix), only_).obstacles.empty();
    const ReducedFix reduced = fits_the_other_way ? ReducedFix{.obstacle = undone.obstacles[0]}
                                                  : reduce_fix(undone, editor);
    if (reduced.edits.empty()) {
      throw bad_input("{} gives no entry: {}.\n{}{}{}", origin_, reduced.obstacle, left_out,
                      left_out.empty() ? "" : "\n",
                      fits_the_other_way ? advice_to_turn_around() : advice_for(undone));
    }
    if (reduced.dropped > 0) {
      console.note(fmt::format("{} of the fix will stay, since the bug needs only the rest.",
                               count_of(reduced.dropped, "part")));
    }
    if (reduced.is_transplant) {
      console.note(
          "The code has been rewritten since, so the entry puts whole statements back. The "
          "tests pass with them as the fix left them.");
    }
    if (editor.has_passing_tests()) {
      console.note(reduced.caught_by.empty() ? "Every test passes with this defect."
                                             : reduced.caught_by + " fails with this defect.");
    }
    if (!left_out.empty()) {
      console.note(left_out);
    }
    Defect defect = forward_
                        ? Defect{.simulates = fix.subject.empty() ? "The change in " + origin_ + "."
                                                                  : fix.subject}
                        : defect_of_fix(fix.subject, origin_);
    defect.id = fix.subject.empty() ? fs::path(patch_).stem().string() : fix.subject;
    defect.edits = reduced.edits;
    return defect;
  }

  static const char* advice_for(const UndoneFix& undone) {
    return !undone.edits.empty() || !undone.obstacles.empty()
               ? "Choose some of its files with --only, or write the entry by hand."
               : "Name the change that corrected the code itself.";
  }

  const char* advice_to_turn_around() const {
    return forward_ ? "The patch has been applied already. If it is a fix, leave out --forward."
                    : "The patch has not been applied. If it is a fix, apply it first; if it makes "
                      "the defect, add --forward.";
  }

  Defect from_edit(CatalogEditor& editor, const Session& session) const {
    if (mutant_.empty()) {
      DefectEdit edit = edit_;
      edit.replacement = replacement_.value_or("");
      edit.file =
          relative_to((session.project.root / edit.file).lexically_normal(), session.project.root);
      return {.id = given_.simulates, .edits = {edit}};
    }
    const RunResult listing = result_of_listing(editor.planned(), session.log);
    const Mutant& mutant = require_mutant(listing, mutant_).mutant;
    const Edit& edit = mutant.edits.front();
    const std::string place = mutant.function.empty() ? mutant.file : mutant.function;
    return {.id = given_.simulates.empty() ? place + " " + mutant.operator_name : given_.simulates,
            .simulates = valid_utf8(!mutant.simulates.empty()
                                        ? mutant.simulates
                                        : fmt::format("In {}, `{}` becomes `{}`.", place,
                                                      in_brief(edit.original, 60),
                                                      in_brief(edit.replacement, 60))),
            .edits = entry_edits_for(mutant.edits, editor.code())};
  }

  /// `defect.id` comes as the words to make an id of.
  void name_and_describe(Defect& defect, const CatalogEditor& editor) const {
    if (editor.is_taken(given_.id)) {
      throw bad_input("the id '{}' is taken. Choose another --id.", given_.id);
    }
    defect.id = id_from(defect.id, [&](const std::string& id) { return editor.is_taken(id); });
    for (const auto field : {&Defect::id, &Defect::simulates, &Defect::source, &Defect::group}) {
      defect.*field = (given_.*field).empty() ? defect.*field : given_.*field;
    }
    const char* earned = defect.source.empty() ? "speculative" : "empirical";
    defect.evidence = given_.evidence.empty() ? earned : given_.evidence;
  }

  static void check(const Defect& defect, CatalogEditor& editor) {
    const Resolution matched = resolve(defect, editor.code());
    if (const Defect* twin = matched.problem ? nullptr : editor.twin_of(matched.mutant)) {
      throw bad_input("{}:{}: '{}' is this defect already, so nothing was added.",
                      catalog_file_name, twin->line, twin->id);
    }
    if (const auto problem = editor.check(defect).problem) {
      throw bad_input("nothing was added, since this entry is {}: {}\n\n{}", problem->kind,
                      printable(problem->message), printable(text_of(defect)));
    }
  }

  std::string commit_;
  std::string patch_;
  std::string mutant_;
  bool forward_ = false;
  bool dry_run_ = false;
  std::vector<std::string> only_;
  DefectEdit edit_;
  std::optional<std::string> replacement_;
  Defect given_;
  std::uint64_t jobs_ = 0;

  std::optional<Patch> fix_;
  std::string origin_;
};

} // namespace

const CommandMaker make_catalog_add_command = make_command<CatalogAddCommand>;

} // namespace assay
