// What is remembered of a test's variables, and when it is forgotten.
#include "inspect/memory.h"
#include "terms.h"

#include <gmock/gmock.h>

#include <array>

namespace assay::inspect {
namespace {

using testing::ElementsAre;

class Variables : public testing::Test {
protected:
  SlotId declare(const Value& value, bool is_const = false) {
    return memory.declare(&keys.at(declared++), value, is_const);
  }
  SlotId view_of(SlotId slot) {
    return memory.declare_view(&keys.at(declared++), address_of(slot));
  }
  static Value address_of(SlotId slot) { return share({.type = pointer, .handles = {slot}}); }
  Origin origin_in(SlotId slot) const { return memory.read(slot)->origin; }

  Memory memory;
  std::array<int, 6> keys{};
  std::size_t declared = 0;
  const Value one = constant(1);
  const Value two = constant(2);
  const Memory::Key first = &one;
  const Memory::Key second = &two;
};

TEST_F(Variables, AreFoundByTheirDeclarationOrAnAlias) {
  declare(one);
  const SlotId slot = declare(two);
  EXPECT_EQ(memory.find(&keys[1]), slot);
  EXPECT_EQ(memory.find(&keys[2]), std::nullopt);
  memory.alias(&keys[2], slot);
  EXPECT_EQ(memory.find(&keys[2]), slot);
  EXPECT_EQ(memory.read(slot), two);
}

TEST_F(Variables, KeepWhatIsSurelyWritten) {
  memory.control.depth = 1;
  const SlotId slot = declare(one);
  memory.write(slot, two);
  EXPECT_EQ(memory.read(slot), two);
  EXPECT_FALSE(memory.has_escaped(slot));
}

TEST_F(Variables, AWriteInABranchLeavesOnlyTheOriginOfWhatDecides) {
  const SlotId outer = declare(unknown(Origin::test, signed_byte));
  memory.control = {1, Origin::computed};
  const SlotId inner = declare(one);
  memory.write(outer, two);
  memory.blur({inner}, *two);
  EXPECT_FALSE(memory.read(outer)->number);
  EXPECT_EQ(memory.read(outer)->type.shape, Shape::integer);
  EXPECT_EQ(origin_in(outer), Origin::computed);
  EXPECT_EQ(origin_in(inner), Origin::test);
  EXPECT_EQ(memory.clock, 0U);
}

TEST_F(Variables, ConstantsOutlastEverything) {
  const SlotId fixed = declare(one, true);
  const SlotId other = declare(one);
  memory.blur({fixed, other}, *computed());
  memory.escape({fixed, other}, Origin::computed);
  memory.control = {1, Origin::test, 1};
  EXPECT_EQ(memory.read(fixed), one);
  EXPECT_EQ(origin_in(other), Origin::computed);
  EXPECT_TRUE(memory.has_escaped(other));
}

TEST_F(Variables, APointerIsReadAnewOnceItsTargetHasChanged) {
  const SlotId target = declare(one);
  const Value address = address_of(target);
  const SlotId slot = declare(address);
  EXPECT_EQ(memory.read(slot), address);
  memory.write(target, computed());
  memory.clock = 7;
  const Value read = memory.read(slot);
  EXPECT_EQ(read->kind, Term::Kind::read);
  EXPECT_EQ(read->name, "1");
  EXPECT_EQ(read->origin, Origin::computed);
  EXPECT_EQ(read->type.shape, Shape::pointer);
  EXPECT_THAT(read->handles, ElementsAre(target));
  EXPECT_EQ(read->began, 7U);
  EXPECT_EQ(read->ended, 7U);
}

TEST_F(Variables, BlurringGathersHandlesButNeverItsOwn) {
  const SlotId a = declare(one);
  const SlotId b = declare(one);
  const SlotId list = declare(address_of(a));
  memory.blur({list}, {.handles = {b, list}});
  EXPECT_THAT(memory.read(list)->handles, ElementsAre(a, b));
  EXPECT_FALSE(memory.has_escaped(b));
}

TEST_F(Variables, EscapeWithAllThatTheyPointTo) {
  const SlotId target = declare(one);
  const SlotId slot = declare(address_of(target));
  memory.escape({slot}, Origin::test);
  EXPECT_TRUE(memory.has_escaped(target));
  EXPECT_EQ(memory.read(target)->kind, Term::Kind::read);
  EXPECT_EQ(origin_in(target), Origin::outside);
  memory.escape({slot}, Origin::computed);
  EXPECT_EQ(origin_in(target), Origin::computed);
}

TEST_F(Variables, AllCanEscapeAtOnceEvenInACycle) {
  const SlotId answer = declare(computed());
  const SlotId cycle = declare(address_of(1));
  memory.escape_all();
  EXPECT_TRUE(memory.has_escaped(answer));
  EXPECT_TRUE(memory.has_escaped(cycle));
  EXPECT_EQ(origin_in(answer), Origin::computed);
  EXPECT_EQ(origin_in(cycle), Origin::outside);
}

TEST_F(Variables, AWriteToOneThatEscapedIsAnEffectAndLetsTheValueEscape) {
  const SlotId target = declare(one);
  const SlotId slot = declare(one);
  memory.escape({slot}, Origin::computed);
  memory.write(slot, address_of(target));
  EXPECT_EQ(memory.clock, 1U);
  EXPECT_EQ(origin_in(target), Origin::computed);
}

TEST_F(Variables, AWriteThroughAViewReachesWhatItRefersTo) {
  const SlotId target = declare(one);
  const SlotId view = view_of(target);
  EXPECT_EQ(memory.read(view)->kind, Term::Kind::read);
  memory.write(view, computed());
  EXPECT_EQ(origin_in(target), Origin::computed);
  EXPECT_EQ(memory.clock, 1U);
}

TEST_F(Variables, ACallbackKnowsOnlyItsOwn) {
  const SlotId outer = declare(one);
  const SlotId answer = declare(computed());
  memory.write_field(answer, first, one);
  memory.control = {1, Origin::test, 1};
  EXPECT_EQ(memory.read(declare(two)), two);
  EXPECT_EQ(origin_in(outer), Origin::outside);
  EXPECT_EQ(memory.read(answer)->kind, Term::Kind::read);
  EXPECT_EQ(memory.read_field(answer, first), nullptr);
  memory.write(outer, two);
  EXPECT_TRUE(memory.has_escaped(outer));
  EXPECT_EQ(origin_in(outer), Origin::computed);
}

TEST_F(Variables, FieldsAreRememberedUntilTheWholeChanges) {
  const SlotId slot = declare(one);
  const Value answer = computed();
  EXPECT_EQ(memory.read_field(slot, first), nullptr);
  memory.write_field(slot, first, one);
  memory.write_field(slot, second, answer);
  ++memory.clock;
  EXPECT_EQ(memory.read_field(slot, first), one);
  EXPECT_EQ(memory.read_field(slot, second), answer);
  EXPECT_EQ(origin_in(slot), Origin::computed);
  memory.write(slot, two);
  EXPECT_EQ(memory.read_field(slot, first), nullptr);
  memory.write_field(slot, first, one);
  memory.blur({slot}, *two);
  EXPECT_EQ(memory.read_field(slot, first), nullptr);
}

TEST_F(Variables, FieldsThatMayHaveChangedAreForgotten) {
  const SlotId slot = declare(one);
  const SlotId view = view_of(slot);
  memory.write_field(view, first, one);
  EXPECT_EQ(memory.read_field(view, first), nullptr);
  memory.write_field(slot, first, address_of(view));
  EXPECT_EQ(memory.read_field(slot, first), nullptr);
  memory.write_field(slot, second, one);
  memory.control.depth = 1;
  memory.write_field(slot, second, two);
  EXPECT_EQ(memory.read_field(slot, second), nullptr);
}

TEST_F(Variables, AFieldOfOneThatEscapedLastsUntilTheNextEffect) {
  const SlotId slot = declare(one);
  memory.escape({slot}, Origin::outside);
  memory.write_field(slot, first, two);
  EXPECT_EQ(memory.read_field(slot, first), two);
  ++memory.clock;
  EXPECT_EQ(memory.read_field(slot, first), nullptr);
}

} // namespace
} // namespace assay::inspect
