MEMORY {
  flash : ORIGIN = 0, LENGTH = 256K
  ram : ORIGIN = 0x20000000, LENGTH = 64K
}
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
  .bss : { bss_start = .; *(.bss*) bss_end = .; } > ram
  stack_top = ORIGIN(ram) + LENGTH(ram);
}
