// Orders and patrols, with each argument spoiled.

#include "../c/support/stage.h"
#include "spoiler.hpp"

AREA(orders) {
    WitsWorld world = yard_world(nullptr);
    struct {
        WitsPatrolDef def;
        WitsPatrol patrol;
    } results = {};
    Spoiler spoiler(&results, sizeof results);
    WitsVec3 points[] = {vec(-3, 0, 0), vec(3, 0, 0)};
    CALL(wits_patrol_def_init, ONE(results.def));
    results.def.points = points, results.def.point_count = COUNT(points), results.def.point_stride = sizeof *points;
    CALL(wits_patrol_create, world, IN(results.def), &results.patrol);

    WitsAgentDef def;
    WitsOrder orders[1] = {};
    OK(wits_agent_def_init(SIZED(def)));
    OK(wits_agent_create(world, &def, &orders[0].agent));
    orders[0].kind = WITS_ORDER_PATROL, orders[0].patrol = results.patrol;
    CALL(wits_world_order, world, IN_MANY(orders, 1u));
    CALL(wits_patrol_destroy, world, results.patrol);
    OK(wits_world_destroy(world));
    return spoiler.functions;
}
