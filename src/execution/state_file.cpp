#include "execution/state_file.h"

#include "model/span.h"
#include "support/descriptor.h"
#include "support/error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>

namespace assay {
namespace {

Span window_for(const Arming& arming) {
  if (arming.plain_elsewhere && arming.mode == Arming::Mode::mutant) {
    return {arming.point, arming.point + 1};
  }
  if (arming.plain_elsewhere && !arming.points.empty()) {
    return {arming.points.front(), arming.points.back() + 1};
  }
  const bool is_idle = arming.mode == Arming::Mode::off || arming.mode == Arming::Mode::lead;
  return {0, arming.plain_elsewhere && is_idle ? 0 : UINT32_MAX};
}

} // namespace

StateFile::StateFile(const fs::path& path, std::uint32_t points, std::vector<std::uint32_t> watched)
    : path_(path), size_(ASSAY_HEADER_SIZE + std::max(points, 1U)), watched_(std::move(watched)) {
  // Written out in full: on a full disk, a hole in the file would crash whoever touches it.
  write_file(path, std::string(size_, '\0'));
  ::chmod(path.c_str(), 0666); // A test may start a program as another user.
  const Descriptor file(::open(path.c_str(), O_RDWR | O_CLOEXEC));
  memory_ = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, file.get(), 0);
  if (memory_ == MAP_FAILED) {
    throw system_failure("map " + path.string());
  }
  arm({});
}

StateFile::~StateFile() {
  arm({});
  munmap(memory_, size_);
  ::unlink(
      path_.c_str()); // Or, with the sandbox off, the programs that a build runs would take it.
}

std::span<unsigned char> StateFile::points() const {
  return std::span(static_cast<unsigned char*>(memory_), size_).subspan(ASSAY_HEADER_SIZE);
}

void StateFile::arm(const Arming& arming) {
  // All of it, since a mutant that writes wildly may have hit this memory too.
  std::ranges::fill(points(),
                    arming.mode == Arming::Mode::probe ? ASSAY_POINT_UNREACHED : ASSAY_POINT_OFF);
  if (arming.mode == Arming::Mode::mutant || arming.mode == Arming::Mode::joint) {
    for (const std::uint32_t point : watched_) {
      points()[point] = ASSAY_POINT_UNREACHED;
    }
  }
  if (arming.mode == Arming::Mode::mutant || arming.mode == Arming::Mode::abort) {
    points()[arming.point] =
        arming.mode == Arming::Mode::mutant ? ASSAY_POINT_ON : ASSAY_POINT_ABORT;
  }
  for (const std::uint32_t point : arming.points) {
    points()[point] = arming.mode == Arming::Mode::lead ? ASSAY_POINT_STOP : ASSAY_POINT_AWAITED;
  }
  const Span window = window_for(arming);
  *static_cast<AssayHeader*>(memory_) = {.steps = arming.steps,
                                         .step_budget = arming.step_budget,
                                         .cpu_nanoseconds =
                                             static_cast<std::uint64_t>(arming.cpu_seconds * 1e9),
                                         .window = {window.begin, window.end},
                                         .layout = arming.layout,
                                         .steps_for_proof = arming.steps_for_proof};
}

std::vector<std::uint32_t> StateFile::passed() const {
  std::vector<std::uint32_t> found;
  const std::span<unsigned char> states = points();
  std::ranges::copy_if(watched_, std::back_inserter(found),
                       [&](std::uint32_t point) { return states[point] != ASSAY_POINT_UNREACHED; });
  return found;
}

std::vector<std::uint32_t> StateFile::waiting(std::vector<std::uint32_t> armed) const {
  std::erase_if(armed, [&](std::uint32_t point) {
    return points()[point] != ASSAY_POINT_STOP && points()[point] != ASSAY_POINT_AWAITED;
  });
  return armed;
}

Observation StateFile::observe() const {
  Observation seen;
  const std::span<unsigned char> states = points();
  for (std::uint32_t point = 0; point < states.size(); ++point) {
    if (states[point] != ASSAY_POINT_UNREACHED) {
      (states[point] == ASSAY_POINT_REACHED ? seen.reached : seen.infected).push_back(point);
    }
  }
  return seen;
}

} // namespace assay
