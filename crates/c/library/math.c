#define CALCULATE(x, y) __native_mathematics(__func__, x, y)

double sin(double x) { return CALCULATE(x, 0); }
double cos(double x) { return CALCULATE(x, 0); }
double tan(double x) { return CALCULATE(x, 0); }
double asin(double x) { return CALCULATE(x, 0); }
double acos(double x) { return CALCULATE(x, 0); }
double atan(double x) { return CALCULATE(x, 0); }
double sinh(double x) { return CALCULATE(x, 0); }
double cosh(double x) { return CALCULATE(x, 0); }
double tanh(double x) { return CALCULATE(x, 0); }
double exp(double x) { return CALCULATE(x, 0); }
double exp2(double x) { return CALCULATE(x, 0); }
double log(double x) { return CALCULATE(x, 0); }
double log2(double x) { return CALCULATE(x, 0); }
double log10(double x) { return CALCULATE(x, 0); }
double sqrt(double x) { return CALCULATE(x, 0); }
double cbrt(double x) { return CALCULATE(x, 0); }
double fabs(double x) { return CALCULATE(x, 0); }
double floor(double x) { return CALCULATE(x, 0); }
double ceil(double x) { return CALCULATE(x, 0); }
double round(double x) { return CALCULATE(x, 0); }
double rint(double x) { return CALCULATE(x, 0); }
double trunc(double x) { return CALCULATE(x, 0); }
double atan2(double x, double y) { return CALCULATE(x, y); }
double pow(double x, double y) { return CALCULATE(x, y); }
double hypot(double x, double y) { return CALCULATE(x, y); }
double fmod(double x, double y) { return CALCULATE(x, y); }
double fmin(double x, double y) { return CALCULATE(x, y); }
double fmax(double x, double y) { return CALCULATE(x, y); }
double copysign(double x, double y) { return CALCULATE(x, y); }

float sinf(float x) { return sin(x); }
float cosf(float x) { return cos(x); }
float tanf(float x) { return tan(x); }
float asinf(float x) { return asin(x); }
float acosf(float x) { return acos(x); }
float atanf(float x) { return atan(x); }
float sinhf(float x) { return sinh(x); }
float coshf(float x) { return cosh(x); }
float tanhf(float x) { return tanh(x); }
float expf(float x) { return exp(x); }
float exp2f(float x) { return exp2(x); }
float logf(float x) { return log(x); }
float log2f(float x) { return log2(x); }
float log10f(float x) { return log10(x); }
float sqrtf(float x) { return sqrt(x); }
float cbrtf(float x) { return cbrt(x); }
float fabsf(float x) { return fabs(x); }
float floorf(float x) { return floor(x); }
float ceilf(float x) { return ceil(x); }
float roundf(float x) { return round(x); }
float rintf(float x) { return rint(x); }
float truncf(float x) { return trunc(x); }
float atan2f(float x, float y) { return atan2(x, y); }
float powf(float x, float y) { return pow(x, y); }
float hypotf(float x, float y) { return hypot(x, y); }
float fmodf(float x, float y) { return fmod(x, y); }
float fminf(float x, float y) { return fmin(x, y); }
float fmaxf(float x, float y) { return fmax(x, y); }
float copysignf(float x, float y) { return copysign(x, y); }

double nearbyint(double x) { return rint(x); }
long lround(double x) { return round(x); }
long lrint(double x) { return rint(x); }
double ldexp(double x, int exponent) { return x * exp2(exponent / 2) * exp2(exponent - exponent / 2); }

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - trunc(x), x);
}
