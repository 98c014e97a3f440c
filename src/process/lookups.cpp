#include "process/lookups.h"

#include "support/text.h"

#include <set>

namespace assay {

std::string record_of(const Lookup& lookup) {
  return static_cast<char>(lookup.use) + lookup.path + '\0';
}

std::vector<Lookup> lookups_in(std::string_view log) {
  std::vector<Lookup> lookups;
  std::set<std::string_view> written;
  for (const std::string_view record : split(log, '\0')) {
    if (record.empty()) {
      continue;
    }
    const auto use = static_cast<Use>(record[0]);
    const std::string_view path = record.substr(1);
    if (use == Use::executed || !written.contains(path)) {
      lookups.push_back({use, std::string(path)});
    }
    if (use == Use::written) {
      written.insert(path);
    }
  }
  return lookups;
}

} // namespace assay
