#include "cli/catalog.h"
#include "defects/patterns.h"
#include "reports/mutation/json.h"
#include "support/text.h"

#include <algorithm>

namespace assay {

namespace {

class CatalogListCommand : public CliCommand {
public:
  CatalogListCommand()
      : CliCommand("catalog list", "List the project's known defects, or the patterns",
                   "assay catalog list --patterns") {}

  std::vector<Option> options() override {
    return {{"--patterns", "", "List the patterns: the project's own and the built-in ones",
             &patterns_}};
  }

  ExitCode execute(Invocation& invocation) override {
    const Catalog catalog = read_catalog(invocation.project().root);
    std::vector<Pattern> patterns = catalog.patterns;
    std::ranges::copy(built_in_patterns(), std::back_inserter(patterns));
    OrderedJson json{{"schema", json_schema_version}, {"defects", OrderedJson::array()}};
    std::string text;
    for (const Defect& defect : catalog.defects) {
      json["defects"].push_back(json_of(defect));
      const std::string group = defect.group.empty() ? "" : ", group " + defect.group;
      text += patterns_ ? ""
                        : item(defect.id, defect.evidence + group, defect.simulates, defect.source);
    }
    for (const Pattern& pattern : patterns) {
      json["patterns"].push_back({{"id", pattern.id},
                                  {"simulates", pattern.simulates},
                                  {"evidence", pattern.evidence()},
                                  {"source", pattern.source}});
      text +=
          patterns_ ? item(pattern.id, pattern.evidence(), pattern.simulates, pattern.source) : "";
    }
    text += fmt::format("{}{} in {}, and {}{}.\n", text.empty() ? "" : "\n",
                        count_of(catalog.defects.size(), "known defect"), catalog_file_name,
                        count_of(patterns.size(), "pattern"),
                        patterns_ ? "" : " (--patterns lists them)");
    invocation.deliver(text, json);
    return ExitCode::done;
  }

private:
  static std::string item(const std::string& id, const std::string& kind,
                          const std::string& simulates, const std::string& source) {
    const Style style = Invocation::style();
    return fmt::format("{}  {}\n    {}\n{}", style.bold(printable(id)), printable(kind),
                       printable(simulates),
                       source.empty() ? "" : "    " + style.dim(printable(source)) + "\n");
  }

  bool patterns_ = false;
};

} // namespace

const CommandMaker make_catalog_list_command = make_command<CatalogListCommand>;

} // namespace assay
