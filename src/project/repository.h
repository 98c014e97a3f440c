// A work copy's own git repository, for a build or a test that asks git where the project's root
// is. The user's repository would answer with the user's folder, and a build might write to it.
#pragma once

#include "support/files.h"

namespace assay {

/// Whether a build file or a script needs that. `git describe` works without.
bool needs_repository(std::string_view text);

/// Of the work tree that holds `folder`, if any does.
std::optional<fs::path> top_of_repository(const fs::path& folder);

/// Differs if a branch, a tag or the list of tracked files does.
std::string version_of_repository(const fs::path& top);

/// Makes the `.git` folder `target`, which borrows the objects of the repository at `top`.
void mirror_repository(const fs::path& top, const fs::path& target);

} // namespace assay
