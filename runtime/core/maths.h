/* Plane geometry. Places in the world are doubles (tb_vec); offsets near a body are floats
 * (tb_vecf). y points down, so a positive angle turns clockwise on screen.
 *
 * The functions that would come from libm are our own, built from the four operations alone,
 * because libm's last bit differs between versions and a simulation must not. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define TB_PI 3.14159265358979323846

typedef struct tb_vec {
    double x, y;
} tb_vec;

typedef struct tb_rot {
    double c, s;
} tb_rot;

typedef struct tb_pose {
    tb_vec position;
    double angle;
} tb_pose;

typedef struct tb_bounds {
    tb_vec min, max;
} tb_bounds;

typedef struct tb_vecf {
    float x, y;
} tb_vecf;

/* A turn by the angle with cosine c and sine s, then a move to x, y. */
typedef struct tb_frame {
    float x, y, c, s;
} tb_frame;

tb_rot tb_rot_of(double angle);
/* base^exponent for a base in [0, 1] and a positive exponent. */
double tb_decay(double base, double exponent);

/* Unlike fmin and fmax these compile to one instruction. They give `b` if either is NaN. */
static inline double tb_min(double a, double b) { return a < b ? a : b; }
static inline double tb_max(double a, double b) { return a > b ? a : b; }
static inline float tb_minf(float a, float b) { return a < b ? a : b; }
static inline float tb_maxf(float a, float b) { return a > b ? a : b; }
static inline int tb_mini(int a, int b) { return a < b ? a : b; }
static inline int tb_maxi(int a, int b) { return a > b ? a : b; }
static inline double tb_clamp(double v, double low, double high) {
    return tb_min(tb_max(v, low), high);
}
static inline float tb_clampf(float v, float low, float high) {
    return tb_minf(tb_maxf(v, low), high);
}

static inline tb_vec tb_add(tb_vec a, tb_vec b) { return (tb_vec){a.x + b.x, a.y + b.y}; }
static inline tb_vec tb_sub(tb_vec a, tb_vec b) { return (tb_vec){a.x - b.x, a.y - b.y}; }
static inline tb_vec tb_mul(tb_vec a, double k) { return (tb_vec){a.x * k, a.y * k}; }
static inline tb_vec tb_add_scaled(tb_vec a, tb_vec b, double k) { return tb_add(a, tb_mul(b, k)); }
static inline tb_vec tb_stretch(tb_vec a, tb_vec k) { return (tb_vec){a.x * k.x, a.y * k.y}; }
static inline double tb_dot(tb_vec a, tb_vec b) { return a.x * b.x + a.y * b.y; }
static inline double tb_cross(tb_vec a, tb_vec b) { return a.x * b.y - a.y * b.x; }
static inline double tb_length(tb_vec a) { return sqrt(tb_dot(a, a)); }
static inline bool tb_same(tb_vec a, tb_vec b) { return a.x == b.x && a.y == b.y; }
/* A quarter turn clockwise. */
static inline tb_vec tb_perp(tb_vec a) { return (tb_vec){-a.y, a.x}; }
/* Zero stays zero. */
static inline tb_vec tb_unit(tb_vec a) {
    double length = tb_length(a);
    return length > 0 ? (tb_vec){a.x / length, a.y / length} : a;
}
static inline tb_vec tb_turn(tb_vec a, tb_rot r) {
    return (tb_vec){r.c * a.x - r.s * a.y, r.s * a.x + r.c * a.y};
}
static inline tb_vec tb_unturn(tb_vec a, tb_rot r) { return tb_turn(a, (tb_rot){r.c, -r.s}); }
static inline tb_vec tb_turn_by(tb_vec a, double angle) { return tb_turn(a, tb_rot_of(angle)); }
static inline tb_vec tb_turn_about(tb_vec a, double angle, tb_vec pivot) {
    return tb_add(pivot, tb_turn_by(tb_sub(a, pivot), angle));
}
static inline tb_pose tb_pose_between(tb_pose a, tb_pose b, double t) {
    return (tb_pose){tb_add_scaled(a.position, tb_sub(b.position, a.position), t),
                     a.angle + (b.angle - a.angle) * t};
}

#define TB_NO_BOUNDS ((tb_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline tb_bounds tb_bounds_join(tb_bounds a, tb_bounds b) {
    return (tb_bounds){{tb_min(a.min.x, b.min.x), tb_min(a.min.y, b.min.y)},
                       {tb_max(a.max.x, b.max.x), tb_max(a.max.y, b.max.y)}};
}
static inline tb_bounds tb_bounds_around(tb_vec p, double reach) {
    return (tb_bounds){{p.x - reach, p.y - reach}, {p.x + reach, p.y + reach}};
}
static inline tb_bounds tb_bounds_grow(tb_bounds a, double margin) {
    return (tb_bounds){{a.min.x - margin, a.min.y - margin}, {a.max.x + margin, a.max.y + margin}};
}
static inline bool tb_bounds_meet(tb_bounds a, tb_bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
static inline bool tb_bounds_hold(tb_bounds a, tb_vec p) {
    return tb_bounds_meet(a, (tb_bounds){p, p});
}

static inline tb_vecf tb_narrow(tb_vec a) { return (tb_vecf){(float)a.x, (float)a.y}; }
static inline tb_vec tb_widen(tb_vecf a) { return (tb_vec){a.x, a.y}; }
static inline tb_vecf tb_addf(tb_vecf a, tb_vecf b) { return (tb_vecf){a.x + b.x, a.y + b.y}; }
static inline tb_vecf tb_subf(tb_vecf a, tb_vecf b) { return (tb_vecf){a.x - b.x, a.y - b.y}; }
static inline tb_vecf tb_mulf(tb_vecf a, float k) { return (tb_vecf){a.x * k, a.y * k}; }
static inline tb_vecf tb_add_scaledf(tb_vecf a, tb_vecf b, float k) {
    return tb_addf(a, tb_mulf(b, k));
}
static inline float tb_dotf(tb_vecf a, tb_vecf b) { return a.x * b.x + a.y * b.y; }
static inline float tb_crossf(tb_vecf a, tb_vecf b) { return a.x * b.y - a.y * b.x; }
static inline float tb_lengthf(tb_vecf a) { return sqrtf(tb_dotf(a, a)); }
static inline tb_vecf tb_perpf(tb_vecf a) { return (tb_vecf){-a.y, a.x}; }

static inline tb_vecf tb_frame_turn(tb_frame f, tb_vecf a) {
    return (tb_vecf){f.c * a.x - f.s * a.y, f.s * a.x + f.c * a.y};
}
static inline tb_vecf tb_frame_unturn(tb_frame f, tb_vecf a) {
    return (tb_vecf){f.c * a.x + f.s * a.y, f.c * a.y - f.s * a.x};
}
static inline tb_vecf tb_frame_apply(tb_frame f, tb_vecf a) {
    return tb_addf(tb_frame_turn(f, a), (tb_vecf){f.x, f.y});
}
static inline tb_vecf tb_frame_undo(tb_frame f, tb_vecf a) {
    return tb_frame_unturn(f, (tb_vecf){a.x - f.x, a.y - f.y});
}
static inline tb_frame tb_frame_slide(tb_frame f, tb_vecf motion, float time) {
    return (tb_frame){f.x + motion.x * time, f.y + motion.y * time, f.c, f.s};
}
static inline tb_frame tb_frame_inverse(tb_frame f) {
    tb_vecf origin = tb_frame_undo(f, (tb_vecf){0, 0});
    return (tb_frame){origin.x, origin.y, f.c, -f.s};
}
/* `b` as `a` sees it. */
static inline tb_frame tb_frame_between(tb_pose a, tb_pose b) {
    tb_vecf origin = tb_narrow(tb_unturn(tb_sub(b.position, a.position), tb_rot_of(a.angle)));
    tb_rot turn = tb_rot_of(b.angle - a.angle);
    return (tb_frame){origin.x, origin.y, (float)turn.c, (float)turn.s};
}
