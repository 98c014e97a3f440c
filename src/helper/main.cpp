// `helper agent` supervises commands for assay; `helper compile CC ARGS…` stands in for a compiler.
#include "helper/compiler_shim.h"
#include "process/agent.h"
#include "process/child.h"

#include <cstdio>

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() == 2 && words[1] == "agent") {
      assay::serve_requests(assay::channel_descriptor);
      return 0;
    }
    if (words.size() > 2 && words[1] == "compile") {
      return assay::run_compiler({words.begin() + 2, words.end()},
                                 assay::fs::path(words[0]).parent_path());
    }
    std::fputs("This program is a part of assay, which starts it when needed.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "assay: %s\n", error.what());
  }
  return 1;
}
