/* Convex decomposition in three passes over a half-edge mesh:
 *
 * 1. Clip ears until only triangles are left (Meisters, 1975).
 * 2. Flip diagonals until the triangles are Delaunay (Lawson, 1977). Ear clipping leaves slivers,
 *    and a sliver is a poor thing to collide with.
 * 3. Dissolve each diagonal that leaves both of its ends convex (Hertel and Mehlhorn, 1983), which
 *    gives at most four times the fewest possible pieces. */
#include "physics/shape/polygon.h"

enum { NONE = -1 };

typedef struct half_edge {
    int from; /* A place in `points`; NONE once dissolved or written out. */
    int next, previous, twin;
    bool queued;
    bool is_no_ear; /* The corner at its start has been tried, and has the same neighbours still. */
} half_edge;

/* Half-edges [0, count) are the outline's; diagonals follow in pairs. */
typedef struct mesh {
    const tb_vec *points;
    half_edge *edges;
    int *list; /* The reflex corners, then the diagonals to try flipping. */
    int count, edge_count;
} mesh;

static tb_vec start_of(const mesh *m, int edge) { return m->points[m->edges[edge].from]; }

static void chain(mesh *m, int first, int second) {
    m->edges[first].next = second;
    m->edges[second].previous = first;
}

static void close_triangle(mesh *m, int a, int b, int c) {
    chain(m, a, b);
    chain(m, b, c);
    chain(m, c, a);
}

/* The corner in question is where `edge` starts. Only a reflex corner can poke into an ear. */
static bool is_ear(const mesh *m, int edge, int reflex_count) {
    int before = m->edges[edge].previous, after = m->edges[edge].next;
    tb_vec a = start_of(m, before), b = start_of(m, edge), c = start_of(m, after);
    if (tb_turning(a, b, c) <= 0) return false;
    for (int i = 0; i < reflex_count; i++) {
        tb_vec p = m->points[m->list[i]];
        bool inside =
            tb_turning(c, a, p) >= 0 && tb_turning(a, b, p) >= 0 && tb_turning(b, c, p) >= 0;
        if (inside && !tb_same(p, a) && !tb_same(p, b) && !tb_same(p, c)) return false;
    }
    return true;
}

/* Returns the new diagonal, on the side of what is left. */
static int clip_ear(mesh *m, int edge) {
    int before = m->edges[edge].previous, after = m->edges[edge].next;
    int inner = m->edge_count++, outer = m->edge_count++;
    m->edges[inner] = (half_edge){.from = m->edges[after].from, .twin = outer};
    m->edges[outer] = (half_edge){.from = m->edges[before].from, .twin = inner};
    chain(m, m->edges[before].previous, outer);
    chain(m, outer, after);
    m->edges[after].is_no_ear = false;
    close_triangle(m, before, edge, inner);
    return outer;
}

static bool triangulate(mesh *m) {
    int reflex_count = 0;
    for (int i = 0; i < m->count; i++) {
        int previous = (i + m->count - 1) % m->count, next = (i + 1) % m->count;
        m->edges[i] = (half_edge){.from = i, .next = next, .previous = previous, .twin = NONE};
        if (tb_turning(m->points[previous], m->points[i], m->points[next]) <= 0)
            m->list[reflex_count++] = i;
    }
    for (int left = m->count, edge = 0, misses = 0; left > 3; edge = m->edges[edge].next) {
        /* A spiral has ears only at its ends, so each round passes all its other corners. */
        half_edge *corner = &m->edges[edge];
        corner->is_no_ear = corner->is_no_ear || !is_ear(m, edge, reflex_count);
        if (!corner->is_no_ear) {
            /* Passing over the next corner clips in rounds instead of one long fan. */
            edge = m->edges[clip_ear(m, edge)].next;
            left--;
            misses = 0;
        } else if (++misses > left) {
            return false;
        }
    }
    return true;
}

static bool in_circle(tb_vec a, tb_vec b, tb_vec c, tb_vec p) {
    a = tb_sub(a, p), b = tb_sub(b, p), c = tb_sub(c, p);
    double aa = tb_dot(a, a), bb = tb_dot(b, b), cc = tb_dot(c, c), size = aa + bb + cc;
    /* The margin stops four points on one circle from flipping to and fro. */
    return aa * tb_cross(b, c) + bb * tb_cross(c, a) + cc * tb_cross(a, b) > 1e-12 * size * size;
}

static void queue_diagonal(mesh *m, int edge, int *queued) {
    if (m->edges[edge].twin == NONE) return;
    edge = tb_mini(edge, m->edges[edge].twin);
    if (m->edges[edge].queued) return;
    m->edges[edge].queued = true;
    m->list[(*queued)++] = edge;
}

static void make_delaunay(mesh *m) {
    int queued = 0;
    for (int edge = m->count; edge < m->edge_count; edge += 2) queue_diagonal(m, edge, &queued);
    while (queued) {
        int ab = m->list[--queued], ba = m->edges[ab].twin;
        m->edges[ab].queued = false;
        int bc = m->edges[ab].next, ca = m->edges[bc].next, ad = m->edges[ba].next,
            db = m->edges[ad].next;
        tb_vec a = start_of(m, ab), b = start_of(m, ba), c = start_of(m, ca), d = start_of(m, db);
        if (!in_circle(a, b, c, d) || tb_turning(c, a, d) <= 0 || tb_turning(d, b, c) <= 0)
            continue;
        m->edges[ab].from = m->edges[db].from;
        m->edges[ba].from = m->edges[ca].from;
        close_triangle(m, ab, ca, ad);
        close_triangle(m, ba, db, bc);
        const int around[] = {bc, ca, ad, db};
        for (int i = 0; i < 4; i++) queue_diagonal(m, around[i], &queued);
    }
}

static bool convex_without(const mesh *m, int edge) {
    int onward = m->edges[m->edges[edge].twin].next;
    return tb_turning(start_of(m, m->edges[edge].previous), start_of(m, edge),
                      start_of(m, m->edges[onward].next)) >= 0;
}

static void dissolve_diagonals(mesh *m) {
    for (int edge = m->count; edge < m->edge_count; edge += 2) {
        half_edge *one = &m->edges[edge], *other = &m->edges[edge + 1];
        if (!convex_without(m, edge) || !convex_without(m, edge + 1)) continue;
        chain(m, one->previous, other->next);
        chain(m, other->previous, one->next);
        one->from = other->from = NONE;
    }
}

static void write_faces(mesh *m, tb_ints *out) {
    for (int first = 0; first < m->edge_count; first++) {
        if (m->edges[first].from == NONE) continue;
        int *corners = &out->items[out->count++];
        *corners = 0;
        for (int edge = first; m->edges[edge].from != NONE; edge = m->edges[edge].next) {
            TB_APPEND(*out, m->edges[edge].from);
            m->edges[edge].from = NONE;
            ++*corners;
        }
    }
}

bool tb_polygon_decompose(const tb_vec *points, int count, tb_ints *out, tb_error *err) {
    mesh m = {.points = points, .count = count, .edge_count = count};
    m.edges = tb_alloc(3 * (size_t)count * sizeof *m.edges);
    m.list = tb_alloc((size_t)count * sizeof *m.list);
    bool ok = (m.edges && m.list && TB_RESERVE(*out, out->count + 4 * count)) || TB_NO_MEMORY(err);
    ok = ok && (triangulate(&m) ||
                TB_FAIL(err, "the outline comes too close to itself to be cut into convex pieces"));
    if (ok) {
        make_delaunay(&m);
        dissolve_diagonals(&m);
        write_faces(&m, out);
    }
    tb_free(m.edges);
    tb_free(m.list);
    return ok;
}
