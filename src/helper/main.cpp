// `helper supervisor` supervises commands for assay, and `helper broker POLICY` does so in a
// sandbox; `helper compile CC ARGS…` stands in for a compiler; `helper stop LOG` and `helper drive
// DRIVER ARGS…` stand in for tests in a rehearsal; and `helper fuzz PROJECT SETTINGS` is a fuzzing
// campaign as a test.
#include "fuzz/fuzzer.h"
#include "helper/compiler_shim.h"
#include "process/child.h"
#include "process/supervisor.h"
#include "sandbox/broker/broker.h"
#include "support/base64.h"

#include "helper/rehearsal.h"

#include <cstdio>

namespace {

int fuzz_as_test(const std::vector<std::string>& words) {
  using namespace assay;
  // As a test, this process is confined already.
  const FuzzPlace place{fs::current_path(), words[2], Sandbox::off(words[0]),
                        fs::temp_directory_path() / "assay-fuzz", words[2]};
  const std::string failure = first_failure(Json::parse(words[3]).get<FuzzSettings>(), place);
  std::puts(failure.c_str());
  return failure.empty() ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() == 2 && words[1] == "supervisor") {
      assay::serve_requests(assay::channel_descriptor);
      return 0;
    }
    if (words.size() == 3 && words[1] == "broker") {
      assay::serve_in_sandbox(assay::unpack(assay::from_base64(words[2]).value_or("")),
                              assay::channel_descriptor);
      return 0;
    }
    if (words.size() > 2 && words[1] == "compile") {
      return assay::run_compiler({words.begin() + 2, words.end()},
                                 assay::fs::path(words[0]).parent_path());
    }
    if (words.size() == 3 && words[1] == "stop") {
      assay::stop_recipe_step(words[2]);
      return 1;
    }
    if (words.size() > 2 && words[1] == "drive") {
      assay::stand_in_for_driver({words.begin() + 2, words.end()});
      return 0;
    }
    if (words.size() == 4 && words[1] == "fuzz") {
      return fuzz_as_test(words);
    }
    std::fputs("This program is a part of assay, which starts it when needed.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "assay: %s\n", error.what());
  }
  return 1;
}
