#include "process/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

namespace assay {
namespace {

/// One byte, with room for one descriptor beside it. See unix(7).
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

} // namespace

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

void send_descriptor(int socket, int descriptor) {
  DescriptorMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_len = CMSG_LEN(sizeof descriptor);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  ::sendmsg(socket, &message.header, MSG_NOSIGNAL);
}

Descriptor receive_descriptor(int socket) {
  DescriptorMessage message;
  int descriptor = -1;
  if (::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) > 0) {
    if (cmsghdr* rights = CMSG_FIRSTHDR(&message.header)) {
      std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
    }
  }
  return Descriptor(descriptor);
}

bool is_readable(int descriptor, int milliseconds) {
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  return ::poll(&wanted, 1, milliseconds) > 0;
}

} // namespace assay
