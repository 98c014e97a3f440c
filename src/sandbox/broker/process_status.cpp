#include "sandbox/broker/process_status.h"

#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <sys/mman.h>

namespace assay {

std::optional<Answer> status_without_tracer(const Call& call, const Place& opened,
                                            const Tracer& tracer) {
  if (!tracer.traces(call.thread) || !is_within(opened.real, "/proc") ||
      !opened.real.ends_with("/status")) {
    return std::nullopt;
  }
  const std::string status = try_read_file(opened.real).value_or("");
  const std::string own_line = fmt::format("\nTracerPid:\t{}\n", ::getpid());
  auto file = std::make_shared<Descriptor>(::memfd_create("status", MFD_CLOEXEC));
  if (!contains(status, own_line) ||
      !write_all(file->get(), replace_all(status, own_line, "\nTracerPid:\t0\n"))) {
    return std::nullopt;
  }
  ::lseek(file->get(), 0, SEEK_SET);
  return Answer{.file = std::move(file)};
}

} // namespace assay
