// Whole messages over a stream socket.
#pragma once

#include "support/descriptor.h"

#include <optional>

#include <optional>
#include <string>

namespace assay {

/// These return false or nothing when the other side has gone.
bool send_bytes(int socket, std::string_view bytes);
bool receive_bytes(int socket, void* buffer, std::size_t size);

/// A message is its size in 32 bits, then its bytes.
bool send_message(int socket, std::string_view message);
std::optional<std::string> receive_message(int socket);

/// Gives the other side a descriptor for the same file.
void send_descriptor(int socket, int descriptor);
Descriptor receive_descriptor(int socket);

/// Whether there is something to read, or an end of file, within that time.
bool is_readable(int descriptor, int milliseconds);

} // namespace assay
