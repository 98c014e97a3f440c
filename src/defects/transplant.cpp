#include "defects/transplant.h"

#include "defects/alignment.h"
#include "defects/statements.h"

#include <algorithm>

namespace assay {
namespace {

/// Some code as the fix left it, and what stands in its place today.
struct Counterparts {
  Stretch then;
  Stretch now;
};

struct Body {
  const IndexedFile* file = nullptr;
  Counterparts blocks;
};

/// Today's function of that name which is most like it. With no name, any that is much like it.
Body likest_body(const IndexedFile& after, Stretch block, const std::string& name,
                 const std::vector<const IndexedFile*>& files) {
  Body best;
  double most = name.empty() ? 0.7 : 0.2;
  for (const IndexedFile* file : files) {
    for (const auto& [span, qualified] : file->functions) {
      if (!name.empty() && qualified != name && !qualified.ends_with("::" + name)) {
        continue;
      }
      const std::vector<Stretch> blocks = blocks_in(*file, stretch_of(*file, span));
      const double similarity =
          blocks.empty() ? 0 : similarity_of(block.in(after), blocks.back().in(*file));
      if (similarity > most) {
        most = similarity;
        best = {file, {block, blocks.back()}};
      }
    }
  }
  return best;
}

Body body_around(const IndexedFile& after, Stretch changed,
                 const std::vector<const IndexedFile*>& files) {
  std::optional<Stretch> outermost;
  for (const Stretch block : blocks_around(after, changed)) {
    if (const std::string name(name_before(after, block)); !name.empty()) {
      outermost = block;
      if (const Body body = likest_body(after, block, name, files); body.file != nullptr) {
        return body;
      }
    }
  }
  return outermost ? likest_body(after, *outermost, "", files) : Body();
}

/// The statements of two blocks that descend from each other, in order.
std::vector<Counterparts> paired_statements(const IndexedFile& after, const IndexedFile& today,
                                            Counterparts blocks) {
  const std::vector<Stretch> then = statements_in(after, blocks.then);
  const std::vector<Stretch> now = statements_in(today, blocks.now);
  // The best sum of similarities for the statements from [i] and from [j] on.
  std::vector best(then.size() + 1, std::vector<double>(now.size() + 1));
  for (std::size_t i = then.size(); i-- > 0;) {
    for (std::size_t j = now.size(); j-- > 0;) {
      const double gain = similarity_of(then[i].in(after), now[j].in(today)) - 0.55;
      best[i][j] = std::max({best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + gain});
    }
  }
  std::vector<Counterparts> pairs;
  for (std::size_t i = 0, j = 0; i < then.size() && j < now.size();) {
    if (best[i][j] <= best[i + 1][j]) {
      ++i;
    } else if (best[i][j] <= best[i][j + 1]) {
      ++j;
    } else {
      pairs.push_back({then[i++], now[j++]});
    }
  }
  return pairs;
}

/// All that lies between the nearest pairs on either side of `changed`, skipping `margin` of them.
Counterparts between_pairs(const std::vector<Counterparts>& pairs, Counterparts blocks,
                           Stretch changed, std::size_t margin) {
  const auto count = [&](const auto& test) {
    return static_cast<std::size_t>(std::ranges::count_if(pairs, test));
  };
  const std::size_t before =
      count([&](const Counterparts& one) { return one.then.end <= changed.begin; });
  const std::size_t behind =
      count([&](const Counterparts& one) { return one.then.begin >= changed.end; });
  if (before > margin) {
    blocks.then.begin = pairs[before - margin - 1].then.end;
    blocks.now.begin = pairs[before - margin - 1].now.end;
  }
  if (behind > margin) {
    blocks.then.end = pairs[pairs.size() - behind + margin].then.begin;
    blocks.now.end = pairs[pairs.size() - behind + margin].now.begin;
  }
  return blocks;
}

/// The block of one of the pairs that holds all of `changed`, and today's that is most like it.
std::optional<Counterparts> inner_blocks(const IndexedFile& after, const IndexedFile& today,
                                         const std::vector<Counterparts>& pairs, Stretch changed) {
  for (const Counterparts& pair : pairs) {
    for (const Stretch block : blocks_in(after, pair.then)) {
      const std::vector<Stretch> blocks =
          block.contains(changed) ? blocks_in(today, pair.now) : std::vector<Stretch>();
      if (!blocks.empty()) {
        return Counterparts{block, std::ranges::max(blocks, {}, [&](Stretch one) {
                              return similarity_of(block.in(after), one.in(today));
                            })};
      }
    }
  }
  return std::nullopt;
}

/// One for each size of transplant.
std::vector<Counterparts> regions_around(const IndexedFile& after, const Body& body,
                                         Stretch changed) {
  std::vector<Counterparts> regions;
  for (std::optional blocks = body.blocks; blocks;) {
    const std::vector<Counterparts> pairs = paired_statements(after, *body.file, *blocks);
    regions.insert(regions.begin(), {between_pairs(pairs, *blocks, changed, 0),
                                     between_pairs(pairs, *blocks, changed, 2)});
    blocks = inner_blocks(after, *body.file, pairs, changed);
  }
  regions.resize(transplant_sizes - 1, body.blocks);
  regions.push_back(body.blocks);
  return regions;
}

/// Adds nothing if today's code reads so already.
void put_back(const IndexedFile& from, Stretch code, const NewNames& names,
              const IndexedFile& today, Stretch place, std::vector<Edit>& edits) {
  const Span span = with_gaps(today, place);
  Edit edit{today.name, span.begin, today.text_in(span),
            renamed(from.text_in(with_gaps(from, code)), names)};
  if (code_hash_of(edit.original) != code_hash_of(edit.replacement) &&
      std::ranges::none_of(edits, [&](const Edit& other) { return edit.overlaps(other); })) {
    edits.push_back(std::move(edit));
  }
}

/// `whole` reaches from the first change in the function to the last.
void transplant(const TokenChanges& changes, const TokenChange& whole, const Body& body,
                Transplants& transplants) {
  const IndexedFile& today = *body.file;
  const std::vector<Counterparts> regions = regions_around(changes.after, body, whole.after);
  NewNames names;
  for (const auto& [then, now] : regions) {
    names.merge(new_names_in(then.in(changes.after), now.in(today)));
  }
  for (std::size_t size = 0; size < transplant_sizes; ++size) {
    const auto [then, now] = regions[size];
    const Stretch before{whole.before.begin - (whole.after.begin - then.begin),
                         whole.before.end + (then.end - whole.after.end)};
    put_back(changes.before, before, names, today, now, transplants.at(size).faulty);
    put_back(changes.after, then, names, today, now, transplants.at(size).fixed);
  }
}

} // namespace

void add_transplants(const FilePatch& fix, CodeIndex& code, const std::vector<std::string>& files,
                     Transplants& transplants) {
  std::vector<const IndexedFile*> places;
  for (const std::string& name : files) { // Its own file wins a tie.
    places.insert(name == fix.path ? places.begin() : places.end(), code.file(name));
  }
  for (const PatchHunk& hunk : fix.hunks) {
    const TokenChanges changes(side_of(hunk, '-'), side_of(hunk, '+'));
    for (auto next = changes.all.begin(); next != changes.all.end();) {
      TokenChange whole = *next++;
      const Body body = body_around(changes.after, whole.after, places);
      if (body.file == nullptr) {
        continue;
      }
      for (; next != changes.all.end() && body.blocks.then.contains(next->after); ++next) {
        whole.before.end = next->before.end;
        whole.after.end = next->after.end;
      }
      transplant(changes, whole, body, transplants);
    }
  }
}

} // namespace assay
