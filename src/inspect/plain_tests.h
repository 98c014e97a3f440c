// Finds the tests of a unit that no macro of a framework declares.
#pragma once

#include "inspect/provenance.h"

namespace assay::inspect {

class PlainTests {
public:
  /// Notes the functions that this body or initialiser of the test code calls or registers.
  void note_uses(const clang::Stmt& code, const clang::Decl& owner);

  /// By its name, or by the macro that registers it. It is a test even if it asserts nothing.
  bool is_surely_a_test(const clang::FunctionDecl& function) const;
  /// It is a test if it asserts: it is handed to a runner, or only another unit can call it.
  bool may_be_a_test(const clang::FunctionDecl& function) const;
  /// How many of the functions that it calls or registers may be tests.
  std::size_t count_tests_started_by(const clang::FunctionDecl& function) const;

private:
  void note(const clang::DeclRefExpr& name, const clang::Decl& owner, bool is_registered);

  // Each by its first declaration.
  std::map<const clang::Decl*, std::set<const clang::FunctionDecl*>> used_by_;
  std::set<const clang::FunctionDecl*> registered_;
  std::set<const clang::FunctionDecl*> registered_as_test_;
};

/// Whether it is a private slot that Qt Test runs as a test.
bool is_qt_test(const clang::FunctionDecl& function);

} // namespace assay::inspect
