#include "rewrite/noise.h"

#include "rewrite/syntax/operation.h"
#include "rewrite/syntax/purity.h"
#include "support/glob.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <array>

namespace assay {
namespace {

using namespace clang;

struct Filter {
  std::string name;
  std::vector<std::string> built_in;
  std::vector<std::string> MutationSettings::* configured;
};

const std::vector<Filter>& filters() {
  static const std::vector<Filter> all{
      {"logging",
       {"LOG",       "LOG_*",     "*_LOG",    "*_LOG_*",   "DLOG*",     "VLOG*",       "PLOG*",
        "LOGD",      "LOGI",      "LOGW",     "LOGE",      "SPDLOG_*",  "spdlog::*",   "Log",
        "log_debug", "log_trace", "log_info", "log_warn*", "log_error", "log_message", "log_msg",
        "debug_log", "syslog",    "perror",   "qDebug",    "qInfo",     "qWarning",    "qCritical"},
       &MutationSettings::logging},
      {"assertion",
       {"assert", "assert_*", "*_assert", "*ASSERT", "*ASSERT_*", "CHECK", "CHECK_EQ", "CHECK_NE",
        "CHECK_LT", "CHECK_LE", "CHECK_GT", "CHECK_GE", "DCHECK*", "Expects", "Ensures"},
       &MutationSettings::assertions},
      {"capacity hint",
       {"reserve", "shrink_to_fit", "rehash", "__builtin_prefetch"},
       &MutationSettings::capacity_hints},
  };
  return all;
}

/// A pattern may name a function with or without its scopes.
bool matches(const std::vector<std::string>& patterns, const std::string& name) {
  for (std::size_t start = 0; start != std::string::npos;) {
    if (any_name_matches(patterns, std::string_view(name).substr(start))) {
      return true;
    }
    const std::size_t scope = name.find("::", start);
    start = scope == std::string::npos ? scope : scope + 2;
  }
  return false;
}

std::string callee_name(const CallExpr& call) {
  if (const auto* callee = dyn_cast_or_null<NamedDecl>(call.getCalleeDecl())) {
    return callee->getQualifiedNameAsString();
  }
  const Expr* target = call.getCallee()->IgnoreParenImpCasts();
  if (const auto* member = dyn_cast<CXXDependentScopeMemberExpr>(target)) {
    return member->getMember().getAsString();
  }
  const auto* overloads = dyn_cast<OverloadExpr>(target);
  return overloads != nullptr ? overloads->getName().getAsString() : "";
}

bool names_error_stream(const Expr& expression) {
  const auto* name = dyn_cast<DeclRefExpr>(&bare(expression));
  return name != nullptr && is_error_stream(name->getDecl()->getNameAsString());
}

std::string noise_in_expression(const Expr& expression, const MutationSettings& settings) {
  const Expr& value = *bare(expression).IgnoreParenCasts();
  // `stream << a << b` is noise if `stream` is.
  if (const auto chain = operation_of(value); chain && chain->kind == OO_LessLess) {
    return noise_in_expression(*chain->left, settings);
  }
  const auto* call = dyn_cast<CallExpr>(&value);
  const bool writes_errors = call == nullptr
                                 ? names_error_stream(value)
                                 : llvm::any_of(call->arguments(), [](const Expr* argument) {
                                     return names_error_stream(*argument);
                                   });
  if (writes_errors && !matches(settings.keep, "stderr")) {
    return "logging";
  }
  return call != nullptr ? noise_by_name(callee_name(*call), settings) : "";
}

/// Looks through macros that only forward to another.
std::string noise_by_macro(SourceLocation start, const ASTContext& ast,
                           const MutationSettings& settings) {
  const SourceManager& sources = ast.getSourceManager();
  for (; start.isMacroID(); start = sources.getImmediateMacroCallerLoc(start)) {
    const auto macro = Lexer::getImmediateMacroName(start, sources, ast.getLangOpts());
    if (std::string filter = noise_by_name(macro.str(), settings); !filter.empty()) {
      return filter;
    }
  }
  return "";
}

} // namespace

std::string noise_by_name(const std::string& name, const MutationSettings& settings) {
  for (const Filter& filter : filters()) {
    if (matches(filter.built_in, name) || matches(settings.*filter.configured, name)) {
      return matches(settings.keep, name) ? "" : filter.name;
    }
  }
  return "";
}

std::string noise_in(const Stmt& statement, const ASTContext& ast,
                     const MutationSettings& settings) {
  // `LOG_SIZE = 3` begins with a macro too, but does not log.
  const auto* binary = dyn_cast<BinaryOperator>(&statement);
  if (!isa<DeclStmt>(statement) && (binary == nullptr || !binary->isAssignmentOp())) {
    if (std::string filter = noise_by_macro(statement.getBeginLoc(), ast, settings);
        !filter.empty()) {
      return filter;
    }
  }
  if (const auto* expression = dyn_cast<Expr>(&statement)) {
    return noise_in_expression(*expression, settings);
  }
  std::vector<const Stmt*> parts;
  if (const auto* block = dyn_cast<CompoundStmt>(&statement)) {
    parts.assign(block->body_begin(), block->body_end());
  } else if (const auto* branch = dyn_cast<IfStmt>(&statement);
             branch != nullptr && branch->getInit() == nullptr && branch->getCond() != nullptr &&
             !branch->hasVarStorage() && is_pure(*branch->getCond())) {
    parts = {branch->getThen(), branch->getElse()};
  }
  std::string filter;
  for (const Stmt* part : parts) {
    if (part == nullptr || isa<NullStmt>(part)) {
      continue;
    }
    filter = noise_in(*part, ast, settings);
    if (filter.empty()) {
      break;
    }
  }
  return filter;
}

bool is_error_stream(std::string_view name) {
  return name == "stderr" || name == "cerr" || name == "clog" || name == "wcerr" || name == "wclog";
}

} // namespace assay
