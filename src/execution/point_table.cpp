#include "execution/point_table.h"

#include "runtime/protocol.h"
#include "support/error.h"
#include "support/json.h"
#include "support/text.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

using Ranges = std::map<std::string, Span>;
using Counts = std::map<std::string, std::uint32_t>;

std::uint32_t points_used_by(const Hook& hook) {
  if (!is_coverage_hook(hook)) {
    return 0;
  }
  return hook.role == HookRole::branch ? 2 : 1;
}

bool needs_point(const PlannedMutant& planned) {
  return planned.mutant.is_patch() ? planned.built_alone_because.empty()
                                   : !planned.mutant.is_ignored();
}

/// A new patch must not move the other points, or all would be built again.
std::string range_for(const Mutant& mutant) {
  return mutant.is_patch() ? mutant.file + "\ncatalog" : mutant.file;
}

Counts count_points(const Plan& plan) {
  Counts counts;
  for (const PlannedMutant& planned : plan.mutants) {
    if (needs_point(planned)) {
      ++counts[range_for(planned.mutant)];
    }
  }
  for (const auto& [file, hooks] : plan.hooks) {
    for (const Hook& hook : hooks) {
      counts[file] += points_used_by(hook);
    }
  }
  return counts;
}

/// Returns the end of the last range. A file that has outgrown its range gets a new one.
std::uint32_t make_room(const Counts& counts, Ranges& ranges) {
  std::uint32_t end = 1;
  for (const auto& [file, range] : ranges) {
    end = std::max(end, range.end);
  }
  for (const auto& [file, count] : counts) {
    if (Span& range = ranges[file]; range.end - range.begin < count) {
      const std::uint32_t room_to_grow = 64 + (count / 4);
      range = {end, end + count + room_to_grow};
      end = range.end;
    }
  }
  return end;
}

} // namespace

PointTable::PointTable(const Plan& plan, const fs::path& memory) {
  const Counts counts = count_points(plan);
  const Json remembered = unpack(try_read_file(memory).value_or(""));
  Ranges ranges = remembered.is_object() ? remembered.get<Ranges>() : Ranges();
  if (make_room(counts, ranges) > ASSAY_MAX_POINTS) {
    ranges.clear();
  }
  size_ = make_room(counts, ranges);
  if (size_ > ASSAY_MAX_POINTS) {
    throw bad_input("the project needs more than {} coverage hooks and switches.\nNarrow 'sources' "
                    "in assay.toml.",
                    with_commas(ASSAY_MAX_POINTS));
  }
  update_file(memory, pack(ranges));

  for (const PlannedMutant& planned : plan.mutants) {
    mutant_points_.push_back(needs_point(planned) ? ranges[range_for(planned.mutant)].begin++ : 0);
  }
  for (const auto& [file, hooks] : plan.hooks) {
    std::uint32_t& next = ranges[file].begin;
    for (const Hook& hook : hooks) {
      hooks_[file].push_back(
          {&hook, hook.role == HookRole::mutant ? mutant_points_[hook.mutant] : next});
      next += points_used_by(hook);
    }
  }
}

std::vector<std::uint32_t> PointTable::entries() const {
  std::vector<std::uint32_t> points;
  for (const auto& [file, placed] : hooks_) {
    for (const auto& [hook, point] : placed) {
      if (marks_an_entry(*hook)) {
        points.push_back(point);
      }
    }
  }
  std::ranges::sort(points);
  return points;
}

std::vector<std::uint32_t> PointTable::lines_of(const Edit& edit, const Plan& plan) const {
  const Span edited = edit.span();
  const bool is_hooked = hooks_.contains(edit.file) && plan.functions.contains(edit.file);
  const FunctionSpan* function =
      is_hooked ? function_around(plan.functions.at(edit.file), edited) : nullptr;
  if (function == nullptr) {
    return {};
  }
  std::map<std::uint32_t, std::uint32_t> by_offset;
  for (const auto& [hook, point] : hooks_.at(edit.file)) {
    if (hook->role == HookRole::line && function->span.contains(hook->span)) {
      by_offset[hook->span.begin] = point;
    }
  }
  auto line = by_offset.upper_bound(edited.begin);
  if (line == by_offset.begin()) {
    return {};
  }
  std::vector<std::uint32_t> points;
  for (--line; line != by_offset.end() && line->first < edited.end; ++line) {
    points.push_back(line->second);
  }
  return points;
}

void PointTable::remove(const std::set<const Hook*>& hooks) {
  for (auto& [file, placed] : hooks_) {
    std::erase_if(placed, [&](const PlacedHook& one) { return hooks.contains(one.hook); });
  }
}

} // namespace assay
