t: free.o pro.o tests/t.c
	$(CC) $(CFLAGS) -o $@ $^
free.o: src/quota.c flavours/free.rsp
	$(CC) $(CFLAGS) @flavours/free.rsp -c -o $@ $<
pro.o: src/quota.c flavours/pro.h
	$(CC) $(CFLAGS) -imacros flavours/pro.h -x c -c -o $@ - < $<
