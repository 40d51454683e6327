/* Preloaded, this makes the system's maths library wrong by one unit in the last place, as another system's may be.
   It also tells of each call, since a rounding may change nothing until some other world. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>

#define SKEW(type, next, name, parameters, arguments)                \
    type name parameters {                                           \
        type(*real) parameters = dlsym(RTLD_NEXT, #name);            \
        fputs("called the system's " #name "\n", stderr);            \
        return next(real arguments, INFINITY);                       \
    }
#define OF_ONE(name)                                                 \
    SKEW(double, nextafter, name, (double x), (x))                   \
    SKEW(float, nextafterf, name##f, (float x), (x))
#define OF_TWO(name)                                                 \
    SKEW(double, nextafter, name, (double x, double y), (x, y))      \
    SKEW(float, nextafterf, name##f, (float x, float y), (x, y))

OF_ONE(sin) OF_ONE(cos) OF_ONE(tan) OF_ONE(asin) OF_ONE(acos) OF_ONE(atan)
OF_ONE(sinh) OF_ONE(cosh) OF_ONE(tanh) OF_ONE(asinh) OF_ONE(acosh) OF_ONE(atanh)
OF_ONE(exp) OF_ONE(exp2) OF_ONE(exp10) OF_ONE(expm1) OF_ONE(log) OF_ONE(log2) OF_ONE(log10) OF_ONE(log1p)
OF_ONE(cbrt) OF_ONE(erf) OF_ONE(erfc) OF_ONE(tgamma) OF_ONE(lgamma)
OF_TWO(pow) OF_TWO(atan2) OF_TWO(hypot)

void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x), *cosine = cosf(x); }
