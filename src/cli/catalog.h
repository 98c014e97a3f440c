// What the `catalog` commands share.
#pragma once

#include "cli/command.h"
#include "workflows/catalog_editor.h"

namespace assay {

OrderedJson json_of(const Defect& defect);

} // namespace assay
