/* Starts the test on a Cortex-M3, and hands its status to the emulator. */
extern char bss_start[], bss_end[], stack_top[];
int main(void);

static void leave(int status) {
  register int operation __asm__("r0") = 0x18;
  register int reason __asm__("r1") = status == 0 ? 0x20026 : 0x20023;
  __asm__ volatile("bkpt 0xab" : : "r"(operation), "r"(reason));
}

static void reset(void) {
  for (volatile char* byte = bss_start; byte < bss_end; ++byte) {
    *byte = 0;
  }
  leave(main());
}

static void fault(void) {
  leave(1);
}

__attribute__((section(".vectors"), used)) static const void* const vectors[] = {stack_top, reset, fault,
                                                                                 fault};
