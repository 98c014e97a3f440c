// What the `catalog` commands share.
#pragma once

#include "cli/command.h"
#include "runner/catalog_work.h"

namespace assay {

/// A work copy that is parsed, and is built once an entry is checked. It leaves the catalog out of
/// the plan, so that one stale entry does not stand in the way of adding another.
struct CatalogBench {
  CatalogBench(const Invocation& invocation, std::uint64_t jobs)
      : session(invocation.session(jobs)), campaign(session, {.with_catalog = false}),
        code(code_of(campaign.workspace(), campaign.survey())) {}

  /// Whether an entry or a mutant has this id.
  bool is_taken(const std::string& id) const;
  /// The entry that makes the same mutant. Null if there is none.
  const Defect* twin_of(const Mutant& mutant);

  Session session;
  Campaign campaign;
  CodeIndex code;
};

/// All but its id and its edits.
Defect defect_of_fix(const std::string& subject, const std::string& source);

OrderedJson json_of(const Defect& defect);

} // namespace assay
