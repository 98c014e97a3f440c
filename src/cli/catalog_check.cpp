#include "cli/catalog.h"
#include "reports/mutation/json.h"
#include "support/progress.h"
#include "support/text.h"

namespace assay {

namespace {

class CatalogCheckCommand : public CliCommand {
public:
  CatalogCheckCommand()
      : CliCommand("catalog check",
                   "Check that each entry matches exactly once, changes something and compiles",
                   "assay catalog check") {}

  std::vector<Option> options() override { return {jobs_option(jobs_)}; }

  ExitCode execute(Invocation& invocation) override {
    Session session = invocation.session(jobs_);
    CatalogEditor editor(session);
    const std::vector<Defect>& defects = session.catalog.defects;
    {
      Progress progress(invocation.console(), "Checking the entries", defects.size());
      for (const Defect& defect : defects) {
        const Resolution found = editor.check(defect);
        for (const std::string& warning : found.warnings) {
          session.log.warn(warning);
        }
        note(defect, found);
        progress.advance();
      }
    }
    text_ += defects.empty() ? fmt::format("{} has no entries. 'assay catalog add' makes one.\n",
                                           catalog_file_name)
                             : fmt::format("\nEntries that are sound: {} of {}.\n",
                                           defects.size() - failed_, defects.size());
    invocation.deliver(
        text_, {{"schema", json_schema_version}, {"passed", failed_ == 0}, {"entries", entries_}});
    return failed_ == 0 ? ExitCode::done : ExitCode::gate_failed;
  }

private:
  void note(const Defect& defect, const Resolution& found) {
    const Style style = Invocation::style();
    if (!found.problem) {
      text_ += fmt::format("{}  {}  {}:{}\n", style.green("ok    "), printable(defect.id),
                           printable(found.mutant.file), found.mutant.line);
      entries_.push_back({{"id", defect.id},
                          {"state", "ok"},
                          {"file", found.mutant.file},
                          {"line", found.mutant.line}});
      return;
    }
    const std::string message = describe(defect, *found.problem);
    text_ += fmt::format("{}  {}\n", style.red("FAILED"), replace_all(message, "\n", "\n        "));
    entries_.push_back({{"id", defect.id}, {"state", found.problem->kind}, {"message", message}});
    ++failed_;
  }

  std::uint64_t jobs_ = 0;
  std::string text_;
  OrderedJson entries_ = OrderedJson::array();
  std::size_t failed_ = 0;
};

} // namespace

const CommandMaker make_catalog_check_command = make_command<CatalogCheckCommand>;

} // namespace assay
