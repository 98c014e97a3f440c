#include "rewrite/mutant_ids.h"

#include "support/hash.h"

#include <unordered_map>

namespace assay {

std::vector<std::string> assign_ids(const std::vector<std::string>& keys) {
  constexpr std::size_t usual_length = 8;
  constexpr std::size_t long_length = 16;
  std::unordered_map<std::string, int> occurrences;
  std::unordered_map<std::string, int> users;
  std::vector<std::string> ids;
  for (const std::string& key : keys) {
    ids.push_back(hash_of_parts({key, std::to_string(occurrences[key]++)}));
    ++users[ids.back().substr(0, usual_length)];
  }
  for (std::string& id : ids) {
    id.resize(users[id.substr(0, usual_length)] == 1 ? usual_length : long_length);
  }
  return ids;
}

} // namespace assay
