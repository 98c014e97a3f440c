#include "propagation/shape.h"

#include "runtime/notes.h"

#include <fmt/format.h>
#include <llvm/BinaryFormat/Dwarf.h>

#include <deque>

namespace assay {
namespace {

using namespace llvm;
using ValueKind = NotedValue::Kind;

const DIType* without_names(const DIType* type, bool* is_const = nullptr) {
  for (const auto* derived = dyn_cast_or_null<DIDerivedType>(type);
       derived != nullptr &&
       is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                     dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type},
                    derived->getTag());
       derived = dyn_cast_or_null<DIDerivedType>(type)) {
    if (is_const != nullptr && derived->getTag() == dwarf::DW_TAG_const_type) {
      *is_const = true;
    }
    type = derived->getBaseType();
  }
  return type;
}

bool points_somewhere(const DIType* type) {
  return type != nullptr && is_contained({dwarf::DW_TAG_pointer_type, dwarf::DW_TAG_reference_type,
                                          dwarf::DW_TAG_rvalue_reference_type},
                                         type->getTag());
}

bool is_character(const DIType* type) {
  const auto* basic = dyn_cast_or_null<DIBasicType>(without_names(type));
  return basic != nullptr && (basic->getEncoding() == dwarf::DW_ATE_signed_char ||
                              basic->getEncoding() == dwarf::DW_ATE_unsigned_char);
}

ValueKind kind_of(const DIBasicType& type) {
  switch (type.getEncoding()) {
  case dwarf::DW_ATE_boolean:
    return ValueKind::truth;
  case dwarf::DW_ATE_float:
    return ValueKind::real;
  case dwarf::DW_ATE_signed:
  case dwarf::DW_ATE_signed_char:
    return ValueKind::signed_number;
  default:
    return ValueKind::unsigned_number;
  }
}

class ShapeReader {
public:
  struct Part {
    const DIType* type = nullptr;
    std::string name;
    std::vector<std::int32_t> offsets{0};
    bool is_pointee = false; ///< Then `name` is that of the pointer.
  };

  explicit ShapeReader(Members members) : members_(members) {}

  std::vector<NotedValue> read(Part whole) {
    constexpr int most_parts = 1000;
    open_.push_back(std::move(whole));
    for (int count = 0; !open_.empty() && count < most_parts; open_.pop_front(), ++count) {
      take(open_.front());
    }
    values_.resize(std::min<std::size_t>(values_.size(), ASSAY_MOST_VALUES));
    return values_;
  }

private:
  static std::string own_name(const Part& part) { return (part.is_pointee ? "*" : "") + part.name; }

  static std::string member_name(const Part& part, StringRef member) {
    return fmt::format("{}{}{}", part.name, part.is_pointee ? "->" : ".", member.str());
  }

  static Part at(Part part, const DIType* type, std::uint64_t bits) {
    part.type = type;
    part.offsets.back() += static_cast<std::int32_t>(bits / 8);
    return part;
  }

  void add(const Part& part, ValueKind kind, std::uint64_t bits) {
    if (bits > 0 && bits <= 64) {
      values_.push_back({own_name(part), kind, part.offsets, static_cast<std::int32_t>(bits / 8)});
    }
  }

  void add_text_behind(Part pointer, std::string name) {
    pointer.offsets.push_back(0);
    values_.push_back({std::move(name), ValueKind::text, pointer.offsets, ASSAY_AS_TEXT});
  }

  void take_pointer(const Part& part, const DIDerivedType& pointer) {
    constexpr std::size_t most_steps = 3;
    const bool is_reference = pointer.getTag() != dwarf::DW_TAG_pointer_type;
    if (!is_reference && is_character(pointer.getBaseType())) {
      add_text_behind(part, own_name(part));
      return;
    }
    if (!is_reference) {
      add(part, ValueKind::pointer, pointer.getSizeInBits());
    }
    if (part.offsets.size() < most_steps) {
      const std::string name = part.is_pointee ? "(" + own_name(part) + ")" : part.name;
      open_.push_back({pointer.getBaseType(), name, part.offsets, !is_reference});
      open_.back().offsets.push_back(0);
    }
  }

  void take_array(const Part& part, const DICompositeType& array) {
    constexpr std::uint64_t most_elements = 16;
    const DIType* element = without_names(array.getBaseType());
    const std::uint64_t stride = element != nullptr ? element->getSizeInBits() : 0;
    if (is_character(element) && element->getName() == "char") { // The others hold bytes.
      values_.push_back({own_name(part), ValueKind::text, part.offsets,
                         static_cast<std::int32_t>(std::clamp<std::uint64_t>(
                             array.getSizeInBits() / 8, 1, ASSAY_LONGEST_VALUE))});
    } else if (stride > 0 && array.getElements().size() == 1) {
      for (std::uint64_t index = 0; index < std::min(array.getSizeInBits() / stride, most_elements);
           ++index) {
        open_.push_back(at({nullptr, fmt::format("{}[{}]", own_name(part), index), part.offsets},
                           element, index * stride));
      }
    }
  }

  /// These two begin as libstdc++ lays them out.
  bool take_standard_type(const Part& part, const DICompositeType& type) {
    if (type.getIdentifier().starts_with("_ZTSNSt7__cxx1112basic_stringIc")) {
      add_text_behind(part, own_name(part));
      return true;
    }
    if (!type.getIdentifier().starts_with("_ZTSSt6vectorI") || type.getTemplateParams().empty() ||
        type.getName().starts_with("vector<bool")) {
      return false;
    }
    const DIType* element = without_names(type.getTemplateParams()[0]->getType());
    values_.push_back(
        {member_name(part, "size()"), ValueKind::count, part.offsets, 2 * sizeof(void*),
         std::max<std::uint64_t>(element != nullptr ? element->getSizeInBits() / 8 : 1, 1)});
    return true;
  }

  void take_members(const Part& part, const DICompositeType& type) {
    for (const DINode* node : type.getElements()) {
      const auto* member = dyn_cast_or_null<DIDerivedType>(node);
      if (member == nullptr || member->isStaticMember() || member->isArtificial() ||
          member->isBitField() || member->isVirtual() ||
          !is_contained({dwarf::DW_TAG_member, dwarf::DW_TAG_inheritance}, member->getTag())) {
        continue;
      }
      // The insides of the library's types go by the name of the whole.
      const bool is_nameless = member->getName().empty() || member->getName().starts_with("_M_");
      const bool is_hidden = member->isPrivate() || member->isProtected() ||
                             (type.getTag() == dwarf::DW_TAG_class_type && !member->isPublic());
      if (is_nameless || !is_hidden || members_ == Members::all) {
        open_.push_back(at(
            is_nameless ? part : Part{nullptr, member_name(part, member->getName()), part.offsets},
            member->getBaseType(), member->getOffsetInBits()));
      }
    }
  }

  void take(const Part& part) {
    const DIType* type = without_names(part.type);
    const auto* composite = dyn_cast_or_null<DICompositeType>(type);
    if (const auto* basic = dyn_cast_or_null<DIBasicType>(type)) {
      add(part, kind_of(*basic), basic->getSizeInBits());
    } else if (points_somewhere(type)) {
      take_pointer(part, cast<DIDerivedType>(*type));
    } else if (composite == nullptr || composite->getTag() == dwarf::DW_TAG_union_type) {
      return; // Nothing tells which member of a union is in use.
    } else if (composite->getTag() == dwarf::DW_TAG_enumeration_type) {
      const auto* base = dyn_cast_or_null<DIBasicType>(without_names(composite->getBaseType()));
      add(part, base != nullptr ? kind_of(*base) : ValueKind::number, composite->getSizeInBits());
    } else if (composite->getTag() == dwarf::DW_TAG_array_type) {
      take_array(part, *composite);
    } else if (!take_standard_type(part, *composite)) {
      take_members(part, *composite);
    }
  }

  Members members_;
  std::deque<Part> open_;
  std::vector<NotedValue> values_;
};

} // namespace

std::vector<NotedValue> values_in(const DIType* type, const std::string& name, Members members) {
  return ShapeReader(members).read({type, name});
}

bool can_write_through(const DIType* type) {
  const DIType* pointer = without_names(type);
  bool is_const = false;
  return points_somewhere(pointer) &&
         without_names(cast<DIDerivedType>(pointer)->getBaseType(), &is_const) != nullptr &&
         !is_const;
}

} // namespace assay
