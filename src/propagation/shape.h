// The numbers and texts that an object holds, by its type's debug information.
#pragma once

#include "propagation/places.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace assay {

enum class Members { all, public_only };

/// The nearest come first, and there are no more than fit into a note.
std::vector<NotedValue> values_in(const llvm::DIType* type, const std::string& name,
                                  Members members);

/// Whether it is a pointer or a reference through which something can be changed.
bool can_write_through(const llvm::DIType* type);

} // namespace assay
