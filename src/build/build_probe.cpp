#include "build/build_probe.h"

#include "runtime/protocol.h"

#include <algorithm>
#include <cstring>

namespace assay {
namespace {

fs::path state_path(const Planned& planned) {
  return planned.workspace->copy().folder() / ASSAY_STATE_OF_BUILD;
}

} // namespace

void watch_build(const Planned& planned, const std::vector<std::string>& rewritten_files) {
  std::string state = try_read_file(state_path(planned)).value_or("");
  if (state.size() < ASSAY_HEADER_SIZE) {
    const AssayHeader header{.window = {0, UINT32_MAX}};
    state.assign(ASSAY_HEADER_SIZE, '\0');
    std::memcpy(state.data(), &header, sizeof header);
  }
  state.resize(ASSAY_HEADER_SIZE + planned.points.size(), ASSAY_POINT_UNREACHED);
  for (const std::string& name : rewritten_files) {
    if (const auto hooks = planned.points.hooks().find(name);
        hooks != planned.points.hooks().end()) {
      for (const PlacedHook& placed : hooks->second) {
        if (placed.hook->role == HookRole::mutant) {
          state.at(ASSAY_HEADER_SIZE + placed.point) = ASSAY_POINT_UNREACHED;
        }
      }
    }
  }
  update_file(state_path(planned), state);
}

void mark_mutants_run_by_build(Planned& planned) {
  const std::string state = read_file(state_path(planned));
  for (const auto& [name, hooks] : planned.points.hooks()) {
    for (const auto& [hook, point] : hooks) {
      if (state.at(ASSAY_HEADER_SIZE + point) != ASSAY_POINT_OFF) {
        continue;
      }
      if (hook->role == HookRole::mutant) {
        planned.parsed.plan.mutants[hook->mutant].built_alone_because = "the build runs it";
      }
      planned.build_runs_code |=
          hook->role == HookRole::mutant || (planned.is_narrowed && marks_an_entry(*hook));
    }
  }
}

} // namespace assay
