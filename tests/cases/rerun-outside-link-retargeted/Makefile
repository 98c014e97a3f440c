t: src/parity.c tests/t.c
	$(CC) $(CFLAGS)  -o $@ src/parity.c tests/t.c
