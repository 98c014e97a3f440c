// Turns a match of a pattern into a mutant.
#pragma once

#include "rewrite/pattern_matcher.h"
#include "rewrite/syntax/site.h"

#include <set>

namespace assay {

/// The bound nodes that a rule refers to.
std::set<std::string> names_used_by(const PatternRule& rule);

/// Where the target is written, if the rule's further conditions hold.
std::optional<Range> target_of(const Site& site, const PatternMatch& match);

/// Offers the rule's own edit, if it can be written and changes something. `node` is what matched.
void offer_pattern_edit(Site& site, const clang::Stmt& node, const PatternMatch& match);

} // namespace assay
