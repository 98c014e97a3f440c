// Tells what Clang's types are to a generator of arguments.
#pragma once

#include "witness/api.h"

#include <clang/AST/ASTContext.h>

#include <functional>

namespace assay::witness {

/// The file that a test includes to see a declaration. Empty if there is none.
using FileOfDecl = std::function<std::string(const clang::Decl&)>;

class TypeReader {
public:
  TypeReader(clang::ASTContext& ast, FileOfDecl file_of);

  /// Reads the one at `position`, and moves that past it and past any size that goes with it.
  std::optional<Parameter> parameter(const clang::FunctionDecl& function, unsigned& position);
  Parameter result(clang::QualType type);
  std::optional<ValueType> data(clang::QualType type, unsigned depth = 0);
  std::optional<ValueType> object(clang::QualType type);

  clang::QualType type_of(const clang::TypeDecl& declaration) const;
  /// Whether code outside the project's files could name it.
  bool is_visible(const clang::Decl& declaration) const;
  std::string spelled(const clang::NamedDecl& declaration) const;
  std::string spelled(clang::QualType type) const;

  /// Those of the types that were read since the last call.
  std::set<std::string> take_files();

private:
  std::optional<ValueType> scalar(clang::QualType type);
  std::optional<ValueType> enumeration(const clang::EnumDecl& declaration);
  std::optional<ValueType> array(const clang::ConstantArrayType& type, unsigned depth);
  std::optional<ValueType> standard(const clang::ClassTemplateSpecializationDecl& record,
                                    unsigned depth);
  std::optional<ValueType> aggregate(const clang::RecordDecl& record, unsigned depth);
  std::optional<Parameter> reference(clang::QualType type);
  std::optional<Parameter> pointer(clang::QualType pointee, const clang::ParmVarDecl* next);
  std::optional<ValueType> elements(clang::QualType pointee);

  clang::ASTContext& ast_;
  FileOfDecl file_of_;
  clang::PrintingPolicy policy_;
  std::set<std::string> files_;
};

} // namespace assay::witness
