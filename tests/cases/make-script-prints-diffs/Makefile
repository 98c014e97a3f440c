hour: hour.c
	$(CC) $(CFLAGS) -o $@ hour.c
test: hour
	@cd tests && sh compare.sh
.PHONY: test
