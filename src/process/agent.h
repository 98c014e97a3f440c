#pragma once

namespace assay {

/// Runs the `Request`s that arrive on `socket`, one at a time, and answers each with a
/// `ProcessResult`. When the socket closes, even because assay was killed, it kills everything
/// that it started and returns. It needs a process to itself.
void serve_requests(int socket);

} // namespace assay
