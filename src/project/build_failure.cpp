#include "project/build_failure.h"

#include "project/build_runner.h"
#include "support/error.h"
#include "support/regex.h"
#include "support/secrets.h"
#include "support/text.h"

#include <array>

namespace assay {
namespace {

struct MissingPart {
  const char* pattern; ///< Its group is the name.
  const char* kind;
  const char* search; ///< For `apt-file search`, with `{}` for the name.
};

/// What stops a build comes before what a configure step also says of optional parts.
constexpr std::array missing_parts{
    MissingPart{R"(fatal error: '?([\w/.+-]+)'?(?:: No such file| file not found))", "header",
                "include/{}"},
    MissingPart{R"(cannot find -l([\w.+-]+))", "library", "lib{}.so"},
    MissingPart{R"re(CMake Error[^\n]*\n\s*Could NOT find ([\w.+-]+))re", "package", "-i {}"},
    MissingPart{R"re(CMake Error[^\n]*\n(?:\s+[^\n]*\n){0,6}?[^\n]*provided by\s+"([\w.+-]+)")re",
                "package", "-i {}Config.cmake"},
    MissingPart{R"re(ERROR: Dependency "([\w.+-]+)" not found)re", "package", "/{}.pc"},
    MissingPart{R"(ERROR: Program '([\w.+-]+)[^']*' not found)", "program", "bin/{}"},
    MissingPart{R"((?:No package|Package) '([\w.+-]+)'[^\n]* found)", "package", "/{}.pc"},
    MissingPart{R"(No module named '([\w.]+)')", "Python module", "python3/dist-packages/{}"},
    MissingPart{R"((?:macro: |Unexpanded macro )(A[XM]_\w+))", "Autoconf macro", "-i {}.m4"},
    MissingPart{R"((?m): ([\w+-][\w.+-]*): (?:command )?not found$)", "program", "bin/{}"},
    MissingPart{R"((?m)^g?make(?:\[\d+\])?: ([\w+-]+): No such file)", "program", "bin/{}"}};

std::string advice_on_submodules(const WorkCopy& copy) {
  const std::string listed = copy.has_file(".gitmodules") ? copy.original_text(".gitmodules") : "";
  for (const std::string& folder : search_for(R"((?m)^\s*path\s*=\s*(.*\S))").find_all(listed)) {
    if (!fs::exists(copy.source() / folder) || fs::is_empty(copy.source() / folder)) {
      return fmt::format("The git submodule {} is not checked out. Run 'git submodule update "
                         "--init --recursive'.",
                         printable(folder));
    }
  }
  return "";
}

} // namespace

std::string advice_on_missing_part(std::string_view output) {
  for (const MissingPart& part : missing_parts) {
    if (const auto name = search_for(part.pattern).find(output)) {
      return fmt::format("The {} {} is missing. Install it; on Debian, 'apt-file search {}' names "
                         "the package.",
                         part.kind, *name, fmt::format(fmt::runtime(part.search), *name));
    }
  }
  return "";
}

void refuse_failed_build(const std::string& step, const ProcessResult& result,
                         const WorkCopy& copy) {
  const fs::path log = copy.folder().parent_path() / "build.log";
  write_file(log, mask_secrets(result.output));
  std::string advice;
  for (const std::string& one :
       {advice_on_submodules(copy), advice_on_missing_part(result.output)}) {
    advice += one.empty() ? "" : "\n" + one;
  }
  throw refusal(
      "the project does not {}, without any mutant:\n{}The whole output is in {}.{}", step,
      quote_build_errors(with_own_paths(result.output, copy.own_paths())), log.string(),
      advice.empty() ? "\nFix the build, or give it what it needs under [build] in assay.toml."
                     : advice);
}

} // namespace assay
