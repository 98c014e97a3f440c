find_program(NATURALDOCS naturaldocs REQUIRED)
add_custom_target(manual ALL COMMAND ${NATURALDOCS} -i ${PROJECT_SOURCE_DIR}/src -o HTML . -p .)
