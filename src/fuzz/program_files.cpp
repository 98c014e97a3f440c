#include "fuzz/program_files.h"

#include "process/variables.h"
#include "sandbox/reads.h"
#include "support/hash.h"
#include "support/json.h"

#include <algorithm>

namespace assay {
namespace {

Environment passing_variables_in(std::string_view text) {
  Environment variables = variables_that_do_not_last();
  std::erase_if(variables, [&](const auto& variable) {
    return variables_named_in(text, {variable.first}).empty();
  });
  return variables;
}

} // namespace

std::vector<std::string> reads_of_run(const ProcessResult& run, const FuzzPlace& place,
                                      const std::vector<fs::path>& ledgers) {
  std::vector<std::string> reads;
  for (const auto& [use, path] : lookups_in(run.lookups.value_or(""))) {
    const auto is_above = [&](const fs::path& ledger) {
      return relative_inside(ledger, fs::path(path).lexically_normal()).has_value();
    };
    const bool is_own = is_within(path, place.scratch.native()) ||
                        (use == Use::listed && std::ranges::any_of(ledgers, is_above));
    if (std::optional<std::string> read = read_for(use, path); read && !is_own) {
      reads.push_back(std::move(*read));
    }
  }
  return reads;
}

std::string version_of_read(const std::string& read, const fs::path& project) {
  constexpr std::uintmax_t most_hashed = 256 << 20;
  const std::string path = path_of_read(read);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || fs::file_size(path, ignored) > most_hashed) {
    return state_of_read(read);
  }
  // By content, since a build may write the same program again.
  const std::string content = try_read_file(path).value_or("");
  return hash_of(content) +
         (is_within(path, project.native()) ? hash_of(pack(passing_variables_in(content))) : "");
}

} // namespace assay
