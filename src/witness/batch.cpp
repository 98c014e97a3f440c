#include "witness/batch.h"

#include "support/parallel.h"

#include <algorithm>

namespace assay::witness {
namespace {

Datum as_bytes(const Points& points) {
  return Datum::of_text(
      {reinterpret_cast<const char*>(points.data()), points.size() * sizeof(std::uint32_t)});
}

Points points_in(const std::string& bytes) {
  Points points(bytes.size() / sizeof(std::uint32_t));
  bytes.copy(reinterpret_cast<char*>(points.data()), points.size() * sizeof(std::uint32_t));
  return points;
}

Outcome outcome_of(std::vector<Datum> fields) {
  constexpr std::size_t all_fields = 7;
  fields.resize(all_fields);
  return {static_cast<RunEnding>(fields[0].index()),
          static_cast<std::uint64_t>(fields[1].number),
          std::move(fields[2].items),
          fields[3].text,
          fields[4].text,
          points_in(fields[5].text),
          points_in(fields[6].text)};
}

} // namespace

std::string encoded(const Batch& batch) {
  Datum all =
      Datum::list({Datum::whole(batch.care), as_bytes(batch.watched), as_bytes(batch.uncovered)});
  for (const Job& job : batch.jobs) {
    all.items.insert(all.items.end(), {Datum::whole(job.point), Datum::whole(job.budget),
                                       Datum::of_text(encoded(datum_of(*job.script)))});
  }
  return encoded(all);
}

std::vector<Outcome> outcomes_in(std::string_view bytes, std::size_t count) {
  std::vector<Outcome> outcomes;
  while (std::optional<Datum> record = take_datum(bytes)) {
    outcomes.push_back(outcome_of(std::move(record->items)));
  }
  outcomes.resize(count);
  return outcomes;
}

bool differ(const Outcome& one, const Outcome& other) {
  return one.thrown != other.thrown || one.message != other.message ||
         differ(Datum::list(one.results), Datum::list(other.results));
}

std::vector<Outcome> HarnessRunner::run_in_parallel(const Batch& batch) const {
  const std::size_t part_size = batch.care > 0 ? 32 : 512;
  std::vector<Outcome> outcomes(batch.jobs.size());
  parallel_for((batch.jobs.size() + part_size - 1) / part_size, threads,
               [&](std::size_t part, std::size_t thread) {
                 const auto first = static_cast<std::ptrdiff_t>(part * part_size);
                 const auto end = static_cast<std::ptrdiff_t>(
                     std::min((part + 1) * part_size, batch.jobs.size()));
                 const Batch some{batch.program,
                                  batch.care,
                                  batch.watched,
                                  batch.uncovered,
                                  {batch.jobs.begin() + first, batch.jobs.begin() + end}};
                 std::ranges::move(run(some, thread), outcomes.begin() + first);
               });
  return outcomes;
}

} // namespace assay::witness
