./t && test "$(tr -cd 0-9 < src/fee.c)" = 320
