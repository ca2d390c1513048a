#define OF_ONE(name) \
    double name(double x) { return __native_mathematics(#name, x, 0); } \
    float name##f(float x) { return name(x); }
#define OF_TWO(name) \
    double name(double x, double y) { return __native_mathematics(#name, x, y); } \
    float name##f(float x, float y) { return name(x, y); }

OF_ONE(sin) OF_ONE(cos) OF_ONE(tan) OF_ONE(asin) OF_ONE(acos) OF_ONE(atan) OF_ONE(sinh) OF_ONE(cosh) OF_ONE(tanh)
OF_ONE(exp) OF_ONE(exp2) OF_ONE(log) OF_ONE(log2) OF_ONE(log10) OF_ONE(sqrt) OF_ONE(cbrt)
OF_ONE(fabs) OF_ONE(floor) OF_ONE(ceil) OF_ONE(round) OF_ONE(rint) OF_ONE(trunc)
OF_TWO(atan2) OF_TWO(pow) OF_TWO(hypot) OF_TWO(fmod) OF_TWO(fmin) OF_TWO(fmax) OF_TWO(copysign)

double nearbyint(double x) { return rint(x); }
long lround(double x) { return round(x); }
long lrint(double x) { return rint(x); }
double ldexp(double x, int exponent) { return x * exp2(exponent / 2) * exp2(exponent - exponent / 2); }

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - trunc(x), x);
}
