// Ties the syntax tree back to the frameworks' macros, which the preprocessor has taken out.
//
// Each token of an expansion leads back to the macro's name or to one of its arguments. That finds
// an assertion and its operands without knowing what any version of a framework expands it to.
#pragma once

#include "inspect/framework_macros.h"

#include <clang/AST/Stmt.h>
#include <clang/Lex/Token.h>
#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <map>
#include <set>

namespace clang {
class MacroArgs;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace assay::inspect {

struct MacroUse {
  struct Word {
    std::string text;
    unsigned argument = 0;
  };

  FrameworkMacro macro;
  std::string name;
  clang::SourceRange range;
  std::vector<Word> words; ///< The tokens of all of its arguments.
};

/// A statement or an expression that the user wrote among a macro's arguments.
struct Operand {
  const clang::Stmt* node = nullptr;
  std::size_t first_word = 0;
  std::size_t last_word = 0;
};

class MacroLog {
public:
  /// It must outlive the preprocessing.
  explicit MacroLog(clang::Preprocessor& preprocessor);

  bool is_empty() const { return uses_.empty(); }
  /// Whether the file uses an assertion of a framework.
  bool has_framework_assertions(clang::FileID file) const { return asserting_.contains(file); }
  /// Whether a macro there leaves out an argument that would throw or abort if it were evaluated.
  bool drops_a_failure_in(clang::SourceRange range) const;

  /// The use whose macro wrote this token, if any did.
  const MacroUse* writer_of(clang::SourceLocation location) const;
  /// In order. `expansion` is the statement that the use became.
  std::vector<Operand> operands_of(const MacroUse& use, const clang::Stmt& expansion) const;

  void note(const clang::Token& name, const clang::MacroInfo& definition, clang::SourceRange range,
            const clang::MacroArgs& arguments);

private:
  void note_dropped_failures(const clang::MacroInfo& definition, const clang::MacroArgs& arguments);
  /// One step towards the token that the user wrote. Invalid at the end.
  clang::SourceLocation step_back(clang::SourceLocation location) const;
  std::optional<std::size_t> word_of(const MacroUse& use, clang::SourceLocation location) const;
  void collect(const MacroUse& use, const clang::Stmt& node, std::vector<Operand>& found) const;

  const clang::Preprocessor& preprocessor_;
  std::deque<MacroUse> uses_;
  llvm::DenseMap<clang::SourceLocation, const MacroUse*> by_name_;
  std::map<std::pair<const MacroUse*, clang::SourceLocation>, std::size_t> words_;
  std::set<clang::FileID> asserting_;
  std::vector<clang::SourceLocation> dropped_failures_;
};

} // namespace assay::inspect
