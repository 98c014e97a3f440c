#include "support/base64.h"

#include <llvm/Support/Base64.h>

namespace assay {

std::string to_base64(std::string_view bytes) {
  return llvm::encodeBase64(bytes);
}

std::optional<std::string> from_base64(std::string_view text) {
  std::vector<char> bytes;
  if (llvm::errorToBool(llvm::decodeBase64(text, bytes))) {
    return std::nullopt;
  }
  return std::string(bytes.begin(), bytes.end());
}

} // namespace assay
