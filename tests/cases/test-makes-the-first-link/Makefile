all: libgrade.a
libgrade.a: grade.o
	rm -f $@ && ar rcs $@ $^
grade.o: src/grade.c
	$(CC) $(CFLAGS) -c -o $@ $<
check: libgrade.a
	$(CC) $(CFLAGS) -o report tests/report.c libgrade.a $(LDFLAGS)
	$(CC) $(CFLAGS) -o wip tests/wip.c libgrade.a $(LDFLAGS)
	-./wip
	./report | diff - tests/report.expected
	rm -f report wip
.PHONY: all check
