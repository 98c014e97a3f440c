// What the tracer does to a stopped thread that differs from one processor to the next.
#pragma once

#include "sandbox/broker/call.h"

namespace assay {

/// Results that no program sees. After a signal's handler, the kernel makes such a call again if
/// the handler has SA_RESTART (ERESTARTSYS), or in any case (ERESTARTNOINTR).
constexpr int may_start_again = 512;
constexpr int starts_again = 513;

bool set_arguments(const Call& call, const CallArguments& arguments);

/// At a signal: the call that it has interrupted, if that may fail with EINTR.
std::optional<Call> interrupted_call(pid_t thread);
void make_call_start_again(pid_t thread);

/// At a signal. One that is ignored wakes a thread only if that is traced, and a call such as
/// `epoll_wait` then fails with EINTR. This makes it do so only if a handler runs.
void fail_only_if_handled(pid_t thread);

} // namespace assay
