#include "inspect/walker.h"

#include <algorithm>

namespace assay::inspect {
namespace {

using namespace clang;

/// The one that overrides all others.
const CXXMethodDecl* method_named(const CXXRecordDecl& record, const char* name) {
  for (const CXXMethodDecl* method : record.methods()) {
    if (plain_name(*method) == name) {
      return method;
    }
  }
  for (const CXXBaseSpecifier& base : record.bases()) {
    const CXXRecordDecl* inherited = base.getType()->getAsCXXRecordDecl();
    if (const CXXMethodDecl* method =
            inherited != nullptr ? method_named(*inherited, name) : nullptr) {
      return method;
    }
  }
  return nullptr;
}

/// The record, and then its bases.
std::vector<const CXXRecordDecl*> lineage_of(const CXXRecordDecl& record) {
  std::vector lineage{&record};
  record.forallBases([&](const CXXRecordDecl* base) {
    lineage.push_back(base);
    return true;
  });
  return lineage;
}

bool may_report_failure(const Term& pointer) {
  return pointer.origin != Origin::test && !pointer.is_operation("&", 1) &&
         !pointer.is_named({"what", "c_str"}) &&
         (pointer.kind != Term::Kind::call || pointer.origin == Origin::computed);
}

} // namespace

void Walker::run_fixture_method(const char* name) {
  const CXXMethodDecl* method = method_named(*fixture_, name);
  if (method != nullptr && can_follow(*method)) {
    follow(*method, {});
  } else if (method != nullptr && provenance_.owner_of(*method) != Owner::framework) {
    memory_.escape_all();
    note_possible_helper(*method);
  }
}

InspectedTest Walker::walk_case(const FunctionDecl& body) {
  const auto* method = dyn_cast<CXXMethodDecl>(&body);
  if (method == nullptr || method->isStatic()) {
    follow(body, {});
    return conclude();
  }
  fixture_ = method->getParent();
  for (const CXXConstructorDecl* constructor : fixture_->ctors()) {
    if (constructor->isDefaultConstructor()) {
      construct_fixture(*constructor);
    }
  }
  const bool is_cpputest = plain_name(body) == "testBody";
  run_fixture_method(is_cpputest ? "setup" : "SetUp");
  follow(body, {});
  run_fixture_method(is_cpputest ? "teardown" : "TearDown");
  for (const CXXRecordDecl* record : lineage_of(*fixture_)) {
    if (const auto* destructor = record->getDestructor();
        destructor != nullptr && can_follow(*destructor)) {
      follow(*destructor, {});
    }
  }
  return conclude();
}

InspectedTest Walker::walk_plain_test(const FunctionDecl& test,
                                      std::set<const FunctionDecl*> apart) {
  is_plain_ = test_.is_plain = true;
  apart_ = std::move(apart);
  follow(test, {});
  return conclude();
}

InspectedTest Walker::walk_helper(const FunctionDecl& helper) {
  follow(helper, {});
  return conclude();
}

/// Some grades depend on what the rest of the test does.
void Walker::settle(std::size_t position) {
  Finding& finding = findings_[position];
  if (finding.mock && !memory_.has_escaped(*finding.mock)) {
    finding.graded = {Grade::vacuous, "the mock is never handed to the code under test"};
  }
  const auto looks_into_it = [&](const Finding& later) {
    return later.graded.grade != Grade::vacuous && later.condition &&
           is_part_of(finding.graded.not_null, later.condition);
  };
  if (finding.graded.not_null && finding.graded.grade == Grade::vacuous &&
      std::ranges::any_of(std::span(findings_).subspan(position + 1), looks_into_it)) {
    finding.graded = {Grade::structural, "it guards a later assertion against a null pointer"};
  } else if (const Value pointer = finding.graded.not_null;
             pointer && finding.graded.grade == Grade::vacuous && may_report_failure(*pointer)) {
    finding.graded = {Grade::contract, "null would mean that the code has failed"};
    const Term& made = pointer->is_named({"get"}) && pointer->operands.size() == 1
                           ? *pointer->operands[0]
                           : *pointer;
    if (made.kind == Term::Kind::call && made.callee != nullptr) {
      finding.pointer_from = linkage_key(*static_cast<const FunctionDecl*>(made.callee));
    }
  }
}

InspectedTest Walker::conclude() {
  for (const CXXMethodDecl* lambda : std::vector(lambdas_)) {
    if (!followed_.contains(lambda) && !lambda->isDependentContext()) {
      is_reachable_ = false;
      follow(*lambda, {});
    }
  }
  std::set<std::tuple<SourceLocation, Grade, std::string>> seen;
  for (std::size_t position = 0; position < findings_.size(); ++position) {
    settle(position);
    const Finding& finding = findings_[position];
    // A helper's assertion counts once for each test, however often that calls it.
    if (seen.emplace(finding.place.getBegin(), finding.graded.grade, finding.checker).second) {
      test_.assertions.push_back(describe(finding));
    }
  }
  return std::move(test_);
}

} // namespace assay::inspect
