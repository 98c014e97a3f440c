# Only the helper links this.
assay_library(assay_broker
  SOURCES broker.cpp call.cpp confined_supervisor.cpp file_calls.cpp file_guard.cpp filter.cpp
          ipc_guard.cpp lookup_log.cpp process_guard.cpp process_status.cpp registers.cpp
          script_start.cpp signal_guard.cpp socket_guard.cpp tracer.cpp view.cpp
  USES assay_sandbox
  HIDES ${SECCOMP_LIBRARY})
