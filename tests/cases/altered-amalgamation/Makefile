t: tests/t.c all.c
	cc -o $@ $^
all.c: src/fee.c
	grep -v "^#" $^ > $@
