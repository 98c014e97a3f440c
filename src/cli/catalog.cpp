#include "cli/catalog.h"

#include <algorithm>

namespace assay {

OrderedJson json_of(const Defect& defect) {
  OrderedJson entry{
      {"id", defect.id},         {"simulates", defect.simulates}, {"evidence", defect.evidence},
      {"source", defect.source}, {"group", defect.group},         {"edits", OrderedJson::array()}};
  for (const DefectEdit& edit : defect.edits) {
    entry["edits"].push_back({{"file", edit.file},
                              {"function", edit.function},
                              {"original", edit.original},
                              {"replacement", edit.replacement}});
  }
  return entry;
}

} // namespace assay
