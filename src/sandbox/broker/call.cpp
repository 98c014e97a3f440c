#include "sandbox/broker/call.h"

#include <linux/audit.h>
#include <sys/uio.h>

#include <cerrno>
#include <climits>
#include <cstring>

namespace assay {
namespace {

iovec remote(std::uint64_t address, std::size_t size) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in another process.
  return {reinterpret_cast<void*>(address), size};
}

} // namespace

std::size_t Call::pointer_size() const {
  return (architecture & __AUDIT_ARCH_64BIT) != 0 ? 8 : 4;
}

std::optional<std::string> Call::read(std::uint64_t address, std::size_t size) const {
  std::string bytes(size, '\0');
  const iovec here{bytes.data(), size};
  const iovec there = remote(address, size);
  errno = EFAULT; // A short read sets none.
  if (process_vm_readv(thread, &here, 1, &there, 1, 0) != static_cast<ssize_t>(size)) {
    return std::nullopt;
  }
  return bytes;
}

std::optional<std::string> Call::read_text(std::uint64_t address) const {
  constexpr std::size_t block = 512; // Divides a page, so that no read runs past the last one.
  std::string text;
  while (text.size() < PATH_MAX) {
    const std::uint64_t next = address + text.size();
    const auto bytes = read(next, block - (next % block));
    if (!bytes) {
      return std::nullopt;
    }
    text += bytes->c_str(); // NOLINT(readability-redundant-string-cstr): up to the first zero.
    if (bytes->find('\0') != std::string::npos) {
      return text;
    }
  }
  errno = ENAMETOOLONG;
  return std::nullopt;
}

std::optional<std::uint64_t> Call::read_pointer(std::uint64_t address) const {
  const auto bytes = read(address, pointer_size());
  if (!bytes) {
    return std::nullopt;
  }
  std::uint64_t pointer = 0;
  std::memcpy(&pointer, bytes->data(), pointer_size());
  return pointer;
}

bool Call::write(std::uint64_t address, std::string_view bytes) const {
  const iovec here{const_cast<char*>(bytes.data()), bytes.size()};
  const iovec there = remote(address, bytes.size());
  return process_vm_writev(thread, &here, 1, &there, 1, 0) == static_cast<ssize_t>(bytes.size());
}

std::string Call::bytes_of_pointer(std::uint64_t address) const {
  return {reinterpret_cast<const char*>(&address), pointer_size()};
}

Answer Answer::of_own_call(long result) {
  return {.result = result < 0 ? -errno : result};
}

} // namespace assay
