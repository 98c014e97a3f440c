#include "model/parse_result.h"

#include "support/hash.h"

namespace assay {

std::string PlanInput::name_of(const fs::path& path) const {
  std::string name = relative_to(path, root);
  return !name.starts_with("../") || texts.contains(name) ? name : "";
}

const std::string* PlanInput::text_of(const fs::path& path) const {
  if (const auto original = texts.find(name_of(path)); original != texts.end()) {
    return &original->second;
  }
  const auto copy = copies.find(path);
  return copy != copies.end() ? &copy->second : nullptr;
}

std::string PlanInput::hash_of_file(const fs::path& path) const {
  const std::string* text = text_of(path);
  return hash_of(text != nullptr ? *text : try_read_file(path).value_or(""));
}

} // namespace assay
