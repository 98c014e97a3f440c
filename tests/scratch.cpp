#include "tests/scratch.h"

#include "process/child.h"
#include "support/text.h"

#include <sys/wait.h>

#include <thread>

namespace assay {

Scratch::Scratch(const std::string& name) {
  std::string pattern = fs::temp_directory_path() / "assay-test-XXXXXX";
  folder_ = fs::canonical(mkdtemp(pattern.data()));
  root_ = folder_ / name;
  fs::create_directories(root_);
  for (const char* variable : {"CFLAGS", "CXXFLAGS", "LDFLAGS", "NO_COLOR"}) {
    environment.erase(variable);
  }
  environment["CC"] = "gcc";
  environment["CXX"] = "g++";
  environment["PATH"] = ASSAY_BINARY_DIR ":" + environment["PATH"];
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Scratch::write(const std::string& name, std::string_view content) const {
  write_file(root_ / name, content);
}

void Scratch::copy(const fs::path& folder) const {
  for (const auto& entry : fs::directory_iterator(ASSAY_SOURCE_DIR / folder)) {
    if (entry.path().filename() != ".assay") {
      fs::copy(entry.path(), root_ / entry.path().filename(), fs::copy_options::recursive);
    }
  }
}

void Scratch::configure(const std::string& build, const std::string& suite,
                        const std::string& top) const {
  write("assay.toml",
        fmt::format("{}\n[build]\ncommand = '''{}\n'''\n[[suite]]\nname = 'unit'\ncommand = {}\n",
                    top, build, Json(suite).dump()));
}

void Scratch::write_c_project(const std::string& main_body, const std::string& top) const {
  write("code.c", "int add(int a, int b) {\n  return a + b;\n}\n");
  write("test.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint add(int, "
                  "int);\nint main(void) {\n" +
                      main_body + "\n}\n");
  configure("$CC $CFLAGS -o test code.c test.c", "./test", top);
}

void Scratch::link_quickly() {
  const auto gold = find_on_path("ld.gold", environment["PATH"]);
  if (gold && fs::create_directory(folder_ / "linker")) {
    fs::create_symlink(*gold, folder_ / "linker/ld");
    environment["COMPILER_PATH"] = folder_ / "linker";
  }
}

void Scratch::break_bubblewrap() {
  write_file(folder_ / "broken/bwrap", "#!/bin/sh\necho no namespaces >&2; exit 1\n");
  fs::permissions(folder_ / "broken/bwrap", fs::perms::owner_all);
  prepend_to(environment, "PATH", folder_ / "broken");
}

pid_t Scratch::start(const std::string& command) const {
  const std::string script =
      fmt::format("exec >{0}/out.$$ 2>{0}/err.$$\n{1}", shell_quote(folder_.native()), command);
  return spawn({{"/bin/sh", "-c", script}, root_, environment}, {});
}

Ran Scratch::finish(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
          read_file(folder_ / fmt::format("out.{}", process)),
          read_file(folder_ / fmt::format("err.{}", process))};
}

Ran Scratch::shell(const std::string& command) const {
  return finish(start(command));
}

void Scratch::commit(const std::string& subject) const {
  const Ran ran =
      shell("git init -q -b main && git add -A && git -c user.name=test -c user.email=test "
            "-c commit.gpgsign=false commit -qm " +
            shell_quote(subject));
  ASSERT_EQ(ran.status, 0) << ran.err;
}

Ran Scratch::assay(const std::string& arguments) const {
  return shell(shell_quote(assay_path()) + " " + arguments);
}

Json Scratch::json(const std::string& arguments) const {
  const Ran ran = assay(arguments + " --json -");
  if (ran.status != 0) {
    throw std::runtime_error(
        fmt::format("assay {} exited with {}:\n{}{}", arguments, ran.status, ran.err, ran.out));
  }
  return Json::parse(ran.out);
}

std::map<std::string, std::string> Scratch::snapshot() const {
  std::map<std::string, std::string> files;
  for (fs::recursive_directory_iterator entry(root_); entry != fs::recursive_directory_iterator();
       ++entry) {
    if (entry->path().filename() == ".assay") {
      entry.disable_recursion_pending();
    } else {
      files[entry->path()] = fmt::format("{}@{}", try_read_file(entry->path()).value_or(""),
                                         stamp_of(entry->path())->modified);
    }
  }
  return files;
}

std::string assay_path() {
  return ASSAY_BINARY_DIR "/assay";
}

std::map<std::string, std::string> statuses(const Json& result) {
  std::map<std::string, std::string> by_id;
  for (const Json& mutant : result.at("mutants")) {
    by_id[mutant["id"]] = mutant["status"];
  }
  return by_id;
}

Json mutant_with(const Json& result, const std::string& original, const std::string& replacement) {
  std::vector<Json> found;
  for (const Json& mutant : result.at("mutants")) {
    if (mutant["edits"][0]["original"] == original &&
        mutant["edits"][0]["replacement"] == replacement) {
      found.push_back(mutant);
    }
  }
  if (found.size() != 1) {
    throw std::runtime_error(
        fmt::format("{} mutants turn '{}' into '{}'", found.size(), original, replacement));
  }
  return found[0];
}

bool eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 12'000 && !holds(); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return holds();
}

} // namespace assay
