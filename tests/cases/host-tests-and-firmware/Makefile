all: t fw.elf
t: tests/t.c src/fee.c
	cc -o $@ $^
fw.elf: src/board.c src/fee.c
	env -u COMPILER_PATH arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -nostdlib -e main -o $@ $^
