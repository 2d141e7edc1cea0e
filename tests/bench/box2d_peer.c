/* Steps a scene in an installed Box2D 3.2, and prints its milliseconds per step.
 *
 * Each line of standard input is one of these, in pixels:
 *   body SIDES WIDTH HEIGHT X Y ANGLE STATIC RESTITUTION GROUP   (0 sides: a disc; -1: a box)
 *   pin BODY_A BODY_B X Y                                        (bodies count from 1) */
#include <stdio.h>

#if __has_include(<box2d/constants.h>)
#include <box2d/box2d.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#define METRES (1.0f / 30)

static b2BodyId read_body(b2WorldId world) {
    int sides, fixed, group;
    float width, height, x, y, angle, restitution;
    if (scanf("%d %f %f %f %f %f %d %f %d", &sides, &width, &height, &x, &y, &angle, &fixed,
              &restitution, &group) != 9)
        exit(1);
    b2BodyDef def = b2DefaultBodyDef();
    def.type = fixed ? b2_staticBody : b2_dynamicBody;
    def.position = (b2Vec2){x * METRES, y * METRES};
    def.rotation = b2MakeRot(angle);
    b2BodyId body = b2CreateBody(world, &def);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = 0.6f;
    shape.material.restitution = restitution;
    shape.filter.groupIndex = group;
    if (sides == 0) {
        b2CreateCircleShape(body, &shape, &(b2Circle){.radius = width * METRES});
        return body;
    }
    b2Polygon polygon = b2MakeBox(width * METRES / 2, height * METRES / 2);
    if (sides > 0) {
        b2Vec2 corners[8];
        for (int i = 0; i < sides; i++) {
            float turn = 2 * (float)M_PI * ((float)i + 0.5f) / (float)sides;
            corners[i] = (b2Vec2){width * METRES * cosf(turn), width * METRES * sinf(turn)};
        }
        b2Hull hull = b2ComputeHull(corners, sides);
        polygon = b2MakePolygon(&hull, 0);
    }
    b2CreatePolygonShape(body, &shape, &polygon);
    return body;
}

static void read_pin(b2WorldId world, const b2BodyId *bodies) {
    int a, b;
    float x, y;
    if (scanf("%d %d %f %f", &a, &b, &x, &y) != 4) exit(1);
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = bodies[a];
    def.base.bodyIdB = bodies[b];
    def.base.localFrameA.p = b2Body_GetLocalPoint(bodies[a], (b2Vec2){x * METRES, y * METRES});
    def.base.localFrameB.p = b2Body_GetLocalPoint(bodies[b], (b2Vec2){x * METRES, y * METRES});
    b2CreateRevoluteJoint(world, &def);
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    static b2BodyId bodies[1000000];
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){0, 1000 * METRES};
    def.enableSleep = false;
    b2WorldId world = b2CreateWorld(&def);
    char word[8];
    for (int count = 0; scanf("%7s", word) == 1;) {
        if (word[0] == 'b')
            bodies[++count] = read_body(world);
        else
            read_pin(world, bodies);
    }
    int steps = argc > 1 ? atoi(argv[1]) : 600;
    double start = now_ms();
    for (int i = 0; i < steps; i++) b2World_Step(world, 1.0f / 60, 4);
    printf("%f\n", (now_ms() - start) / steps);
    return 0;
}
#else
int main(void) { return fputs("This needs the headers of Box2D 3.2.\n", stderr) != EOF; }
#endif
