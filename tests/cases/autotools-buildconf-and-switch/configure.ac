m4_include([version.m4])
AC_INIT([window], [window_version])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG
AC_ARG_WITH([cmocka], [AS_HELP_STRING([--with-cmocka], [build the unit tests])], [], [with_cmocka=no])
AS_IF([test "x$with_cmocka" = xyes], [PKG_CHECK_MODULES([CMOCKA], [cmocka])])
AM_CONDITIONAL([HAVE_CMOCKA], [test "x$with_cmocka" = xyes])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
