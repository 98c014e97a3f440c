CASES = 2-20 9-60
all: $(CASES:%=run-%)
run-%:
	test "$$(echo $(word 1,$(subst -, ,$*)) | ../backoff)" = $(word 2,$(subst -, ,$*))
