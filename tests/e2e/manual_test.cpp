// The manual against the program: its commands run, and print what it shows.
#include "support/regex.h"
#include "support/text.h"
#include "tests/e2e/examples.h"
#include "tests/scratch.h"

namespace assay {
namespace {

struct Example {
  std::string command;
  std::vector<std::string> output; ///< Some of its lines.
};

std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  std::string_view fence;
  for (const std::string_view line : split_lines(page)) {
    if (line.starts_with("```")) {
      fence = line;
    } else if (fence == "```sh" || (fence == "```console" && line.starts_with("$ "))) {
      examples.push_back({std::string(line.substr(fence == "```sh" ? 0 : 2))});
    } else if (fence == "```console") {
      examples.back().output.emplace_back(line);
    }
  }
  // These run the tests, and these need the cluster of slurm_test.cpp.
  std::erase_if(examples, [](const Example& one) {
    return one.command.starts_with("./dev ") || contains(one.command, "--executor slurm");
  });
  return examples;
}

std::string without_times_and_spacing(const std::string& text) {
  return Regex(R"([\d.]+ s\b| +)", Regex::Span::part, true).replace(text, [](const auto&) {
    return "";
  });
}

struct Page {
  std::string name;
  std::string example = "retirement";
  std::string set_up = "true"; ///< What the page takes for granted.
};

constexpr const char* fix_on_a_branch =
    "sed -i.kept 's/end > start/end > 1/' src/duration.cpp && git commit -qam Break && "
    "git checkout -qb fix && mv src/duration.cpp.kept src/duration.cpp && git commit -qam Fix";
constexpr const char* edit_on_a_branch =
    "git checkout -qb edit && sed -i 's/end > start/start < end/' src/duration.cpp";

const std::vector<Page>& pages() {
  static const std::vector<Page> all{
      {"README"},
      {"catalog", "parser", fix_on_a_branch},
      {"equivalence", "parser", "assay run --suite by-hand"},
      {"fuzz", "parser", "cmake -B build && cmake --build build"},
      {"generated-tests", "retirement", "echo '// An edit.' >> tests/weak_test.cpp"},
      {"inspect"},
      {"large-projects"},
      {"review", "parser", edit_on_a_branch},
      {"scenarios", "checkout"},
      {"score"},
      {"traces"},
      {"verify", "parser"},
      {"witness", "parser"}};
  return all;
}

std::string text_of(const std::string& page) {
  return read_file(fs::path(ASSAY_SOURCE_DIR) / (page == "README" ? "" : "docs") / (page + ".md"));
}

class ManualPage : public testing::TestWithParam<Page> {};

TEST_P(ManualPage, CommandsRunAndPrintWhatItShows) {
  const Scratch& scratch = assay::example(GetParam().example);
  scratch.commit("Start");
  ASSERT_EQ(scratch.shell(GetParam().set_up).status, 0);
  for (const Example& example : examples_in(text_of(GetParam().name))) {
    const Ran ran = scratch.shell(example.command);
    // 1 is for a finding, which many of the examples are there to show.
    ASSERT_LE(ran.status, 1) << example.command << "\n" << ran.err;
    for (const std::string& line : example.output) {
      EXPECT_TRUE(contains(without_times_and_spacing(ran.out), without_times_and_spacing(line)))
          << example.command << " does not print:\n"
          << line << "\nbut:\n"
          << ran.out;
    }
  }
}

auto pages_on(const std::string& example) {
  std::vector<Page> some = pages();
  std::erase_if(some, [&](const Page& page) { return page.example != example; });
  return testing::ValuesIn(some);
}

std::string name_of_page(const testing::TestParamInfo<Page>& page) {
  return replace_all(page.param.name, "-", "_");
}

INSTANTIATE_TEST_SUITE_P(RetirementExample, ManualPage, pages_on("retirement"), name_of_page);
INSTANTIATE_TEST_SUITE_P(ParserExample, ManualPage, pages_on("parser"), name_of_page);
INSTANTIATE_TEST_SUITE_P(CheckoutExample, ManualPage, pages_on("checkout"), name_of_page);

TEST(Manual, HasNoCommandsThatAreNotRunAndNoDeadLinks) {
  for (const auto& entry : fs::directory_iterator(ASSAY_SOURCE_DIR "/docs")) {
    const std::string name = entry.path().stem();
    const std::string text = entry.path().extension() == ".md" ? text_of(name) : "";
    EXPECT_EQ(std::ranges::count(pages(), name, &Page::name), examples_in(text).empty() ? 0 : 1)
        << name;
    Regex(R"((?<=\]\()[^):]+(?=\)))", Regex::Span::part, true)
        .replace(text, [&](const std::string& link) {
          const std::vector<std::string_view> parts = split(link, '#');
          const fs::path target =
              parts[0].empty() ? entry.path() : entry.path().parent_path() / parts[0];
          EXPECT_TRUE(fs::exists(target)) << name << ": " << link;
          if (parts.size() > 1) {
            std::string anchors = replace_all(to_lower(read_file(target)), " ", "-");
            std::erase_if(anchors, [](char letter) { return contains("`[]'?,.", {&letter, 1}); });
            EXPECT_TRUE(contains(anchors, fmt::format("#-{}\n", parts[1]))) << name << ": " << link;
          }
          return link;
        });
  }
}

TEST(Manual, NamesEveryCommandOptionKeyAndOperator) {
  const Scratch scratch;
  const auto page = [](const char* name) {
    return read_file(fs::path(ASSAY_SOURCE_DIR "/docs") / name);
  };
  const auto listed_after = [](const std::string& text, const std::string& lead) {
    const std::size_t start = text.find(lead) + lead.size();
    const std::string list =
        replace_all(text.substr(start, text.find('.', start) - start), " ", "");
    const auto words = split(list, ',');
    return std::vector<std::string>(words.begin(), words.end());
  };
  std::vector<std::string> commands = listed_after(scratch.assay("").err, "The commands are: ");
  for (const std::string family : {"catalog ", "scenario ", "trace "}) {
    for (const std::string& command :
         listed_after(scratch.assay(family).err, "The commands are: ")) {
      commands.push_back(family + command);
    }
  }
  for (const std::string& command : commands) {
    EXPECT_THAT(page("commands.md"), HasSubstr("`assay " + command));
    const std::string help = scratch.assay(command + " --help").out;
    EXPECT_THAT(help, HasSubstr("Example: assay "));
    for (std::size_t at = help.find("--"); at != std::string::npos; at = help.find("--", at + 2)) {
      EXPECT_THAT(page("commands.md"),
                  HasSubstr(help.substr(at, help.find_first_of(" \n)'=,", at) - at)));
    }
  }
  for (const char* table :
       {"", "[build]", "[mutate]", "[filter]", "[limits]", "[[suite]]", "[[fuzz]]\nname = 'a'"}) {
    scratch.write("assay.toml", std::string(table) + "\nunknown = 1");
    for (const std::string& key : listed_after(scratch.assay("list").err, "The keys here are: ")) {
      EXPECT_THAT(page("configuration.md"),
                  testing::AnyOf(HasSubstr("`" + key + "`"), HasSubstr("[" + key + "]")));
    }
  }
  scratch.write("assay.toml", "[mutate]\noperators = ['unknown']");
  for (const std::string& name : listed_after(scratch.assay("list").err, "Choose from: ")) {
    EXPECT_THAT(page("operators.md"), HasSubstr("| `" + name + "` |"));
  }
}

} // namespace
} // namespace assay
