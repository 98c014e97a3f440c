# What operators need to know about Clang's syntax tree.
assay_library(assay_syntax
  SOURCES operation.cpp purity.cpp site.cpp source_text.cpp topics.cpp tuning.cpp
  USES assay_model clang_libraries
  HEADERS_OF assay_syntax)
target_precompile_headers(assay_syntax PRIVATE ${ASSAY_COMMON_HEADERS}
  <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h>
  <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h>)
