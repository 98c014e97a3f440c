#pragma once

#include <memory>
#include <string>
#include <vector>

struct zip;

namespace assay::trace {

/// A zip file in memory. Nothing of it is ever written to disk.
class Archive {
public:
  /// The bytes must outlive it.
  Archive(std::string name, const std::string& bytes);

  std::vector<std::string> entries() const;
  /// Throws once the entries that have been read unpack to more than 1 GB.
  std::string read(const std::string& entry);

private:
  std::string name_;
  std::shared_ptr<zip> zip_;
  std::size_t unpacked_ = 0;
};

} // namespace assay::trace
