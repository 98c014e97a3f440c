// What a user sees and types, on a pseudo-terminal and on a pipe.
#include "support/console.h"
#include "support/descriptor.h"
#include "support/interrupt.h"
#include "support/keyboard.h"
#include "support/progress.h"
#include "tests/scratch.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "support/text.h"

#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>

namespace assay {
namespace {

/// Sets a variable of the environment, or removes it, for as long as it lives.
class Variable {
public:
  Variable(const char* name, const char* value) : name_(name) {
    if (const char* old = std::getenv(name)) {
      old_ = old;
    }
    set(value);
  }
  ~Variable() { set(old_ ? old_->c_str() : nullptr); }
  void set(const char* value) const {
    value != nullptr ? setenv(name_, value, 1) : unsetenv(name_);
  }

private:
  const char* name_;
  std::optional<std::string> old_;
};

class StandardInput {
public:
  explicit StandardInput(const Descriptor& source) { dup2(source.get(), STDIN_FILENO); }
  ~StandardInput() { dup2(saved_.get(), STDIN_FILENO); }

private:
  Descriptor saved_{dup(STDIN_FILENO)};
};

/// `program` is the end that assay has, and `user` the other.
class Connection : public testing::Test {
protected:
  /// All that was written since the last call.
  std::string shown() const {
    write_all(program.get(), "$");
    std::string text;
    for (char byte = 0; ::read(user.get(), &byte, 1) == 1 && byte != '$';) {
      text += byte;
    }
    return text;
  }

  Variable term{"TERM", "xterm"};
  Variable no_colour{"NO_COLOR", nullptr};
  Descriptor user;
  Descriptor program;
};

class Pipe : public Connection {
protected:
  Pipe() {
    std::array<int, 2> ends{};
    EXPECT_EQ(pipe(ends.data()), 0);
    user = Descriptor(ends[0]);
    program = Descriptor(ends[1]);
  }

  /// Turns the pipe around.
  StandardInput input_of(std::string_view text) {
    write_all(program.get(), text);
    program.close();
    return StandardInput(user);
  }
};

class Terminal : public Connection {
protected:
  void SetUp() override {
    user = Descriptor(posix_openpt(O_RDWR | O_NOCTTY));
    ASSERT_EQ(unlockpt(user.get()), 0);
    program = Descriptor(::open(ptsname(user.get()), O_RDWR | O_NOCTTY));
    termios plain = mode();
    plain.c_oflag = 0;
    ASSERT_EQ(tcsetattr(program.get(), TCSANOW, &plain), 0);
  }

  termios mode() const {
    termios now{};
    tcgetattr(program.get(), &now);
    return now;
  }

  void set_width(unsigned short columns) const {
    const winsize size{.ws_col = columns};
    ioctl(program.get(), TIOCSWINSZ, &size);
  }

  /// Presses the key once `read_key` has left the terminal's line mode.
  std::optional<char> answer_with(std::string_view key) const {
    const StandardInput input(program);
    auto answer = std::async(std::launch::async, read_key);
    while ((mode().c_lflag & ICANON) != 0 &&
           answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      std::this_thread::yield();
    }
    EXPECT_EQ(mode().c_lflag & (ECHO | ISIG), static_cast<tcflag_t>(ISIG));
    write_all(user.get(), key);
    return answer.get();
  }
};

TEST(Style, UsesTheStandardCodes) {
  const Style style(true);
  EXPECT_THAT((std::array{style.bold("x"), style.dim("x"), style.red("x"), style.green("x"),
                          style.yellow("x"), Style().red("x")}),
              ElementsAre("\x1b[1mx\x1b[0m", "\x1b[2mx\x1b[0m", "\x1b[31mx\x1b[0m",
                          "\x1b[32mx\x1b[0m", "\x1b[33mx\x1b[0m", "x"));
}

TEST_F(Terminal, HasColoursUnlessTheEnvironmentObjects) {
  const auto is_coloured = [&](const char* kind, const char* objection) {
    term.set(kind);
    no_colour.set(objection);
    return Style::for_descriptor(program.get()).red("x") != "x";
  };
  EXPECT_TRUE(is_coloured("xterm", nullptr));
  EXPECT_TRUE(is_coloured(nullptr, ""));
  EXPECT_FALSE(is_coloured("xterm", "1"));
  EXPECT_FALSE(is_coloured("dumb", nullptr));
}

TEST_F(Pipe, GetsPlainLinesAndNoStatus) {
  Console console(program.get());
  EXPECT_FALSE(console.is_interactive());
  console.show_status("busy");
  console.note("a\x07");
  console.warn("b\x07");
  console.error(" c\x07\n");
  EXPECT_EQ(shown(), "a\\x07\nwarning: b\\x07\nassay: c\\x07\n");
}

TEST_F(Terminal, KeepsTheStatusBelowMessagesAndErasesItInTheEnd) {
  {
    Console console(program.get());
    console.show_status("abc");
    EXPECT_EQ(shown(), "abc");
    console.warn("w");
    EXPECT_EQ(shown(), "\r   \r\x1b[33mwarning: \x1b[0mw\nabc");
    console.show_status("de");
    EXPECT_EQ(shown(), "\r   \rde");
  }
  EXPECT_EQ(shown(), "\r  \r");
}

TEST_F(Terminal, NeverFillsItsLastColumn) {
  for (const auto& [columns, length] : {std::pair(5, 4), {1, 0}, {0, 79}}) {
    set_width(static_cast<unsigned short>(columns));
    Console(program.get()).show_status(std::string(100, 'x'));
    EXPECT_EQ(std::ranges::count(shown(), 'x'), length);
  }
}

TEST_F(Terminal, ShowsProgressOnlyWhileItLasts) {
  Console console(program.get());
  {
    const Progress progress(console, "Build", 3);
    EXPECT_EQ(shown(), "Build");
  }
  EXPECT_EQ(shown(), "\r     \r");
}

TEST_F(Terminal, RedrawsTheBarAsWorkAdvancesAndWhileItDoesNot) {
  Console console(program.get());
  Progress progress(console, "Working", 4);
  const auto shows = [&](const char* text) {
    std::string all;
    return eventually([&] { return contains(all += shown(), text); });
  };
  EXPECT_TRUE(shows("] 0/4"));
  progress.advance(2);
  EXPECT_TRUE(shows("Working  [##########----------] 2/4"));
  progress.advance();
  EXPECT_TRUE(shows("] 3/4"));
}

TEST_F(Pipe, GetsNoLineForEachStepOfProgress) {
  Console console(program.get());
  Progress progress(console, "Build", 3);
  progress.advance();
  progress.advance(2);
  EXPECT_EQ(shown(), "Build\n");
}

TEST_F(Pipe, GivesLinesUntilItsEnd) {
  const StandardInput input = input_of("one\n\nlast");
  EXPECT_EQ(read_line(), "one");
  EXPECT_EQ(read_line(), "");
  EXPECT_EQ(read_line(), "last");
  EXPECT_EQ(read_line(), std::nullopt);
}

TEST_F(Pipe, GivesTheFirstCharacterOfEachLineAsAKey) {
  const StandardInput input = input_of("yes\n\nno");
  EXPECT_EQ(read_key(), 'y');
  EXPECT_EQ(read_key(), '\n');
  EXPECT_EQ(read_key(), 'n');
  EXPECT_EQ(read_key(), std::nullopt);
}

TEST_F(Terminal, GivesAKeyAtOnceAndIsThenAsItWas) {
  const tcflag_t before = mode().c_lflag;
  EXPECT_EQ(answer_with("e"), 'e');
  EXPECT_EQ(answer_with("\x04"), std::nullopt);
  EXPECT_EQ(mode().c_lflag, before);
}

/// What `work` throws after the signal. It has a thread of its own, with which the signal ends.
std::string outcome_after(int signal, const std::function<void()>& work) {
  const auto attempt = [&]() -> std::string {
    defer_interrupts();
    std::raise(signal);
    try {
      work();
    } catch (const Error& error) {
      return fmt::format("{}: {}", static_cast<int>(error.code()), error.what());
    }
    return "went on";
  };
  return std::async(std::launch::async, attempt).get();
}

constexpr const char* interrupted = "130: interrupted; the next run resumes from here";

TEST(Interrupt, WaitsUntilItIsAskedFor) {
  const auto before = std::signal(SIGHUP, SIG_DFL);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EQ(outcome_after(signal, throw_if_interrupted), interrupted) << signal;
  }
  std::signal(SIGHUP, before);
}

TEST(Interrupt, IsNoHangUpUnderNohup) {
  const auto before = std::signal(SIGHUP, SIG_IGN);
  EXPECT_EQ(outcome_after(SIGHUP, throw_if_interrupted), "went on");
  std::signal(SIGHUP, before);
}

TEST_F(Pipe, IsNotReadAfterAnInterrupt) {
  const StandardInput input = input_of("line\n");
  EXPECT_EQ(outcome_after(SIGINT, [] { read_line(); }), interrupted);
}

} // namespace
} // namespace assay
