# The runtime ships as source, and the user's own compiler builds it. It is compiled here only to
# hold it to the project's warnings.
add_library(assay_runtime_check OBJECT points.c fork_server.c notes.c)
target_compile_options(assay_runtime_check PRIVATE -Wall -Wextra -Werror)
