#include "cli/command_line.h"
#include "support/files.h"
#include "support/interrupt.h"

int main(int argc, char** argv) {
  using namespace assay;
  defer_interrupts();
  Console console(STDERR_FILENO);
  try {
    return static_cast<int>(run_command_line({argv + 1, argv + argc}, console));
  } catch (const Error& error) {
    console.error(error.what());
    return static_cast<int>(error.code());
  } catch (const fs::filesystem_error& error) {
    errno = error.code().value();
    console.error(system_failure("work with " +
                                 (error.path2().empty() ? error.path1() : error.path2()).string())
                      .what());
  } catch (const std::exception& error) {
    console.error(std::string("unexpected failure: ") + error.what());
  }
  return static_cast<int>(ExitCode::failed);
}
