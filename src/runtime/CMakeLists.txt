# The runtime ships as source, and the user's own compiler builds it. It is compiled here only to
# hold it to the project's warnings.
add_library(assay_runtime_check OBJECT points.c fork_server.c notes.c)
target_compile_options(assay_runtime_check PRIVATE -Wall -Wextra -Werror)

# No program has all of these.
add_library(assay_runtime_parts_check OBJECT bare_metal.c cases/check.c cases/cmocka.c cases/unity.c)
target_compile_options(assay_runtime_parts_check PRIVATE -Wall -Wextra -Werror)
target_include_directories(assay_runtime_parts_check PRIVATE .)
set_target_properties(assay_runtime_parts_check PROPERTIES UNITY_BUILD OFF)
