#include "sandbox/broker/script_start.h"

#include "support/descriptor.h"
#include "support/files.h"
#include "support/placeholder.h"
#include "support/text.h"

#include <fcntl.h>

namespace assay {
namespace {

/// The pointers to all arguments but the first, and the null pointer after them.
std::string later_arguments(const Call& call) {
  std::string pointers;
  for (std::uint64_t next = call.arguments[1]; call.read_pointer(next).value_or(0) != 0;) {
    next += call.pointer_size();
    pointers += call.bytes_of_pointer(call.read_pointer(next).value_or(0));
  }
  return pointers.empty() ? call.bytes_of_pointer(0) : pointers;
}

} // namespace

// See "Interpreter scripts" in execve(2).
std::vector<std::string> interpreter_of(const std::string& file) {
  constexpr std::size_t longest_line = 256;
  std::string head(longest_line, '\0');
  const Descriptor script(is_executable_file(file) ? ::open(file.c_str(), O_RDONLY | O_CLOEXEC)
                                                   : -1);
  if (!script || ::read(script.get(), head.data(), head.size() - 1) < 2 ||
      !head.starts_with("#!")) {
    return {};
  }
  head = head.substr(2, head.find_first_of(std::string_view("\n\0", 2)) - 2);
  head.erase(head.find_last_not_of(" \t") + 1).erase(0, head.find_first_not_of(" \t"));
  const std::size_t end = head.find_first_of(" \t");
  if (end == std::string::npos) {
    return head.empty() ? std::vector<std::string>() : std::vector{head};
  }
  return {head.substr(0, end), head.substr(head.find_first_not_of(" \t", end))};
}

std::optional<Edit> start_of_script(const Call& call, const View& view, const Place& script) {
  const std::vector<std::string> words = interpreter_of(script.real);
  if (words.empty()) {
    return std::nullopt;
  }
  const Place interpreter = view.resolve(call.thread, AT_FDCWD, words[0], true);
  if (!script.is_redirected && !interpreter.is_redirected) {
    return std::nullopt;
  }
  return [call, words, program = content_path(interpreter.real).string(),
          rest = later_arguments(call)](CallArguments& arguments, const Push& push) {
    std::string argv;
    for (const std::string& word : words) {
      argv += call.bytes_of_pointer(push(c_string(word)));
    }
    arguments[1] = push(argv + call.bytes_of_pointer(arguments[0]) + rest);
    arguments[0] = push(c_string(program));
  };
}

} // namespace assay
