#include "model/parse_result.h"

#include "support/hash.h"

namespace assay {

std::string PlanInput::name_of(const fs::path& path) const {
  std::string name = relative_to(path, root);
  return !name.starts_with("../") || texts.contains(name) ? name : "";
}

std::string PlanInput::hash_of_file(const fs::path& path) const {
  const auto original = texts.find(name_of(path));
  return hash_of(original != texts.end() ? original->second : try_read_file(path).value_or(""));
}

} // namespace assay
