#include "trace/variation.h"

#include "support/interrupt.h"
#include "trace/regions.h"

#include <algorithm>
#include <set>

namespace assay::trace {
namespace {

using Runs = std::set<std::size_t>;

/// Pictures that differ only in what could be a clock.
struct Family {
  Picture first;
  std::map<std::string_view, Runs> members;
  std::vector<Box> changed; ///< No two overlap.
};

void add_box(Box box, std::vector<Box>& boxes) {
  const auto overlaps = [&](const Box& other) { return box.overlaps(other); };
  for (auto other = std::ranges::find_if(boxes, overlaps); other != boxes.end();
       other = std::ranges::find_if(boxes, overlaps)) {
    box.include(*other);
    boxes.erase(other);
  }
  boxes.push_back(box);
}

void add_to_family(std::string_view bytes, const std::string& name, const Runs& runs,
                   std::vector<Family>& families) {
  Picture picture = decode_picture(bytes, name);
  const std::vector everywhere{Box{0, 0, picture.width, picture.height}};
  const auto family = std::ranges::find_if(families, [&](const Family& one) {
    return compare(one.first, picture, everywhere).answer == Answer::same;
  });
  if (family == families.end()) {
    families.push_back({std::move(picture), {{bytes, runs}}});
    return;
  }
  family->members[bytes] = runs;
  const Changes changes(family->first, picture);
  for (const Box& region : changes.regions()) {
    if (!changes.is_noise(region)) {
      add_box(changes.word_around(region), family->changed);
    }
  }
}

Picture cut_out(const Picture& picture, const Box& box) {
  const Box inside{box.left, box.top, std::min(box.right, picture.width),
                   std::min(box.bottom, picture.height)};
  Picture part{inside.width(), inside.height(), picture.is_lossy};
  inside.each([&](int x, int y) { part.pixels.push_back(picture.at(x, y)); });
  return part;
}

/// What one box of a family has shown, and in which runs.
class Contents {
public:
  void add(Picture part, const Runs& runs) {
    const auto known = std::ranges::find_if(seen_, [&](const auto& one) {
      const Changes changes(one.first, part);
      return std::ranges::all_of(changes.regions(),
                                 [&](const Box& region) { return changes.is_noise(region); });
    });
    (known != seen_.end() ? *known : seen_.emplace_back(std::move(part), Runs()))
        .second.insert(runs.begin(), runs.end());
    runs_.insert(runs.begin(), runs.end());
  }

  /// A total that goes from 0.00 to 49.99 in every run changes, but does not vary among them.
  bool varies() const {
    return std::ranges::none_of(seen_, [&](const auto& one) { return one.second == runs_; });
  }

private:
  std::vector<std::pair<Picture, Runs>> seen_;
  Runs runs_;
};

std::vector<Box> varying_in(const Family& family) {
  std::vector<Contents> contents(family.changed.size());
  for (const auto& [bytes, runs] : contents.empty() ? decltype(family.members)() : family.members) {
    const Picture picture = decode_picture(bytes, "");
    for (std::size_t box = 0; box < contents.size(); ++box) {
      contents[box].add(cut_out(picture, family.changed[box]), runs);
    }
  }
  std::vector<Box> varying;
  for (std::size_t box = 0; box < contents.size(); ++box) {
    if (contents[box].varies()) {
      varying.push_back(family.changed[box]);
    }
  }
  return varying;
}

} // namespace

Variation variation_among(const std::vector<Trace>& traces) {
  std::map<std::string_view, Runs> runs_of;
  std::vector<const Step*> firsts;
  for (std::size_t run = 0; run < traces.size(); ++run) {
    for (const Step& step : traces[run].steps) {
      if (!step.picture.empty() && runs_of[step.picture].empty()) {
        firsts.push_back(&step);
      }
      runs_of[step.picture].insert(run);
    }
  }
  std::vector<Family> families;
  for (const Step* step : firsts) {
    throw_if_interrupted();
    add_to_family(step->picture, step->state.get<std::string>(), runs_of[step->picture], families);
  }
  Variation variation;
  for (const Family& family : families) {
    const std::vector<Box> varying = varying_in(family);
    for (const auto& [bytes, runs] : family.members) {
      variation[bytes] = varying;
    }
  }
  return variation;
}

} // namespace assay::trace
