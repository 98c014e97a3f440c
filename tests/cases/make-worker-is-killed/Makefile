CFLAGS = -O2 -Wall
bucketd: src/bucketd.o src/bucket.o
	$(CC) -o $@ $^
