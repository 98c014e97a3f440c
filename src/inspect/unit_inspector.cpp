#include "inspect/unit_inspector.h"

#include "inspect/own_harness.h"
#include "inspect/plain_tests.h"
#include "inspect/walker.h"
#include "support/files.h"
#include "support/glob.h"
#include "support/text.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <fmt/format.h>

#include <algorithm>

namespace assay {
namespace {

using namespace clang;
using namespace inspect;

/// Of a typed test, these many types are looked at.
constexpr std::size_t most_instances = 4;

/// The texts among a macro's arguments, with adjacent literals joined.
std::vector<std::string> texts_in(const MacroUse& use) {
  std::vector<std::string> texts;
  bool continues = false;
  for (const MacroUse::Word& word : use.words) {
    const bool is_text = word.text.starts_with('"');
    if (is_text) {
      const std::string_view inner = std::string_view(word.text).substr(1, word.text.size() - 2);
      (continues ? texts.back() : texts.emplace_back()) +=
          replace_all(replace_all(inner, "\\\"", "\""), "\\\\", "\\");
    }
    continues = is_text;
  }
  return texts;
}

/// The framework's name for the test, without any parameter.
std::string name_of(const MacroUse& use, const FunctionDecl& body, unsigned line) {
  if (!use.macro.arguments.empty()) {
    std::vector<std::string> parts(use.macro.arguments.size());
    for (const MacroUse::Word& word : use.words) {
      if (word.argument < parts.size()) {
        parts[word.argument] += word.text;
      }
    }
    return join(parts, use.macro.symbol);
  }
  if (use.name.starts_with("BOOST_")) {
    return use.name.ends_with("_F") ? use.words.at(1).text : use.words.front().text;
  }
  if (plain_name(body) != "TestBody") {
    const std::vector<std::string> texts = texts_in(use);
    const std::string title = texts.empty() ? fmt::format("the test in line {}", line) : texts[0];
    return contains(use.name, "SCENARIO") ? "Scenario: " + title : title;
  }
  const std::string suite = use.words.front().text;
  const std::string holder = plain_name(*cast<CXXMethodDecl>(body).getParent());
  // The class has the name after macros in it, such as MAYBE_Name, were expanded.
  if (holder.starts_with(suite + "_") && holder.ends_with("_Test")) {
    return suite + "." + holder.substr(suite.size() + 1, holder.size() - suite.size() - 6);
  }
  return suite + "." + use.words.back().text;
}

/// For a doctest decorator, unless it is given `false`.
bool is_decorated_with(const MacroUse& use, std::string_view decorator) {
  const auto word = std::ranges::find(use.words, decorator, &MacroUse::Word::text);
  return use.words.end() - word > 2 && word[1].text == "(" &&
         (word[2].text == ")" || word[2].text == "true");
}

/// As in Criterion's `.disabled = true`.
bool sets_field(const MacroUse& use, std::string_view field) {
  const auto word = std::ranges::find(use.words, field, &MacroUse::Word::text);
  return use.words.end() - word > 2 && word[1].text == "=" && word[2].text != "false" &&
         word[2].text != "0";
}

void apply_marks(const MacroUse& use, InspectedTest& test) {
  const std::vector<std::string> texts = texts_in(use);
  const std::string tags = texts.size() > 1 ? texts[1] : "";
  if (any_name_matches({"DISABLED_*", "*.DISABLED_*"}, test.name) ||
      (use.name == "Test" && sets_field(use, "disabled"))) {
    test.skipped_because = "it is disabled";
  } else if (contains(tags, "[.") || contains(tags, "[!hide]") || contains(tags, "[!benchmark]") ||
             is_decorated_with(use, "skip")) {
    test.skipped_because = "it does not run unless it is asked for";
  }
  if (contains(tags, "[!mayfail]") || is_decorated_with(use, "may_fail")) {
    for (Assertion& assertion : test.assertions) {
      assertion.grade = Grade::vacuous;
      assertion.reason = "the test is allowed to fail";
    }
  }
}

class Finder {
public:
  Finder(const ASTContext& ast, const MacroLog& macros, const ProjectFiles& files)
      : ast_(ast), macros_(macros), provenance_(ast, files) {}

  TestFindings find() {
    search(*ast_.getTranslationUnitDecl());
    for (const auto& [use, instances] : cases_) {
      add_case(*use, instances);
    }
    if (cases_.empty()) {
      add_plain_tests();
    }
    return std::move(found_);
  }

private:
  Walker walker() { return {ast_, macros_, provenance_}; }

  void search(const DeclContext& context) {
    for (const Decl* declaration : context.decls()) {
      if (provenance_.owner_of(declaration->getLocation()) != Owner::library) {
        consider(*declaration);
      }
    }
  }

  void consider(const Decl& declaration) {
    if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
      consider_function(*function);
    } else if (const auto* table = dyn_cast<VarDecl>(&declaration)) {
      if (table->hasInit() && provenance_.owner_of(*table) == Owner::test) {
        plain_tests_.note_uses(*table->getInit(), *table);
      }
    } else if (const auto* generic = dyn_cast<FunctionTemplateDecl>(&declaration)) {
      consider(*generic->getTemplatedDecl());
      llvm::for_each(generic->specializations(), [&](const Decl* one) { consider(*one); });
    } else if (const auto* family = dyn_cast<ClassTemplateDecl>(&declaration)) {
      llvm::for_each(family->specializations(), [&](const Decl* one) { consider(*one); });
    } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration)) {
      search(cast<DeclContext>(declaration));
    }
  }

  void consider_function(const FunctionDecl& function) {
    if (!function.doesThisDeclarationHaveABody() || function.getBody() == nullptr ||
        !seen_.insert(&function).second) {
      return;
    }
    const MacroUse* use = macros_.writer_of(function.getLocation());
    if (use != nullptr && use->macro.form == Form::test) {
      if (macros_.writer_of(function.getBody()->getBeginLoc()) != use && !use->words.empty()) {
        cases_[use].push_back(&function);
      }
      return;
    }
    const bool is_of_tests = provenance_.owner_of(function) == Owner::test;
    if (function.isMain()) {
      main_ = is_of_tests ? &function : nullptr;
    } else if (function.isExternallyVisible() && !function.isInlined() && !function.isTemplated() &&
               !function.isTemplateInstantiation() &&
               provenance_.owner_of(function) != Owner::framework) {
      const std::optional<OwnCheck> checked = is_of_tests ? check_made_by(function) : std::nullopt;
      if (checked) {
        found_.checkers.insert(check_key(function, *checked));
      }
      InspectedTest helper =
          is_of_tests && !checked ? walker().walk_helper(function) : InspectedTest();
      helper.file = is_of_tests ? provenance_.name_of(function.getLocation()) : "";
      found_.functions[linkage_key(function)] = std::move(helper);
    }
    if (is_of_tests) {
      of_tests_.push_back(&function);
    } else if (provenance_.facts_of(function.getReturnType()).shape == Shape::pointer &&
               is_never_null(function)) {
      found_.never_null.insert(linkage_key(function));
    }
  }

  InspectedTest& add(InspectedTest test, SourceLocation place) {
    const SourceManager& sources = ast_.getSourceManager();
    test.file = provenance_.name_of(place);
    test.line = sources.getSpellingLineNumber(sources.getFileLoc(place));
    return found_.tests.emplace_back(std::move(test));
  }

  void add_case(const MacroUse& use, const std::vector<const FunctionDecl*>& instances) {
    std::vector<const FunctionDecl*> concrete = instances;
    std::erase_if(concrete, std::mem_fn(&FunctionDecl::isDependentContext));
    concrete.resize(std::min(concrete.size(), most_instances));
    // All are kept, and `resolve_tests` chooses among them.
    for (const FunctionDecl* body : concrete.empty() ? std::vector{instances[0]} : concrete) {
      InspectedTest& test =
          add(concrete.empty() ? InspectedTest{.skipped_because = "no type instantiates it"}
                               : walker().walk_case(*body),
              use.range.getBegin());
      test.name = name_of(use, *body, test.line);
      apply_marks(use, test);
    }
  }

  void add_plain_tests() {
    for (const FunctionDecl* function : of_tests_) {
      plain_tests_.note_uses(*function->getBody(), *function);
    }
    std::set<const FunctionDecl*> apart;
    std::vector<const FunctionDecl*> suites;
    for (const FunctionDecl* function : of_tests_) {
      if (is_qt_test(*function)) {
        InspectedTest& test = add(walker().walk_case(*function), function->getLocation());
        test.name = plain_name(*function);
        test.is_plain = true; // Another test may call it.
        apart.insert(function->getCanonicalDecl());
      }
      if (!plain_tests_.may_be_a_test(*function)) {
        continue;
      }
      if (plain_tests_.count_tests_started_by(*function) > 1) {
        suites.push_back(function);
      } else if (add_plain_test(*function, {}, plain_tests_.is_surely_a_test(*function))) {
        apart.insert(function->getCanonicalDecl());
      }
    }
    for (const FunctionDecl* suite : suites) {
      apart.insert(suite->getCanonicalDecl());
    }
    forget_tests_in_helpers();
    for (const FunctionDecl* suite : suites) {
      add_plain_test(*suite, apart, /*is_sure=*/false);
    }
    if (main_ != nullptr) {
      add_main(apart);
    }
  }

  /// Or a `main` in another unit, which calls such a function, would have all their assertions too.
  void forget_tests_in_helpers() {
    for (const FunctionDecl* function : of_tests_) {
      const auto helper = found_.functions.find(linkage_key(*function));
      if (helper != found_.functions.end() && plain_tests_.count_tests_started_by(*function) > 1) {
        helper->second.assertions.clear();
      }
    }
  }

  /// False if it is none after all.
  bool add_plain_test(const FunctionDecl& function, std::set<const FunctionDecl*> apart,
                      bool is_sure) {
    InspectedTest test = walker().walk_plain_test(function, std::move(apart));
    const bool may_assert = !test.assertions.empty() || !test.unseen.empty();
    if (!is_sure && (!may_assert || (main_ != nullptr && !function.isReferenced()))) {
      return false;
    }
    test.name = plain_name(function);
    test.key = is_sure ? "" : linkage_key(function);
    add(std::move(test), function.getLocation());
    return true;
  }

  void add_main(const std::set<const FunctionDecl*>& apart) {
    InspectedTest rest = walker().walk_plain_test(*main_, apart);
    const bool only_starts = !apart.empty() || plain_tests_.count_tests_started_by(*main_) > 1 ||
                             starts_a_framework(*main_->getBody());
    // A `main` that starts other tests is a test itself only if it has an assertion of its own.
    if (!only_starts || std::ranges::any_of(rest.assertions, [&](const Assertion& one) {
          return any_name_matches({"*assert*", "*check*", "*expect*"},
                                  to_lower(one.code.substr(0, one.code.find('('))));
        })) {
      add(std::move(rest), main_->getLocation()).name =
          fs::path(provenance_.name_of(main_->getLocation())).stem();
    }
  }

  bool starts_a_framework(const Stmt& statement) {
    const auto* call = dyn_cast<CallExpr>(&statement);
    const FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
    return (callee != nullptr && (provenance_.owner_of(*callee) == Owner::framework ||
                                  plain_name(*callee) == "RUN_ALL_TESTS")) ||
           llvm::any_of(statement.children(), [&](const Stmt* child) {
             return child != nullptr && starts_a_framework(*child);
           });
  }

  const ASTContext& ast_;
  const MacroLog& macros_;
  Provenance provenance_;
  std::set<const FunctionDecl*> seen_;
  std::map<const MacroUse*, std::vector<const FunctionDecl*>> cases_;
  std::vector<const FunctionDecl*> of_tests_; ///< The functions that the test code defines.
  PlainTests plain_tests_;
  const FunctionDecl* main_ = nullptr;
  TestFindings found_;
};

} // namespace

TestFindings UnitInspector::inspect(const ASTContext& ast) const {
  return Finder(ast, macros_, files_).find();
}

} // namespace assay
