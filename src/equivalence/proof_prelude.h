/* Takes the place of src/runtime/prelude.h for the prover. Each switch becomes a call that names
   its mutant, and that the prover later replaces by a constant. */
#ifdef __cplusplus
extern "C" int __assay_switch(int) __attribute__((__nothrow__));
#define __ASSAY_LIVE (!__builtin_is_constant_evaluated())
#else
extern int __assay_switch(int) __attribute__((__nothrow__));
#define __ASSAY_LIVE 1
#endif

#define __ASSAY_AT(point) __assay_switch(point)
#define __ASSAY_IF(point, differs) __assay_switch(point)
