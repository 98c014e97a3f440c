lib_LIBRARIES = libwindow.a
include $(srcdir)/sources.am
if HAVE_CMOCKA
check_PROGRAMS = tests/unit
tests_unit_LDADD = libwindow.a $(CMOCKA_LIBS)
TESTS = $(check_PROGRAMS)
endif
