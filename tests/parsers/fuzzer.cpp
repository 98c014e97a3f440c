// libFuzzer's way in, for the parser that ASSAY_PARSER names. `./dev fuzz` runs it.
#include "process/command.h"
#include "support/error.h"
#include "tests/parsers/parsers.h"

#include <sys/mman.h>

#include <algorithm>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace assay;
  static const auto parser = std::ranges::find(
      all_parsers(), value_in(current_environment(), "ASSAY_PARSER"), &Parser::name);
  static const fs::path file = fmt::format("/proc/self/fd/{}", ::memfd_create("input", 0));
  if (parser == all_parsers().end()) {
    throw bad_input("set ASSAY_PARSER to the name of a folder in tests/parsers/inputs.");
  }
  write_file(file, std::string(data, data + size));
  try {
    parser->read(file);
  } catch (const Error& error) {
    if (error.code() != ExitCode::bad_input && error.code() != ExitCode::refused) {
      throw;
    }
  }
  return 0;
}
