#include "store/store.h"
#include "support/descriptor.h"
#include "tests/scratch.h"

#include <fcntl.h>

namespace assay {
namespace {

class StoreTest : public testing::Test {
protected:
  Scratch scratch;
  fs::path file = scratch.root() / store_file_name;
  Descriptor log{::open((scratch.root() / "log").c_str(), O_WRONLY | O_CREAT, 0666)};
  Console console{log.get()};
};

TEST_F(StoreTest, KeepsVerdictsByBasis) {
  {
    Store store(file, console);
    store.resume("one", false);
    store.save_verdict("one", "id'; --", {Status::killed, Method::shared, {"Caf\xE9"}});
  }
  Store store(file, console);
  EXPECT_THAT(store.resume("two", false), IsEmpty());
  EXPECT_THAT(store.resume("one", false).at("id'; --").killed_by, ElementsAre("Caf\xE9"));
  EXPECT_THAT(store.resume("one", true), IsEmpty());
}

TEST_F(StoreTest, GivesNoOlderFiguresAfterARefusal) {
  Store store(file, console);
  store.save_result({.engine = "fast"});
  store.save_refusal("a test fails");
  EXPECT_THROW(store.last_result(), Error);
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
  EXPECT_THAT(read_file(scratch.root() / "log"), HasSubstr("set aside"));
}

TEST_F(StoreTest, LeavesANewerStoreUntouched) {
  Store(file, console).save_result({});
  Database(file, Database::Mode::write).run_script("PRAGMA user_version = 99");
  const std::string before = read_file(file);
  EXPECT_THAT([&] { return Store(file, console).last_result(); },
              testing::ThrowsMessage<Error>(HasSubstr("newer assay")));
  EXPECT_EQ(read_file(file), before);
}

} // namespace
} // namespace assay
