#include "store/store.h"
#include "support/descriptor.h"
#include "tests/scratch.h"

#include <fcntl.h>

namespace assay {
namespace {

auto fails_with(const std::string& message) {
  return testing::ThrowsMessage<Error>(testing::Eq(message));
}

class StoreTest : public testing::Test {
protected:
  Scratch scratch;
  fs::path file = scratch.root() / store_file_name;
  Descriptor log{::open((scratch.root() / "log").c_str(), O_WRONLY | O_CREAT, 0666)};
  Console console{log.get()};

  std::string warnings() const { return read_file(scratch.root() / "log"); }
  Database database() const { return {file, Database::Mode::write}; }
};

TEST_F(StoreTest, KeepsVerdictsByBasis) {
  {
    Store store(file, console);
    store.resume("one", false);
    store.save_verdict("one", "id'; --", {Status::killed, Method::shared, {"Caf\xE9"}});
  }
  Store store(file, console);
  EXPECT_THAT(store.resume("two", false), IsEmpty());
  EXPECT_THAT(store.resume("one", false).at("id'; --").verdict.killed_by, ElementsAre("Caf\xE9"));
  EXPECT_THAT(store.resume("one", true), IsEmpty());
}

TEST_F(StoreTest, KeepsWhatAVerdictRestsOn) {
  Store store(file, console);
  store.resume("one", false);
  const DependencyFingerprint fingerprint{1, UINT64_MAX, {3, 4}, {{"data", 5}}, true};
  store.save_verdict("one", "id", {Status::killed}, fingerprint);
  EXPECT_EQ(Json(store.resume("one", false).at("id").fingerprint), Json(fingerprint));
}

TEST_F(StoreTest, GivesTheLastResultTheWitnessesFoundSince) {
  Store store(file, console);
  store.save_result({.mutants = {{{.id = "a", .code_hash = "hash"}, {Status::survived}}}});
  store.save_witnesses({{"a", {Search::found, "test", "", "hash"}}});
  EXPECT_TRUE(store.last_result()->mutants.at(0).has_witness());
}

TEST_F(StoreTest, GivesNoOlderFiguresAfterARefusal) {
  Store store(file, console);
  store.save_result({.engine = "fast"});
  store.save_refusal("a test fails");
  EXPECT_THAT([&] { store.last_result(); },
              fails_with("the last run gave no result: a test fails"));
  store.save_result({.engine = "rebuild"});
  EXPECT_EQ(store.last_result()->engine, "rebuild");
}

TEST_F(StoreTest, SetsADamagedStoreAside) {
  Store(file, console).save_result({.tests = std::vector<std::string>(9000, "name")});
  std::string bytes = read_file(file);
  for (const std::string& damaged :
       {std::string("not a database at all"), bytes.substr(0, bytes.size() / 2)}) {
    write_file(file, damaged);
    EXPECT_FALSE(Store(file, console).last_result());
  }
  EXPECT_EQ(read_file(file.string() + ".damaged-1"), "not a database at all");
  EXPECT_TRUE(fs::exists(file.string() + ".damaged-2"));
  EXPECT_THAT(warnings(), HasSubstr("set aside"));
}

TEST_F(StoreTest, LeavesANewerStoreUntouched) {
  Store(file, console).save_result({});
  database().run_script("PRAGMA user_version = 2");
  const std::string before = read_file(file);
  EXPECT_THAT(
      [&] { return Store(file, console).last_result(); },
      fails_with(
          file.string() +
          " was written by a newer assay: its format is version 2, and this assay reads up to "
          "1.\nIt has been left untouched. Upgrade assay, or move the .assay folder away."));
  EXPECT_EQ(read_file(file), before);
}

TEST_F(StoreTest, TakesAnEmptyFileForANewStore) {
  write_file(file, "");
  EXPECT_FALSE(Store(file, console).last_result());
  EXPECT_EQ(database().value("PRAGMA user_version"), "1");
  EXPECT_EQ(database().value("PRAGMA journal_mode"), "wal");
  EXPECT_EQ(warnings(), "");
}

TEST_F(StoreTest, SetsAnotherProgramsDatabaseAside) {
  database().run_script("CREATE TABLE other (a)");
  EXPECT_FALSE(Store(file, console).last_result());
  EXPECT_EQ(warnings(),
            fmt::format("warning: the store is damaged (its tables are not those of a store). It "
                        "has been set aside as {}.damaged-1, and a new one begins.\n",
                        file.string()));
}

TEST_F(StoreTest, SetsAStoreAsideThatLacksATable) {
  Store(file, console).save_result({});
  database().run_script("DROP TABLE verdict");
  EXPECT_FALSE(Store(file, console).last_result());
  EXPECT_THAT(warnings(), HasSubstr("(its tables are not those of a store)"));
}

TEST_F(StoreTest, SetsAStoreAsideThatFailsSqlitesCheck) {
  Store(file, console).save_result({});
  // Without its entry in the schema, a table's page belongs to nothing.
  database().run_script("CREATE TABLE lost (a); PRAGMA writable_schema = ON; DELETE FROM "
                        "sqlite_master WHERE name = 'lost'");
  EXPECT_FALSE(Store(file, console).last_result());
  EXPECT_THAT(warnings(), HasSubstr("the store is damaged (Page "));
}

TEST_F(StoreTest, KeepsTheSixteenBasesThatWereUsedLast) {
  Store store(file, console);
  const auto use = [&](int number) {
    store.resume(std::to_string(number), false);
    store.save_verdict(std::to_string(number), "id", {Status::killed});
  };
  for (int number = 1; number <= 16; ++number) {
    use(number);
  }
  EXPECT_EQ(store.resume("1", false).size(), 1U);
  use(17);
  EXPECT_EQ(database().value("SELECT count(*) FROM verdict WHERE status = 'killed'"), "16");
  EXPECT_EQ(store.resume("1", false).size(), 1U);
  EXPECT_EQ(store.resume("3", false).size(), 1U);
  EXPECT_EQ(store.resume("2", false).size(), 0U);
}

TEST_F(StoreTest, KeepsTheLatestVerdictAndPassesOverAnUnreadableOne) {
  Store store(file, console);
  store.resume("basis", false);
  store.save_verdict("basis", "a", {Status::survived});
  store.save_verdict("basis", "a", {Status::timeout});
  store.save_verdict("basis", "b", {Status::killed});
  database().run_script("UPDATE verdict SET body = 'junk' WHERE mutant = 'b'");
  EXPECT_THAT(store.resume("basis", false),
              ElementsAre(testing::Pair(
                  "a", testing::Field(&StoredVerdict::verdict,
                                      testing::Field(&Verdict::status, Status::timeout)))));
}

TEST_F(StoreTest, FindsACachedValueOnlyUnderItsKey) {
  Store store(file, console);
  EXPECT_FALSE(store.cached("result", "key"));
  store.save_cached("result", "key", {1, 2});
  EXPECT_EQ(store.cached("result", "key").value().dump(), "[1,2]");
  EXPECT_FALSE(store.cached("result", "other"));
  EXPECT_FALSE(store.cached("other", "key"));
  EXPECT_FALSE(store.last_result());
}

TEST_F(StoreTest, TheDatabaseBindsTextAndBlobsInOrder) {
  const std::string bytes{'a', '\0', 'b'};
  EXPECT_THAT(
      database().query("SELECT ?1, typeof(?1), ?2, typeof(?2) UNION ALL SELECT 1, 2, 3, NULL",
                       {Blob{bytes}, "x"}),
      ElementsAre(ElementsAre(bytes, "blob", "x", "text"), ElementsAre("1", "2", "3", "")));
  EXPECT_EQ(database().value("VALUES (1, 2), (3, 4)"), "1");
  EXPECT_EQ(database().value("SELECT 1 WHERE 0"), "");
  EXPECT_EQ(database().value("PRAGMA busy_timeout"), "10000");
}

TEST_F(StoreTest, TheDatabaseNamesItsFileAndTheCauseOfAFailure) {
  const auto because = [&](const char* cause) {
    return fails_with(fmt::format("cannot use the store {}: {}", file.string(), cause));
  };
  const auto reader = [&] { return Database(file, Database::Mode::read); };
  EXPECT_THAT(reader, because("unable to open database file"));
  EXPECT_THAT([&] { database().query("SELECT a FROM t"); }, because("no such table: t"));
  for (const Database::Parameter& extra : {Database::Parameter("x"), {Blob{"x"}}}) {
    EXPECT_THAT([&] { database().query("SELECT 1", {extra}); },
                because("column index out of range"));
  }
  EXPECT_THAT([&] { reader().query("CREATE TABLE t (a)"); },
              because("attempt to write a readonly database"));
  EXPECT_THAT(
      [&] { database().run_script("PRAGMA max_page_count = 1; CREATE TABLE t (a)"); },
      because(
          "database or disk is full\nIf the disk is full, free some space; the next run resumes."));
}

/// What the store gives a mutant whose function has that hash.
std::string witness_in(Store& store, const std::string& id, const std::string& code_hash,
                       Status status = Status::survived) {
  RunResult result{.mutants = {{{.id = id, .code_hash = code_hash}, {status}}}};
  store.attach_witnesses(result);
  const std::optional<Witness>& witness = result.mutants[0].witness;
  return witness ? witness->test + witness->reason : "none";
}

TEST_F(StoreTest, GivesAWitnessToAnUndetectedMutantOfUnchangedCode) {
  Store(file, console).save_witnesses({{"a", {Search::found, "test", "", "hash"}}});
  Store store(file, console);
  store.save_witnesses({{"b", {Search::unsupported, "", "reason", "hash"}}});
  store.save_result({});
  EXPECT_EQ(witness_in(store, "a", "hash"), "test");
  EXPECT_EQ(witness_in(store, "b", "hash"), "reason");
  EXPECT_EQ(witness_in(store, "c", "hash"), "none");
  EXPECT_EQ(witness_in(store, "a", "changed"), "none");
  EXPECT_EQ(witness_in(store, "a", "hash", Status::killed), "none");
}

TEST_F(StoreTest, KeepsAWitnessUntilAnotherIsFoundOrTheCodeChanges) {
  Store store(file, console);
  const auto after_saving = [&](const Witness& witness) {
    store.save_witnesses({{"a", witness}});
    return witness_in(store, "a", witness.code_hash);
  };
  EXPECT_EQ(witness_in(store, "a", "old"), "none");
  EXPECT_EQ(after_saving({Search::not_found, "", "first reason", "old"}), "first reason");
  EXPECT_EQ(after_saving({Search::not_found, "", "second reason", "old"}), "second reason");
  EXPECT_EQ(after_saving({Search::found, "first test", "", "old"}), "first test");
  EXPECT_EQ(after_saving({Search::not_found, "", "unlucky", "old"}), "first test");
  EXPECT_EQ(after_saving({Search::found, "second test", "", "old"}), "second test");
  EXPECT_EQ(after_saving({Search::not_found, "", "unlucky", "new"}), "unlucky");
}

} // namespace
} // namespace assay
