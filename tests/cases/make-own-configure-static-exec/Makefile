include config.mak
backoff: src/backoff.c
	@echo "  CC  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $<
