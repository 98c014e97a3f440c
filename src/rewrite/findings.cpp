#include "rewrite/findings.h"

#include <algorithm>

namespace assay {
namespace {

bool is_same_mutant(const Candidate& one, const Candidate& other) {
  return one.operator_name == other.operator_name && one.variant == other.variant &&
         one.edited == other.edited && one.pattern == other.pattern &&
         (one.caution != other.caution || one.replacement == other.replacement);
}

void reconcile_hooks(Candidate& kept, const Candidate& other) {
  if (!kept.hook) {
    return;
  }
  if (!other.hook || kept.hook->span != other.hook->span || kept.hook->form != other.hook->form) {
    kept.hook.reset();
    kept.built_alone_because =
        other.hook ? "its switch would differ between instantiations" : other.built_alone_because;
    return;
  }
  if (kept.hook->infection != other.hook->infection) {
    kept.hook->infection.clear();
  }
  kept.hook->in_constexpr = kept.hook->in_constexpr || other.hook->in_constexpr;
}

// The result must not depend on the order of the visits, which run in parallel.
void reconcile(Candidate& kept, Candidate other) {
  if (std::tie(other.caution, other.context) > std::tie(kept.caution, kept.context)) {
    std::swap(kept, other);
  }
  reconcile_hooks(kept, other);
  kept.ignored_because = std::max(kept.ignored_because, other.ignored_because);
  kept.shares_state = kept.shares_state || other.shares_state;
  kept.constness = std::max(kept.constness, other.constness);
  if (kept.constant != other.constant) {
    kept.constant.reset();
  }
}

/// Keeps the elements of `kept` that have a match in `others`, joined with it.
template <typename T, typename Matches, typename Join>
void intersect(std::vector<T>& kept, std::vector<T>& others, Matches matches, Join join) {
  std::vector<T> common;
  for (T& item : kept) {
    const auto match =
        std::ranges::find_if(others, [&](const T& other) { return matches(item, other); });
    if (match != others.end()) {
      join(item, *match);
      common.push_back(std::move(item));
    }
  }
  kept = std::move(common);
}

template <typename Key>
void add_visit(std::map<Key, Visit>& sites, const Key& key, Visit visit) {
  if (const auto known = sites.find(key); known != sites.end()) {
    known->second.absorb(std::move(visit));
  } else {
    sites.emplace(key, std::move(visit));
  }
}

} // namespace

void Visit::absorb(Visit other) {
  if (other.rank != rank) {
    if (other.rank > rank) {
      *this = std::move(other);
    }
    return;
  }
  intersect(candidates, other.candidates, is_same_mutant, reconcile);
  intersect(
      coverage_hooks, other.coverage_hooks,
      [](const Hook& a, const Hook& b) {
        return a.role == b.role && a.form == b.form && a.span == b.span;
      },
      [](Hook& a, const Hook& b) { a.in_constexpr = a.in_constexpr || b.in_constexpr; });
}

void FileFindings::add(std::uint32_t anchor, SiteKind kind, Visit visit) {
  add_visit(sites, {anchor, kind}, std::move(visit));
}

void FileFindings::add_pattern_site(Span node, Visit visit) {
  add_visit(pattern_sites, node, std::move(visit));
}

void Findings::absorb(Findings other) {
  for (auto& [name, theirs] : other.files) {
    FileFindings& ours = files[name];
    for (auto& [site, visit] : theirs.sites) {
      ours.add(site.first, site.second, std::move(visit));
    }
    for (auto& [node, visit] : theirs.pattern_sites) {
      ours.add_pattern_site(node, std::move(visit));
    }
    ours.noise.merge(theirs.noise);
    ours.frozen.merge(theirs.frozen);
    ours.counters.merge(theirs.counters);
    ours.line_numbers.merge(theirs.line_numbers);
    ours.evaluated_at_compile_time.merge(theirs.evaluated_at_compile_time);
    ours.checked_at_compile_time.merge(theirs.checked_at_compile_time);
  }
  for (auto& [declaration, theirs] : other.constants) {
    ConstantUses& ours = constants[declaration];
    ours.reads.merge(theirs.reads);
    ours.must_stay_constant = ours.must_stay_constant || theirs.must_stay_constant;
  }
  for (auto& [file, defined] : other.functions) {
    functions[file].merge(defined);
  }
  for (auto& [file, readers] : other.read_by) {
    read_by[file].merge(readers);
  }
  inputs.merge(other.inputs);
  warnings.merge(other.warnings);
  exposing_data.merge(other.exposing_data);
  tests.absorb(std::move(other.tests));
}

} // namespace assay
