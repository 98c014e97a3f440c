#pragma once

#include "support/error.h"

#include <gtest/gtest.h>

#include <functional>
#include <string>

namespace assay {

/// The message of the error that `action` throws, which must have that code. Empty if none.
inline std::string complaint(ExitCode code, const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    return error.what();
  }
  return "";
}

} // namespace assay
