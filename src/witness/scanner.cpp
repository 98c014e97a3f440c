#include "witness/scanner.h"

#include "helper/compiler_line.h"
#include "rewrite/frontend.h"
#include "rewrite/scope.h"
#include "support/glob.h"
#include "support/parallel.h"
#include "witness/function_facts.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>

#include <fmt/format.h>

#include <algorithm>

namespace assay::witness {
namespace {

using namespace clang;

struct Declared {
  Callable callable;
  std::string definition; ///< What must be among `Findings::definitions`. Empty if nothing.
};

struct Findings {
  Api api;
  std::vector<Declared> declared;
  /// For each function that is defined: the file to include for that, if it is a header.
  std::map<std::string, std::string> definitions;
};

class UnitScanner {
public:
  UnitScanner(ASTContext& ast, const Unit& unit, const PlanInput& input, bool includes_sources,
              Findings& findings)
      : ast_(ast), sources_(ast.getSourceManager()), unit_(unit), input_(input),
        includes_sources_(includes_sources), findings_(findings),
        types_(ast, [this](const Decl& declaration) { return file_to_include(declaration); }) {}

  void scan(const DeclContext& context) {
    for (const Decl* declaration : context.decls()) {
      if (!name_of(file_of(*declaration)).empty() || isa<LinkageSpecDecl>(declaration)) {
        scan(*declaration);
      }
    }
  }

private:
  FileID file_of(const Decl& declaration) const {
    return sources_.getFileID(sources_.getExpansionLoc(declaration.getLocation()));
  }

  /// Empty for a file that is not a part of the code under test.
  const std::string& name_of(FileID file) {
    const auto [known, is_new] = names_.try_emplace(file);
    if (const auto on_disk = is_new ? sources_.getFileEntryRefForID(file) : std::nullopt) {
      std::error_code ignored;
      const std::string name = input_.name_of(
          fs::weakly_canonical(fs::path(unit_.directory) / on_disk->getName().str(), ignored));
      known->second =
          input_.test_files.contains(name) || input_.vendored_files.contains(name) ? "" : name;
      if (!ast_.getLangOpts().CPlusPlus) {
        findings_.api.c_files.insert(known->second);
      }
    }
    return known->second;
  }

  std::string file_to_include(const Decl& declaration) {
    FileID file = file_of(declaration);
    // Such a file makes sense only where its header includes it.
    while (any_name_matches({"*.inc", "*.inl", "*.ipp", "*.tpp", "*.tcc", "*.txx", "*.def"},
                            fs::path(name_of(file)).filename().native())) {
      file = sources_.getFileID(sources_.getIncludeLoc(file));
    }
    return is_source_file(name_of(file)) && !includes_sources_ ? "" : name_of(file);
  }

  void scan(const Decl& declaration) {
    if (const auto* function = dyn_cast<FunctionDecl>(&declaration)) {
      scan_function(*function);
    } else if (const auto* record = dyn_cast<RecordDecl>(&declaration)) {
      scan_record(*record);
    } else if (const auto* befriended = dyn_cast<FriendDecl>(&declaration)) {
      if (const auto* hidden = dyn_cast_or_null<FunctionDecl>(befriended->getFriendDecl())) {
        scan_function(*hidden);
      }
    } else if (const auto* functions = dyn_cast<FunctionTemplateDecl>(&declaration)) {
      facts_of(*functions->getTemplatedDecl()).why_not_callable =
          "it is a template, and no instance of it can be called";
      std::ranges::for_each(functions->specializations(),
                            [&](const FunctionDecl* one) { scan_function(*one); });
    } else if (const auto* records = dyn_cast<ClassTemplateDecl>(&declaration)) {
      std::for_each(records->spec_begin(), records->spec_end(),
                    [&](const RecordDecl* one) { scan_record(*one); });
    } else if (isa<NamespaceDecl, LinkageSpecDecl>(declaration)) {
      scan(*cast<DeclContext>(&declaration));
    }
  }

  FunctionFacts& facts_of(const FunctionDecl& function) {
    return findings_.api.functions[qualified_name(function)];
  }

  std::string identity_of(const FunctionDecl& function) const {
    // C and C++ spell some types differently.
    return function.isExternC() ? function.getNameAsString()
                                : types_.spelled(function) + types_.spelled(function.getType());
  }

  void scan_function(const FunctionDecl& function) {
    if (function.isDependentContext() || function.isImplicit() || !seen_.insert(&function).second) {
      return;
    }
    if (function.doesThisDeclarationHaveABody()) {
      note_facts(function, types_, findings_.api);
    }
    if (function.isThisDeclarationADefinition() ||
        function.getTemplateInstantiationPattern() != nullptr) {
      const FunctionDecl* pattern = function.getTemplateInstantiationPattern();
      const std::string file = file_to_include(pattern != nullptr ? *pattern : function);
      findings_.definitions[identity_of(function)] =
          is_source_file(file) || (pattern == nullptr && !function.isInlined()) ? "" : file;
    }
    if (function.isFirstDecl()) {
      const auto* method = dyn_cast<CXXMethodDecl>(&function);
      add(function, method != nullptr ? method->getParent() : nullptr);
    }
  }

  void scan_record(const RecordDecl& record) {
    if (!record.isThisDeclarationADefinition() || record.isDependentContext() ||
        !seen_.insert(&record).second) {
      return;
    }
    scan(static_cast<const DeclContext&>(record));
    types_.take_files();
    const std::optional<ValueType> object = types_.object(types_.type_of(record));
    if (!object || !types_.is_visible(record)) {
      return;
    }
    add_plain_constructors(record, *object);
    for (const FieldDecl* field : record.fields()) {
      const std::optional<ValueType> value =
          types_.is_visible(*field) ? types_.data(field->getType()) : std::nullopt;
      if (value && !record.isUnion()) {
        keep({Callable::Form::field,
              field->getName().str(),
              "",
              {{.type = *object}},
              {.type = *value}},
             record);
      }
    }
    if (const auto* derived = dyn_cast<CXXRecordDecl>(&record)) {
      add_inherited(*derived, *derived);
    }
  }

  /// Adds the implicit ways to make the object: with no argument, and from its fields' values.
  void add_plain_constructors(const RecordDecl& record, const ValueType& object) {
    findings_.api
        .functions[qualified_name(record)]; // It stands for the initialisers of its fields.
    Callable maker{Callable::Form::constructor,
                   object.spelling,
                   qualified_name(record),
                   {},
                   {.type = object, .is_mutable = true}};
    const auto* with_members = dyn_cast<CXXRecordDecl>(&record);
    if (with_members == nullptr ||
        (!with_members->hasUserDeclaredConstructor() && !with_members->isAbstract())) {
      keep(maker, record);
    }
    if (const std::optional<ValueType> fields = types_.data(types_.type_of(record))) {
      maker.parameters = {{.name = "fields", .type = *fields}};
      keep(maker, record);
    }
  }

  void add_inherited(const CXXRecordDecl& record, const CXXRecordDecl& derived) {
    for (const CXXBaseSpecifier& specifier : record.bases()) {
      const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
      if (base == nullptr || specifier.getAccessSpecifier() != AS_public ||
          !types_.is_visible(*base)) {
        continue;
      }
      for (const CXXMethodDecl* method : base->methods()) {
        if (method->isInstance() && method->getIdentifier() != nullptr &&
            derived.lookup(method->getDeclName()).empty()) {
          add(*method, &derived);
        }
      }
      add_inherited(*base, derived);
    }
  }

  void keep(Callable callable, const Decl& declaration, std::string definition = "") {
    callable.files = types_.take_files();
    callable.files.insert(file_to_include(declaration));
    findings_.declared.push_back({std::move(callable), std::move(definition)});
  }

  std::string obstacle_to(const FunctionDecl& function) {
    if (function.getAccess() == AS_private || function.getAccess() == AS_protected) {
      return "it is not public";
    }
    if (!types_.is_visible(function)) {
      return file_to_include(function).empty() ? "no header declares it"
                                               : "its class is not public";
    }
    const auto* constructor = dyn_cast<CXXConstructorDecl>(&function);
    const bool is_postfix = function.getNumParams() > (isa<CXXMethodDecl>(function) ? 0 : 1) &&
                            (function.getOverloadedOperator() == OO_PlusPlus ||
                             function.getOverloadedOperator() == OO_MinusMinus);
    if (function.isDeleted() || function.isVariadic() || function.isMain() ||
        function.isNoReturn() || function.isConsteval() || function.isDeprecated() || is_postfix ||
        isa<CXXDestructorDecl, CXXDeductionGuideDecl>(function) ||
        any_name_matches(
            {"operator new*", "operator delete*", "operator->*", "operator,", "operator\"*"},
            function.getNameAsString()) ||
        (constructor != nullptr && constructor->getParent()->isAbstract())) {
      return "a test cannot simply call it";
    }
    return "";
  }

  /// `record` is the class of the object, for a member.
  Callable head_of(const FunctionDecl& function, const CXXRecordDecl* record) {
    Callable callable{.name = types_.spelled(function),
                      .function = qualified_name(function),
                      .result = types_.result(function.getReturnType())};
    const ValueType object = record != nullptr
                                 ? types_.object(types_.type_of(*record)).value_or(ValueType())
                                 : ValueType();
    const auto* method = dyn_cast<CXXMethodDecl>(&function);
    if (isa<CXXConstructorDecl>(function)) {
      callable.form = Callable::Form::constructor;
      callable.name = object.spelling;
      callable.result = {.type = object, .is_mutable = true};
    } else if (method != nullptr && method->isInstance()) {
      callable.form = Callable::Form::method;
      callable.name = function.getNameAsString();
      callable.parameters = {{.type = object, .is_mutable = !method->isConst()}};
    }
    if (function.isOverloadedOperator()) {
      callable.form = Callable::Form::operator_symbol;
      callable.name = getOperatorSpelling(function.getOverloadedOperator());
    }
    const bool assigns = function.isOverloadedOperator() && callable.name != "[]" &&
                         callable.name != "()" && callable.name != "*";
    if (assigns && callable.result.passing == Passing::reference) {
      callable.result = {}; // It only hands back its operand.
    }
    callable.is_overloaded = function.isOverloadedOperator() ||
                             function.isTemplateInstantiation() ||
                             !function.getDeclContext()
                                  ->getRedeclContext()
                                  ->lookup(function.getDeclName())
                                  .isSingleResult();
    callable.must_be_used = function.hasAttr<WarnUnusedResultAttr>();
    callable.may_give_memory = function.isExternC() &&
                               callable.result.type.kind == Kind::c_string &&
                               !function.getReturnType()->getPointeeType().isConstQualified();
    return callable;
  }

  void add(const FunctionDecl& function, const CXXRecordDecl* record) {
    if (const std::string obstacle = obstacle_to(function); !obstacle.empty()) {
      facts_of(function).why_not_callable = obstacle;
      return;
    }
    types_.take_files();
    Callable callable = head_of(function, record);
    if (callable.result.type.kind == Kind::nothing && !function.getReturnType()->isVoidType() &&
        !function.isOverloadedOperator()) {
      facts_of(function).unseen_result =
          function.getReturnType().getAsString(ast_.getPrintingPolicy());
    }
    for (unsigned position = 0; position < function.getNumParams();) {
      const ParmVarDecl& declared = *function.getParamDecl(position);
      const std::optional<Parameter> parameter = types_.parameter(function, position);
      if (declared.hasDefaultArg() && (!parameter || parameter->is_object())) {
        break;
      }
      if (!parameter) {
        facts_of(function).why_not_callable = fmt::format(
            "it takes a '{}'", declared.getType().getAsString(ast_.getPrintingPolicy()));
        return;
      }
      callable.parameters.push_back(*parameter);
    }
    keep(std::move(callable), function,
         function.isVirtualAsWritten() || function.isImplicit() ? "" : identity_of(function));
  }

  ASTContext& ast_;
  const SourceManager& sources_;
  const Unit& unit_;
  const PlanInput& input_;
  bool includes_sources_;
  Findings& findings_;
  TypeReader types_;
  std::map<FileID, std::string> names_;
  std::set<const Decl*> seen_;
};

class ScanAction : public ASTFrontendAction {
public:
  using Scan = std::function<void(ASTContext&)>;
  explicit ScanAction(Scan scan) : scan_(std::move(scan)) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& /*compiler*/,
                                                 StringRef /*file*/) override {
    return std::make_unique<Consumer>(scan_);
  }

private:
  struct Consumer : ASTConsumer {
    explicit Consumer(const Scan& work) : scan(work) {}
    void HandleTranslationUnit(ASTContext& ast) override {
      if (!ast.getDiagnostics().hasErrorOccurred()) {
        scan(ast);
      }
    }
    const Scan& scan;
  };

  Scan scan_;
};

Api merged(std::vector<Findings> units) {
  Api api;
  std::map<std::string, std::string> definitions;
  for (Findings& unit : units) {
    definitions.merge(unit.definitions);
    api.exceptions.merge(unit.api.exceptions);
    api.c_files.merge(unit.api.c_files);
    for (auto& [name, facts] : unit.api.functions) {
      FunctionFacts& all = api.functions[name];
      all.callees.merge(facts.callees);
      all.numbers.merge(facts.numbers);
      all.texts.merge(facts.texts);
      all.unseen_result = std::max(all.unseen_result, facts.unseen_result);
      all.why_not_callable =
          all.why_not_callable.empty() ? facts.why_not_callable : all.why_not_callable;
    }
  }
  std::set<std::string> signatures;
  for (Findings& unit : units) {
    for (auto& [callable, needed] : unit.declared) {
      const auto definition = definitions.find(needed);
      if ((needed.empty() || definition != definitions.end()) &&
          signatures.insert(callable.signature()).second) {
        callable.files.insert(needed.empty() ? "" : definition->second);
        callable.files.erase("");
        api.callables.push_back(std::move(callable));
      }
    }
  }
  return api;
}

} // namespace

Api scan_api(const std::vector<Unit>& units, const PlanInput& input, bool includes_sources,
             Progress& progress) {
  std::vector<Findings> findings(units.size());
  parallel_for(units.size(), input.jobs, [&](std::size_t index, std::size_t /*thread*/) {
    // A unit that does not parse has been reported when the mutants were sought.
    run_frontend(units[index], input, [&] {
      return std::make_unique<ScanAction>([&](ASTContext& ast) {
        UnitScanner(ast, units[index], input, includes_sources, findings[index])
            .scan(static_cast<const DeclContext&>(*ast.getTranslationUnitDecl()));
      });
    });
    progress.advance();
  });
  return merged(std::move(findings));
}

} // namespace assay::witness
