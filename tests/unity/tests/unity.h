/* As little as assay needs to take a program for one of Unity's. */
#include <setjmp.h>

typedef void (*Step)(void);
extern struct State { const char *file, *name; int count, failures, has_spoken; jmp_buf frame; } Unity;

void setUp(void), tearDown(void);
void UnityDefaultTestRun(Step test, const char* name, int line);
void UnityTestRunner(Step set_up, Step test, Step tear_down, const char* title, const char* group,
                     const char* name, const char* file, unsigned line);
void UnityFail(const char* message, unsigned long line);
void UnityIgnore(const char* message, unsigned long line);
void UnityConcludeTest(void);
int UnityEnd(void);

#define TEST_ASSERT(holds) do { if (!(holds)) UnityFail(#holds, __LINE__); } while (0)
#define TEST_IGNORE() UnityIgnore("", __LINE__)
