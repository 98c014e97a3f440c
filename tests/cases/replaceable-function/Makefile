t: tests/t.c libprice.so
	$(CC) $(CFLAGS) -o $@ tests/t.c -L. -lprice -Wl,-rpath,'$$ORIGIN'
libprice.so: src/a.c
	$(CC) $(CFLAGS) -shared -fPIC -o $@ $^
