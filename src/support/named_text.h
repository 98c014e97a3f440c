#pragma once

#include "support/error.h"

namespace assay {

/// What a user wrote, as UTF-8, and the name under which a message points into it.
struct NamedText {
  std::string name;
  std::string text;

  /// "file:line:column"
  std::string place(std::size_t offset) const;
  Error error(std::size_t offset, std::string_view message) const;
  /// For a view into `text`.
  std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text.data());
  }
};

} // namespace assay
