#include "rewrite/parse.h"

#include "inspect/unit_inspector.h"
#include "rewrite/compile_time.h"
#include "rewrite/declarations.h"
#include "rewrite/frontend.h"
#include "rewrite/macro_watcher.h"
#include "support/mapped.h"
#include "support/text.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <fmt/format.h>

namespace assay {
namespace {

using namespace clang;

class FindSites : public ASTConsumer {
public:
  FindSites(Recorder& recorder, UnitInspector& inspector)
      : recorder_(recorder), inspector_(inspector) {}

  void HandleTranslationUnit(ASTContext& ast) override {
    // What Clang makes of broken code could overrule the sound findings of other units.
    if (!ast.getDiagnostics().hasErrorOccurred()) {
      walk_declarations(ast, recorder_);
      find_compile_time_uses(ast, recorder_);
      recorder_.findings.tests = inspector_.inspect(ast);
    }
  }

private:
  Recorder& recorder_;
  UnitInspector& inspector_;
};

ProjectFiles files_for(const PlanInput& input, Recorder& recorder) {
  return {.name_of = [&recorder](FileID file) { return recorder.name_of(file); },
          .tests = input.test_files,
          .vendored = input.vendored_files,
          .has_code = !input.selected.empty()};
}

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const Unit& unit, const PlanInput& input, Findings& result)
      : unit_(unit), input_(input), result_(result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler,
                                                 StringRef /*file*/) override {
    recorder_ = std::make_unique<Recorder>(input_, unit_, compiler.getSourceManager());
    watch_macros(compiler.getPreprocessor(), *recorder_);
    // The tests are parsed anyway, so grading them costs no parse of its own.
    inspector_ =
        std::make_unique<UnitInspector>(compiler.getPreprocessor(), files_for(input_, *recorder_));
    return std::make_unique<FindSites>(*recorder_, *inspector_);
  }

  void EndSourceFileAction() override { result_ = std::move(recorder_->findings); }

private:
  const Unit& unit_;
  const PlanInput& input_;
  Findings& result_;
  std::unique_ptr<Recorder> recorder_;
  std::unique_ptr<UnitInspector> inspector_;
};

void account_for(const std::string& name, const Misreading& misreading, const std::string& cause,
                 Findings& findings) {
  const auto is_not_compiled = [&](std::uint32_t offset) {
    return std::ranges::any_of(misreading.not_compiled,
                               [&](Span span) { return span.contains({offset, offset}); });
  };
  FileFindings& file = findings.files[name];
  std::erase_if(file.sites, [&](const auto& site) { return is_not_compiled(site.first.first); });
  std::erase_if(file.pattern_sites,
                [&](const auto& site) { return is_not_compiled(site.first.begin); });
  if (!misreading.lost_lines.empty()) {
    const auto ranges = mapped(misreading.lost_lines, [](Span lines) {
      return fmt::format("{}-{}", lines.begin, lines.end - 1);
    });
    findings.warnings.emplace(
        name, fmt::format("{} has lines that are compiled but have no mutants and no coverage "
                          "({}), since Clang, which assay parses with, cannot parse them: {}",
                          name, some_of(ranges, 5), cause));
  }
}

} // namespace

ParsedUnit parse_unit(const Unit& unit, const PlanInput& input) {
  ParsedUnit parsed;
  const FrontendOutcome outcome = run_frontend(
      unit, input, [&] { return std::make_unique<ParseAction>(unit, input, parsed.findings); });
  if (outcome.errors) {
    parsed.failure = ParseFailure{unit, *outcome.errors};
    return parsed;
  }
  const std::string cause =
      replace_all(outcome.cause.substr(0, outcome.cause.find('\n')), input.root.native() + "/", "");
  for (const auto& [name, misreading] : outcome.misreadings) {
    account_for(name, misreading, cause, parsed.findings);
  }
  return parsed;
}

} // namespace assay
