#include "project/compile_database.h"

#include "support/error.h"
#include "support/json.h"

#include <algorithm>

namespace assay {

std::vector<Unit> units_of(const CompilerRun& run) {
  const std::vector<std::string> argv = without_launchers(run.argv);
  const CompilerLine line = read_compiler_line(argv, run.directory);
  std::vector<Unit> units;
  units.reserve(line.sources.size());
  for (const std::string& source : line.sources) {
    const fs::path path = fs::path(run.directory) / source;
    units.push_back({fs::weakly_canonical(path), run.directory, argv.at(0), line.flags, line.output,
                     fs::is_symlink(path) ? path.native() : ""});
  }
  return units;
}

std::vector<Unit> read_compile_database(const fs::path& file) {
  const Json entries = Json::parse(try_read_file(file).value_or("[]"), nullptr, false);
  if (!entries.is_array()) {
    throw failure("{} is not a list in JSON.\nDelete .assay and run again.", file.string());
  }
  std::vector<Unit> units;
  for (const Json& entry : entries) {
    const CompilerRun run{.argv = entry.contains("arguments")
                                      ? entry["arguments"].get<std::vector<std::string>>()
                                      : split_words(entry.value("command", "")),
                          .directory = entry.value("directory", "")};
    std::ranges::move(units_of(run), std::back_inserter(units));
  }
  return units;
}

} // namespace assay
