#include "support/json_lines.h"

#include "support/error.h"
#include "support/json_node.h"
#include "support/text.h"

#include <fcntl.h>

#include <utility>

namespace assay {

void read_json_lines(std::string_view text, const fs::path& file, const JsonLinesFormat& format,
                     const std::function<void(const Json&, std::string_view)>& read) {
  const std::vector<std::string_view> lines = split_lines(text);
  bool has_head = false;
  for (std::size_t number = 1; number <= lines.size(); ++number) {
    const std::string_view line = trim(lines[number - 1]);
    std::optional<Json> parsed = try_parse_json(line);
    const bool was_cut_off = !parsed && has_head && number == lines.size() && !text.ends_with('\n');
    if (line.empty() || was_cut_off) {
      continue;
    }
    const Json value = std::move(parsed).value_or(Json());
    try {
      if (!std::exchange(has_head, true)) {
        check_head(value, file, format.noun, format.version);
      }
      read(value, line);
    } catch (const Error&) {
      throw;
    } catch (const std::exception& error) {
      throw bad_input("{}:{}: this line of the {} is damaged: {}.\n{}", file.string(), number,
                      format.noun, printable(in_brief(error.what(), 200)), format.remedy);
    }
  }
}

JsonLinesWriter::JsonLinesWriter(fs::path file, std::string_view lines) : path_(std::move(file)) {
  write_file(path_, lines);
  file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

void JsonLinesWriter::append(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (!write_all(file_.get(), line)) {
    throw system_failure("write " + path_.string());
  }
}

} // namespace assay
