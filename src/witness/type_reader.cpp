#include "witness/type_reader.h"

#include "support/glob.h"
#include "support/text.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

namespace assay::witness {
namespace {

using namespace clang;

constexpr unsigned deepest_type = 5;
constexpr std::size_t longest_array = 64;

const ClassTemplateSpecializationDecl* standard_template(QualType type) {
  const auto* record =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return record != nullptr && record->isInStdNamespace() ? record : nullptr;
}

bool is_plain_char(QualType type) {
  return type->isSpecificBuiltinType(BuiltinType::Char_S) ||
         type->isSpecificBuiltinType(BuiltinType::Char_U);
}

bool is_of_chars(const ClassTemplateSpecializationDecl* record, std::string_view name) {
  return record != nullptr && record->getName() == StringRef(name) &&
         is_plain_char(record->getTemplateArgs()[0].getAsType());
}

ValueType string_type() {
  return {Kind::string, "std::string"};
}

ValueType bytes_type() {
  return {Kind::bytes, "std::vector<unsigned char>"};
}

ValueType pair_of(ValueType first, ValueType second) {
  return {.kind = Kind::aggregate,
          .spelling = fmt::format("std::pair<{}, {}>", first.spelling, second.spelling),
          .parts = {std::move(first), std::move(second)},
          .names = {"first", "second"}};
}

ValueType holder_of(Kind kind, std::string_view name, ValueType element) {
  return {.kind = kind,
          .spelling = fmt::format("std::{}<{}>", name, element.spelling),
          .parts = {std::move(element)}};
}

std::string tag_of(const TagDecl& declaration) {
  return declaration.getIdentifier() != nullptr ? declaration.getKindName().str() + " " : "";
}

bool is_size(const ParmVarDecl& parameter) {
  const QualType type = parameter.getType();
  const std::string name = to_lower(parameter.getName().str());
  return type->isIntegerType() && !type->isBooleanType() && !type->isEnumeralType() &&
         !type->isAnyCharacterType() &&
         (any_name_matches({"n", "*len", "*length*", "*size*", "*count*", "num*", "n_*", "cap*",
                            "*sz", "*bytes", "cnt"},
                           name) ||
          (name.empty() && contains(type.getAsString(), "size_t")));
}

bool is_end(const ParmVarDecl& parameter, QualType pointee) {
  return parameter.getType()->isPointerType() &&
         parameter.getType()->getPointeeType().getCanonicalType() == pointee.getCanonicalType() &&
         any_name_matches({"*end*", "*last*", "*limit*"}, to_lower(parameter.getName().str()));
}

} // namespace

TypeReader::TypeReader(ASTContext& ast, FileOfDecl file_of)
    : ast_(ast), file_of_(std::move(file_of)), policy_(ast.getLangOpts()) {
  policy_.adjustForCPlusPlus();
  policy_.SuppressUnwrittenScope = true;
}

QualType TypeReader::type_of(const TypeDecl& declaration) const {
  return ast_.getTypeDeclType(&declaration);
}

std::string TypeReader::spelled(const NamedDecl& declaration) const {
  std::string name;
  llvm::raw_string_ostream stream(name);
  declaration.printQualifiedName(stream, policy_);
  return name;
}

std::string TypeReader::spelled(QualType type) const {
  return type.getCanonicalType().getUnqualifiedType().getAsString(policy_);
}

std::set<std::string> TypeReader::take_files() {
  return std::exchange(files_, {});
}

bool TypeReader::is_visible(const Decl& declaration) const {
  const AccessSpecifier access = declaration.getAccess();
  const auto* outer = dyn_cast<TagDecl>(declaration.getDeclContext());
  return (access == AS_public || access == AS_none) &&
         declaration.getParentFunctionOrMethod() == nullptr && !file_of_(declaration).empty() &&
         (outer == nullptr || is_visible(*outer));
}

std::optional<ValueType> TypeReader::scalar(QualType type) {
  if (type->isBooleanType()) {
    return ValueType{Kind::boolean, "bool", 0, 1};
  }
  if (type->isSpecificBuiltinType(BuiltinType::Float)) {
    return ValueType{Kind::floating, "float", std::numeric_limits<float>::lowest(),
                     std::numeric_limits<float>::max()};
  }
  if (type->isSpecificBuiltinType(BuiltinType::Double) ||
      type->isSpecificBuiltinType(BuiltinType::LongDouble)) {
    return ValueType{Kind::floating, spelled(type), std::numeric_limits<double>::lowest(),
                     std::numeric_limits<double>::max()};
  }
  if (!type->isBuiltinType() || !type->isIntegerType() || ast_.getIntWidth(type) > 64) {
    return std::nullopt;
  }
  const bool is_signed = type->isSignedIntegerType();
  const Number range =
      std::ldexp(Number{1}, static_cast<int>(ast_.getIntWidth(type)) - (is_signed ? 1 : 0));
  return ValueType{is_plain_char(type) ? Kind::character : Kind::integer, spelled(type),
                   is_signed ? -range : 0, range - 1};
}

std::optional<ValueType> TypeReader::enumeration(const EnumDecl& declaration) {
  ValueType type{.kind = Kind::enumeration,
                 .spelling = spelled(type_of(declaration)),
                 .tag = tag_of(declaration)};
  for (const EnumConstantDecl* constant : declaration.enumerators()) {
    const llvm::APSInt& value = constant->getInitVal();
    type.names.push_back(spelled(*constant));
    type.values.push_back(value.isNegative() ? static_cast<Number>(value.getSExtValue())
                                             : static_cast<Number>(value.getZExtValue()));
  }
  if (type.names.empty() || !declaration.hasNameForLinkage() || !is_visible(declaration)) {
    return std::nullopt;
  }
  files_.insert(file_of_(declaration));
  return type;
}

std::optional<ValueType> TypeReader::array(const ConstantArrayType& type, unsigned depth) {
  const std::size_t length = type.getSize().getZExtValue();
  if (is_plain_char(type.getElementType()) && length > 0) {
    return ValueType{
        .kind = Kind::c_string, .spelling = fmt::format("char[{}]", length), .length = length};
  }
  const std::optional<ValueType> element = data(type.getElementType(), depth + 1);
  if (!element || length == 0 || length > longest_array) {
    return std::nullopt;
  }
  return ValueType{.kind = Kind::sequence,
                   .spelling = spelled(QualType(&type, 0)),
                   .parts = {*element},
                   .length = length};
}

std::optional<ValueType> TypeReader::standard(const ClassTemplateSpecializationDecl& record,
                                              unsigned depth) {
  const std::string name = record.getName().str();
  const TemplateArgumentList& arguments = record.getTemplateArgs();
  const auto argument = [&](unsigned position) {
    const bool is_type =
        position < arguments.size() && arguments[position].getKind() == TemplateArgument::Type;
    return is_type ? data(arguments[position].getAsType(), depth + 1) : std::nullopt;
  };
  if (is_of_chars(&record, "basic_string")) {
    return string_type();
  }
  if (is_of_chars(&record, "basic_string_view")) {
    return ValueType{Kind::string_view, "std::string_view"};
  }
  const std::optional<ValueType> first = argument(0);
  if (!first) {
    return std::nullopt;
  }
  if (name == "vector" && first->spelling == "unsigned char") {
    return bytes_type();
  }
  if (name == "optional" || name == "vector" || name == "deque" ||
      (first->is_comparable() && any_name_matches({"list", "*set"}, name))) {
    return holder_of(name == "optional" ? Kind::optional : Kind::sequence, name, *first);
  }
  if (name == "array") {
    const std::size_t length = arguments[1].getAsIntegral().getZExtValue();
    const ValueType type{.kind = Kind::sequence,
                         .spelling = fmt::format("std::array<{}, {}>", first->spelling, length),
                         .parts = {*first},
                         .length = length};
    return length > 0 && length <= longest_array ? std::optional(type) : std::nullopt;
  }
  const std::optional<ValueType> second = argument(1);
  if (second && name == "pair") {
    return pair_of(*first, *second);
  }
  if (second && (name == "map" || name == "unordered_map") && first->is_comparable()) {
    return ValueType{.kind = Kind::sequence,
                     .spelling =
                         fmt::format("std::{}<{}, {}>", name, first->spelling, second->spelling),
                     .parts = {pair_of(*first, *second)}};
  }
  return std::nullopt;
}

std::optional<ValueType> TypeReader::aggregate(const RecordDecl& record, unsigned depth) {
  const auto* with_members = dyn_cast<CXXRecordDecl>(&record);
  if (record.isUnion() || record.field_empty() || !record.hasNameForLinkage() ||
      !is_visible(record) ||
      (with_members != nullptr &&
       (!with_members->isAggregate() || with_members->getNumBases() > 0))) {
    return std::nullopt;
  }
  ValueType type{
      .kind = Kind::aggregate, .spelling = spelled(type_of(record)), .tag = tag_of(record)};
  for (const FieldDecl* field : record.fields()) {
    const std::optional<ValueType> part = data(field->getType(), depth + 1);
    if (!part || field->isBitField() || field->getType().isConstQualified()) {
      return std::nullopt;
    }
    type.parts.push_back(*part);
    type.names.push_back(field->getName().str());
  }
  files_.insert(file_of_(record));
  return type;
}

std::optional<ValueType> TypeReader::data(QualType type, unsigned depth) {
  if (depth > deepest_type || type->isDependentType() || type.isVolatileQualified()) {
    return std::nullopt;
  }
  if (type->isPointerType()) {
    const bool is_string =
        is_plain_char(type->getPointeeType()) && type->getPointeeType().isConstQualified();
    return is_string ? std::optional(ValueType{Kind::c_string, "const char*"}) : std::nullopt;
  }
  if (const ConstantArrayType* fixed = ast_.getAsConstantArrayType(type)) {
    return array(*fixed, depth);
  }
  if (const ClassTemplateSpecializationDecl* record = standard_template(type)) {
    return standard(*record, depth);
  }
  const TagDecl* tag =
      type->getAsTagDecl() != nullptr ? type->getAsTagDecl()->getDefinition() : nullptr;
  if (const auto* declaration = dyn_cast_or_null<EnumDecl>(tag)) {
    return enumeration(*declaration);
  }
  return tag != nullptr ? aggregate(*cast<RecordDecl>(tag), depth) : scalar(type);
}

std::optional<ValueType> TypeReader::object(QualType type) {
  const RecordDecl* record = type->getAsRecordDecl();
  if (record != nullptr && (record->getDefinition() == nullptr || !is_visible(*record))) {
    record = cast<RecordDecl>(record->getFirstDecl()); // A handle, whose definition is hidden.
  }
  if (record == nullptr || !record->hasNameForLinkage() || !is_visible(*record)) {
    return std::nullopt;
  }
  files_.insert(file_of_(*record));
  return ValueType{.kind = Kind::object, .spelling = spelled(type), .tag = tag_of(*record)};
}

std::optional<Parameter> TypeReader::reference(QualType type) {
  const QualType referred = type.getNonReferenceType();
  const bool is_mutable = type->isLValueReferenceType() && !referred.isConstQualified();
  if (is_mutable && is_of_chars(standard_template(referred), "basic_ostream")) {
    return Parameter{.type = {}, .passing = Passing::output_stream, .is_mutable = true};
  }
  if (is_mutable && is_of_chars(standard_template(referred), "basic_istream")) {
    return Parameter{.type = string_type(), .passing = Passing::input_stream};
  }
  const Passing passing = type->isRValueReferenceType() ? Passing::moved
                          : is_mutable                  ? Passing::reference
                                                        : Passing::value;
  if (const std::optional<ValueType> value = data(referred)) {
    return Parameter{.type = *value, .passing = passing, .is_mutable = is_mutable};
  }
  const std::optional<ValueType> made = object(referred);
  return made ? std::optional(Parameter{
                    .type = *made, .passing = passing, .is_mutable = passing != Passing::value})
              : std::nullopt;
}

std::optional<ValueType> TypeReader::elements(QualType pointee) {
  if (is_plain_char(pointee)) {
    return string_type();
  }
  if (pointee->isVoidType() || pointee->isSpecificBuiltinType(BuiltinType::UChar)) {
    return bytes_type();
  }
  const std::optional<ValueType> element = pointee->isBooleanType() ? std::nullopt : data(pointee);
  return element ? std::optional(holder_of(Kind::sequence, "vector", *element)) : std::nullopt;
}

std::optional<Parameter> TypeReader::pointer(QualType pointee, const ParmVarDecl* next) {
  const bool is_mutable = !pointee.isConstQualified();
  const std::optional<ValueType> many = elements(pointee);
  // A pointer to a mutable struct is more likely one object than the start of an array.
  const bool is_subject = is_mutable && pointee->isRecordType();
  if (many && next != nullptr && is_end(*next, pointee) && !pointee->isVoidType()) {
    return Parameter{.type = *many, .passing = Passing::range, .is_mutable = is_mutable};
  }
  if (many && next != nullptr && is_size(*next) && (!is_subject || next->getName().size() <= 5)) {
    return Parameter{.type = *many,
                     .passing = Passing::counted,
                     .is_mutable = is_mutable,
                     .size_type = spelled(next->getType())};
  }
  if (is_plain_char(pointee) && !is_mutable) {
    return Parameter{.type = {Kind::c_string, "const char*"}};
  }
  if (many && many->is_text()) {
    return pointee->isVoidType()
               ? std::nullopt
               : std::optional(
                     Parameter{.type = *many, .passing = Passing::start, .is_mutable = is_mutable});
  }
  if (const std::optional<ValueType> one = data(pointee)) {
    return Parameter{.type = holder_of(Kind::optional, "optional", *one),
                     .passing = Passing::pointer,
                     .is_mutable = is_mutable};
  }
  const std::optional<ValueType> made = object(pointee);
  return made ? std::optional(
                    Parameter{.type = *made, .passing = Passing::pointer, .is_mutable = is_mutable})
              : std::nullopt;
}

std::optional<Parameter> TypeReader::parameter(const FunctionDecl& function, unsigned& position) {
  const ParmVarDecl& declared = *function.getParamDecl(position++);
  const ParmVarDecl* next =
      position < function.getNumParams() ? function.getParamDecl(position) : nullptr;
  const QualType type = declared.getType();
  std::optional<Parameter> read =
      type->isPointerType() ? pointer(type->getPointeeType(), next) : reference(type);
  const ConstantArrayType* fixed = ast_.getAsConstantArrayType(declared.getOriginalType());
  if (read && fixed != nullptr && read->passing == Passing::pointer && !read->is_object()) {
    read->type = holder_of(Kind::sequence, "vector", read->type.parts[0]);
    read->type.length = std::min<std::size_t>(fixed->getSize().getZExtValue(), longest_array);
    read->passing = Passing::start;
  }
  if (read) {
    read->name = declared.getName().str();
    position += read->passing == Passing::counted || read->passing == Passing::range ? 1 : 0;
  }
  return read;
}

Parameter TypeReader::result(QualType type) {
  const QualType target =
      type->isPointerType() || type->isReferenceType() ? type->getPointeeType() : type;
  if (type->isPointerType() && is_plain_char(target)) {
    return {.type = {Kind::c_string, "const char*"}};
  }
  if (const std::optional<ValueType> value = type->isPointerType() ? std::nullopt : data(target)) {
    return {.type = *value};
  }
  const Passing passing = type->isPointerType()           ? Passing::pointer
                          : type->isLValueReferenceType() ? Passing::reference
                                                          : Passing::value;
  return {.type = object(target).value_or(ValueType()),
          .passing = passing,
          .is_mutable = passing == Passing::value || !target.isConstQualified()};
}

} // namespace assay::witness
