all: table t
table: tests/table.c src/fee.c
	cc -o $@ $^
table.inc: | table
	./table > $@
t: tests/t.c table.inc
	cc -o $@ $<
