// What the tests' source says about their assertions. docs/inspect.md describes the grades.
#pragma once

#include "support/serializable.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace assay {

enum class Grade { opaque, strict, contract, relational, structural, blurry, weak, vacuous };
ASSAY_NAMED_ENUM(Grade, "opaque", "strict", "contract", "relational", "structural", "blurry",
                 "weak", "vacuous")

enum class TestVerdict { opaque, ok, empty, vacuous, skipped };
ASSAY_NAMED_ENUM(TestVerdict, "opaque", "ok", "empty", "vacuous", "skipped")

struct Assertion {
  std::string file;
  std::uint32_t line = 0;
  std::string code;
  Grade grade = Grade::opaque;
  std::string reason;
  // These two are settled once every unit has been seen: see `TestFindings`.
  std::string pointer_from; ///< The function whose result it checks for null, and no more.
  std::string checker;      ///< It is an assertion only if this parameter checks its argument.

  bool operator==(const Assertion&) const = default;
};
ASSAY_SERIALIZABLE(Assertion, file, line, code, grade, reason, pointer_from, checker)

struct InspectedTest {
  std::string name;
  std::string file;
  std::uint32_t line = 0;
  bool is_plain = false;       ///< A function of a program without a framework.
  std::string skipped_because; ///< Empty if it runs.
  std::vector<Assertion> assertions;
  /// Why it may assert more than can be seen. Empty if all of it was followed.
  std::string doubt;
  /// The functions that it calls and that other units define, which may be helpers that assert.
  /// The value is the doubt that remains if no unit defines the function.
  std::map<std::string, std::string> unseen;
  /// Its name among those, if it is a function whose caller is in another unit.
  std::string key;
  /// In a result: the tests that this declaration gives rise to.
  std::vector<std::uint32_t> runs_as;

  TestVerdict verdict() const;
  /// Why the verdict is not `ok`. Empty if it is.
  std::string reason() const;
};
ASSAY_SERIALIZABLE(InspectedTest, name, file, line, is_plain, skipped_because, assertions, doubt,
                   unseen, key, runs_as)

} // namespace assay
