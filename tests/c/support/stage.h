// Small levels of blocks. A test states them in glTF's axes and metres, and the library hears them in an engine's.
#ifndef STAGE_H
#define STAGE_H

#include "scene.h"

// A test that must hold for glTF, for Unity, and for Unreal with a shifted origin.
#define TEST_IN_ENGINES(name)                   \
    static void name##_body(void);              \
    TEST(name) { in_each_engine(name##_body); } \
    static void name##_body(void)
void in_each_engine(void (*body)(void));

// To the engine: a position, a vector, a length and a box. And a position back from it.
WitsVec3 at(float x, float y, float z);
WitsVec3 along(float x, float y, float z);
float metres(float length);
WitsBounds box_of(WitsVec3 min, WitsVec3 max);
WitsVec3 in_gltf(WitsVec3 position);
// A quarter turn that takes glTF's +X to its +Z, then a translation in the engine's own terms.
WitsTransform quarter_turn(WitsVec3 translation);
#define IS_AT(position, x, y, z, margin) CHECK(distance(in_gltf(position), vec(x, y, z)) <= (margin))
#define IS_METRES(length, expected, margin) NEAR((length) / metres(1), expected, margin)

WitsLevel empty_level(void);
// Nobody stands on a wall. A floor is the top of a slab at height `y`.
void add_wall(WitsLevel level, float x0, float z0, float x1, float z1);
void add_floor(WitsLevel level, float x0, float z0, float x1, float z1, float y);
// A floor from (0, 0) to (30, 20).
WitsLevel field_level(void);
// The field, cut in two at x = 15 by a wall with a doorway from z = 9 to 11.
WitsLevel rooms_level(void);

WitsBakeDef bake_def(void);
WitsWorldDef world_def(void);
// Destroys the level. Either definition may be null.
WitsWorld world_on(WitsLevel level, const WitsBakeDef *how, const WitsWorldDef *def);
// A box 2 m high on the floor.
WitsZoneDef box_zone(uint32_t kind, float x0, float z0, float x1, float z1);
WitsLinkDef link_def(uint32_t kind, WitsVec3 from, WitsVec3 to);
WitsUnitTypeDef unit_def(void);
WitsAgentDef agent_def(WitsVec3 position);
// This flushes the world.
WitsZone add_zone(WitsWorld world, WitsZoneDef def);
// `unit` may be null.
WitsQueryDef query_for(WitsWorld world, const WitsUnitTypeDef *unit);
// Makes an agent and orders it to the goal.
WitsAgent dispatch(WitsWorld world, WitsAgentDef def, WitsVec3 goal);
void run_for(WitsWorld world, double seconds);

typedef struct Found {
    WitsPath path;
    WitsVec3 points[256];
    WitsMark marks[16];
} Found;
Found find(WitsWorld world, const WitsQueryDef *query, WitsVec3 from, WitsVec3 to);
int has_ground(WitsWorld world, WitsVec3 position);

#endif
