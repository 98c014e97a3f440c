// pytest and unittest, with the drivers in src/runtime/python/.
#include "frameworks/case_log.h"
#include "support/glob.h"
#include "support/text.h"

namespace assay {
namespace {

/// Of the script, or of `-m`. Past the end if the command is not Python's.
std::size_t position_of_subject(const Arguments& argv) {
  if (!any_name_matches({"python", "python3*", "pypy3*"}, fs::path(argv[0]).filename().native())) {
    return argv.size();
  }
  std::size_t at = 1;
  while (at < argv.size() && argv[at].starts_with('-') && argv[at] != "-m") {
    at += argv[at] == "-W" || argv[at] == "-X" ? 2 : 1;
  }
  return at;
}

bool runs_module(const Arguments& argv, std::string_view module) {
  const std::size_t at = position_of_subject(argv);
  return at + 1 < argv.size() && argv[at] == "-m" && argv[at + 1] == module;
}

Arguments with_inserted(Arguments argv, std::size_t position, const Arguments& more) {
  argv.insert(argv.begin() + static_cast<std::ptrdiff_t>(position), more.begin(), more.end());
  return argv;
}

std::optional<Arguments> with_pytest_driver(const Arguments& argv, const fs::path& /*folder*/) {
  // Its cache would be a file that each run leaves behind.
  const Arguments driver{"-p", "assay_pytest", "-o", "cache_dir=$TMPDIR/pytest-cache"};
  if (any_name_matches({"pytest", "pytest-3*", "py.test*"},
                       fs::path(argv[0]).filename().native())) {
    return with_inserted(argv, 1, driver);
  }
  return runs_module(argv, "pytest")
             ? std::optional(with_inserted(argv, position_of_subject(argv) + 2, driver))
             : std::nullopt;
}

std::optional<Arguments> with_unittest_driver(const Arguments& argv, const fs::path& folder) {
  const std::size_t at = position_of_subject(argv);
  const bool is_its_script =
      at < argv.size() && argv[at].ends_with(".py") &&
      contains(try_read_file(folder / argv[at]).value_or(""), "unittest.main(");
  return is_its_script || runs_module(argv, "unittest")
             ? std::optional(with_inserted(argv, at, {"-m", "assay_unittest"}))
             : std::nullopt;
}

/// An error in collecting the tests keeps them from being listed to the end.
std::optional<std::vector<ListedCase>> read_list(const Arguments& kept, std::string_view output,
                                                 std::string_view log) {
  return read_logged_report(output, log).complete ? read_logged_list(kept, output, log)
                                                  : std::nullopt;
}

constexpr Framework in_python(std::string_view name,
                              decltype(Framework::with_driver) with_driver) noexcept {
  return {.name = name,
          .sort_arguments = keep_all_arguments,
          .read_list = read_list,
          .read_report = read_logged_report,
          .fail_fast_variable = "ASSAY_FAIL_FAST",
          .is_asked_by_file = true,
          .with_driver = with_driver,
          .variable = {"PYTHONDONTWRITEBYTECODE", "1"}};
}

} // namespace

const Framework frameworks::pytest = in_python("pytest", with_pytest_driver);
const Framework frameworks::unittest = in_python("unittest", with_unittest_driver);

} // namespace assay
