#pragma once

#include "project/config.h"

namespace assay {

struct Project {
  fs::path root; ///< Absolute, and free of links.
  Config config;

  /// `.assay`, which holds only what can be made again.
  fs::path state_folder() const;
  /// The same, made if need be, and hidden from git.
  fs::path make_state_folder() const;
  /// For the ledgers of `assay fuzz`, which are to be checked in.
  fs::path ledger_folder() const { return root / "assay-fuzz"; }
};

/// Reads the configuration of the project in `folder`, if it has any.
Project open_project(const fs::path& folder, const std::vector<std::string>& operators);

} // namespace assay
