// The functions of flocks and formations, with each argument spoiled.

#include "../c/support/scene.h"
#include "spoiler.hpp"

AREA(groups) {
    WitsWorld world = yard_world(nullptr);
    WitsAgent leader = spawn(world, nullptr, 1, {-3, 0, -4}), agents[] = {spawn(world, nullptr, 1, {-3, 0, 3})};
    struct {
        WitsFlockDef flock;
        WitsFormationDef formation;
        WitsGroup group;
        WitsGroupState state;
        WitsGroupMember members[1];
        uint32_t count;
    } out{};
    Spoiler spoiler(&out, sizeof out);
    WitsVec3 goal = vec(3, 0, 0);
    CALL(wits_flock_def_init, ONE(out.flock));
    CALL(wits_formation_def_init, ONE(out.formation));
    CALL(wits_flock_create, world, Optional{IN(out.flock)}, &out.group);
    CALL(wits_formation_create, world, Optional{IN(out.formation)}, &out.group);
    WitsGroup group = out.group;
    CALL(wits_group_set_flock, world, group, Optional{IN(out.flock)});
    CALL(wits_group_set_formation, world, group, Optional{IN(out.formation)});
    CALL(wits_group_join, world, group, IN_MANY(agents, 1u), Constant{0});
    CALL(wits_group_go, world, group, IN(goal), Any{IN(goal)});
    CALL(wits_group_follow, world, group, leader);
    CALL(wits_group_stop, world, group);
    OK(wits_world_step(world, 0.1));
    CALL(wits_group_get_state, world, group, ONE(out.state));
    CALL(wits_group_get_members, world, group, MANY(out.members), &out.count);
    CALL(wits_agent_get_group, world, agents[0], &out.group);
    CHECK(out.group.id == group.id && out.members[0].agent.id == agents[0].id);
    CALL(wits_group_destroy, world, group);
    OK(wits_world_destroy(world));
    return spoiler.functions;
}
