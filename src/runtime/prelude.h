/* Included before every file of an instrumented build, from C89 to C++20. It includes nothing, so
   that feature macros such as _GNU_SOURCE still come first, and it uses only reserved names. */
#if !defined(__ASSAY_PRELUDE) && !defined(__ASSEMBLER__)
#define __ASSAY_PRELUDE

#ifdef __ASSAY_OFF
/* For firmware and the like, which has no runtime. Every hook folds away. */
#define __ASSAY_AT(point) 0
#define __ASSAY_IF(point, differs) 0
#define __ASSAY_PLAIN(first, last) 1
#define __ASSAY_STEP 0
#elif defined(__ASSAY_BARE_METAL)
/* Each hook is a call, which takes less room and needs no start-up code. See bare_metal.c. */
#ifdef __cplusplus
extern "C" {
#endif
extern int __assay_state(int) __attribute__((__nothrow__));
extern int __assay_hit(int, int) __attribute__((__nothrow__));
extern int __assay_step(int) __attribute__((__nothrow__));
#ifdef __cplusplus
}
#endif
#define __ASSAY_AT(point) __assay_hit(point, 1)
#define __ASSAY_IF(point, differs)                                                                 \
  (__assay_state(point) && __assay_hit(point, __assay_state(point) == 1 || (differs)))
#define __ASSAY_PLAIN(first, last) 0
#define __ASSAY_STEP __assay_step(1)
#else

#ifdef __ASSAY_IN_MODULE
/* No declaration may come before a module's own, so each use declares what it needs. */
#define __ASSAY_EXTERN(type, name, shape)                                                          \
  (*__extension__({                                                                                \
    extern type name##_here shape __asm__(#name) __attribute__((__visibility__("hidden")));        \
    &name##_here;                                                                                  \
  }))
#define __assay_points __ASSAY_EXTERN(unsigned char, __assay_points, [])
#define __assay_hit __ASSAY_EXTERN(int, __assay_hit, (int, int) noexcept)
#define __assay_step __ASSAY_EXTERN(int, __assay_step, (int) noexcept)
#define __assay_header __ASSAY_EXTERN(unsigned, __assay_header, [])
#define __assay_prepaid __ASSAY_EXTERN(int, __assay_prepaid, )
#else
#ifdef __cplusplus
extern "C" {
#endif
/* Hidden: each executable and shared library has its own view of the one shared table. */
extern unsigned char __assay_points[] __attribute__((__visibility__("hidden")));
extern int __assay_hit(int, int) __attribute__((__visibility__("hidden"), __nothrow__));
extern int __assay_step(int) __attribute__((__visibility__("hidden"), __nothrow__));
extern unsigned __assay_header[] __attribute__((__visibility__("hidden")));
extern int __assay_prepaid __attribute__((__visibility__("hidden")));
#ifdef __cplusplus
}
#endif
#endif

/* Notes that the point was reached; true if it is the active mutant. */
#define __ASSAY_AT(point) (__assay_points[point] && __assay_hit(point, 1))
/* Likewise, for a mutant that matters only if `differs`, which only the probe evaluates. */
#define __ASSAY_IF(point, differs)                                                                 \
  (__assay_points[point] && __assay_hit(point, __assay_points[point] == 1 || (differs)))

/* True if none of the points from `first` to `last` is in use. These are the header's window. */
#define __ASSAY_PLAIN(first, last) (__assay_header[7] <= (first) || __assay_header[6] > (last))

/* Counts a step, and is false. ThreadSanitizer must not see the count, on which threads race. */
#if defined(__SANITIZE_THREAD__)
#define __ASSAY_STEP __assay_step(1)
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define __ASSAY_STEP __assay_step(1)
#endif
#endif
#ifndef __ASSAY_STEP
#define __ASSAY_STEP (--__assay_prepaid < 0 && __assay_step(0))
#endif

#endif

/* Guards a hook in code that the compiler may evaluate itself. */
#ifdef __cplusplus
#define __ASSAY_LIVE (!__builtin_is_constant_evaluated())
#else
#define __ASSAY_LIVE 1
#endif

#endif
