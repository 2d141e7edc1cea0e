#include "core/maths.h"

#include <stdint.h>

#define LN_2 0.69314718055994530942

/* Removes whole quarter turns, with pi/2 split in two so that the first product is exact (Cody
 * and Waite's reduction), then sums the Taylor series, which on [-pi/4, pi/4] reach the last bit.
 */
tb_rot tb_rot_of(double angle) {
    if (angle == 0) return (tb_rot){1, 0};
    if (!(fabs(angle) < 1e9)) angle = isfinite(angle) ? fmod(angle, 2 * TB_PI) : 0;
    const double rounder = 0x1.8p52; /* Adding this leaves no bits for a fraction. */
    double quarters = (angle * (2 / TB_PI) + rounder) - rounder;
    double x = (angle - quarters * 0x1.921fb544p0) - quarters * 6.077100506506192e-11;
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double s =
        x + x * x2 *
                ((-1. / 6 + x2 * (1. / 120)) + x4 * (-1. / 5040 + x2 * (1. / 362880)) +
                 x8 * ((-1. / 39916800 + x2 * (1. / 6227020800)) + x4 * (-1. / 1307674368000)));
    double c = 1 + x2 * ((-1. / 2 + x2 * (1. / 24)) + x4 * (-1. / 720 + x2 * (1. / 40320)) +
                         x8 * ((-1. / 3628800 + x2 * (1. / 479001600)) +
                               x4 * (-1. / 87178291200 + x2 * (1. / 20922789888000))));
    /* A table, not a switch: in a pile of bodies the quadrant is a coin toss. */
    const double cycle[5] = {s, c, -s, -c, s};
    int quadrant = (int)((int64_t)quarters & 3);
    return (tb_rot){cycle[quadrant + 1], cycle[quadrant]};
}

double tb_decay(double base, double exponent) {
    if (base <= 0 || base >= 1) return base <= 0 ? 0 : 1;
    int twos;
    double mantissa = frexp(base, &twos);
    double z = (mantissa - 1) / (mantissa + 1), atanh_over_z = 0;
    for (int n = 31; n > 0; n -= 2) atanh_over_z = 1.0 / n + z * z * atanh_over_z;

    double power = (2 * z * atanh_over_z + twos * LN_2) * exponent;
    if (power < -700) return 0;
    int halvings = (int)(power / LN_2);
    double rest = power - halvings * LN_2, result = 1;
    for (int n = 16; n > 0; n--) result = 1 + result * rest / n;
    return ldexp(result, halvings);
}
