t: src/fee.c tests/t.c
	cc -isystem $(OUTSIDE) -o $@ $^
