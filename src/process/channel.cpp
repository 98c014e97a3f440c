#include "process/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <cstring>

namespace assay {

bool send_bytes(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool receive_bytes(int socket, void* buffer, std::size_t size) {
  auto* next = static_cast<char*>(buffer);
  while (size > 0) {
    const ssize_t count = ::recv(socket, next, size, 0);
    if (count > 0) {
      next += count;
      size -= static_cast<std::size_t>(count);
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool send_message(int socket, std::string_view message) {
  const auto size = static_cast<std::uint32_t>(message.size());
  std::string framed(sizeof size, '\0');
  std::memcpy(framed.data(), &size, sizeof size);
  return send_bytes(socket, framed.append(message));
}

std::optional<std::string> receive_message(int socket) {
  std::uint32_t size = 0;
  if (!receive_bytes(socket, &size, sizeof size)) {
    return std::nullopt;
  }
  std::string message(size, '\0');
  if (!receive_bytes(socket, message.data(), size)) {
    return std::nullopt;
  }
  return message;
}

bool is_readable(int descriptor, int milliseconds) {
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  return ::poll(&wanted, 1, milliseconds) > 0;
}

} // namespace assay
