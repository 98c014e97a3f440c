# What is installed. Nothing in it names the prefix, so an installation can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/assay)
install(TARGETS assay EXPORT assay-targets)
install(EXPORT assay-targets NAMESPACE assay:: DESTINATION ${package_folder})
write_basic_package_version_file(assay-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES assay-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/assay-config-version.cmake
        DESTINATION ${package_folder})

install(FILES ${PROJECT_BINARY_DIR}/assay.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME assay)
# Debian's zsh looks in the first of these under /usr, and every zsh in the second elsewhere.
foreach(folder vendor-completions site-functions)
  install(FILES completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _assay)
endforeach()
install(FILES ../README.md ../CHANGELOG.md ../LICENSE TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(DIRECTORY skills DESTINATION ${CMAKE_INSTALL_DATADIR}/assay)

# The GitLab job's script, on the PATH through a link.
set(ci_folder ${CMAKE_INSTALL_DATADIR}/assay/ci)
install(FILES ci/common.sh DESTINATION ${ci_folder})
install(PROGRAMS ci/gitlab.sh DESTINATION ${ci_folder})
file(RELATIVE_PATH gitlab_script ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/assay/ci/gitlab.sh)
file(CREATE_LINK ${gitlab_script} ${CMAKE_CURRENT_BINARY_DIR}/assay-gitlab SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/assay-gitlab TYPE BIN)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The assay project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "mutation testing for C and C++")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Coverage shows that code ran; assay shows whether the tests would notice if\nit were wrong.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond its libraries, assay needs Clang's own headers to parse, and its helper needs libseccomp.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${llvm_major}-dev, libseccomp2 (>= 2.5)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "bubblewrap, cmake, g++ | c++-compiler, git, make | ninja-build")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "curl, jq, meson, slurm-client")
include(CPack)
