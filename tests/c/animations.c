// Gaits, layers, targets and crossings, in each engine's axes and units.

#include "support/stage.h"

static const char SOLDIER[] = "brain soldier { parallel until=first {\n"
                              "    move_to \"(25, 0, 10)\"; aim_at \"(20, 1, 3)\" weight=0.5; play reload layer=arms\n"
                              "}; idle }";

// The latest of each kind, and the fastest gait.
typedef struct Shown {
    WitsAnimation latest[WITS_ANIMATION_CROSS + 1], fastest;
    int steps_in_air;
} Shown;

static void animate(void *user, WitsAnimation *animations, uint32_t count, uint32_t stride) {
    Shown *shown = user;
    CHECK(stride == sizeof *animations);
    for (WitsAnimation *it = animations; it < animations + count; it++) {
        shown->latest[it->kind] = *it;
        if (it->speed > shown->fastest.speed) shown->fastest = *it;
        if (it->kind != WITS_ANIMATION_CROSS) continue;
        it->root_motion = along(0.1f, 0.1f, 0);
        // An outcome that is none is a bad answer, and moves nothing.
        if (++shown->steps_in_air == 5) it->outcome = 99;
        if (shown->steps_in_air == 10) it->outcome = WITS_OUTCOME_DONE;
    }
}

TEST_IN_ENGINES(a_soldier_runs_aims_and_reloads_and_the_engine_plays_its_jump) {
    WitsLevel level = empty_level();
    add_floor(level, 0, 0, 12, 20, 0);
    add_floor(level, 15, 0, 30, 20, 0);
    WitsWorld world = world_on(level, NULL, NULL);
    WitsLinkDef gap = link_def(WITS_LINK_JUMP, at(11, 0, 10), at(16, 0, 10));
    WitsLink link;
    gap.user_data = 7;
    OK(wits_link_create(world, &gap, &link));
    OK(wits_world_flush(world));
    OK(wits_world_load_brains(world, "soldier.brain", SOLDIER, sizeof SOLDIER - 1));
    Shown shown = {0};
    WitsEngineDef engine;
    OK(wits_engine_def_init(SIZED(engine)));
    engine.user = &shown;
    engine.animate = animate;
    OK(wits_world_set_engine(world, &engine));
    WitsAgentDef def = agent_def(at(3, 0, 10));
    WitsAgent soldier;
    def.engine_links = WITS_LINK_JUMP;
    OK(wits_brain_find(world, "soldier", &def.brain));
    OK(wits_agent_create(world, &def, &soldier));

    CHECK(step_until(world, WITS_NOTICE_BAD_ANSWER).reason == WITS_REQUEST_ANIMATION);
    IS_AT(state_of(world, soldier).position, 11.4f, 0.4f, 10, 0.05);
    const WitsAnimation *aim = &shown.latest[WITS_ANIMATION_TARGET], *jump = &shown.latest[WITS_ANIMATION_CROSS];
    CHECK(aim->detail == WITS_TARGET_AIM && aim->weight == 0.5f && shown.latest[WITS_ANIMATION_RELEASE].kind == 0);
    IS_AT(aim->to, 20, 1, 3, 0.01);
    CHECK(jump->detail == WITS_LINK_JUMP && jump->moves_body && jump->link_user_data == 7);
    IS_AT(jump->from, 11, 0, 10, 0.05);
    IS_AT(jump->to, 16, 0, 10, 0.05);
    char layer[16];
    uint32_t size;
    OK(wits_name_get_text(world, shown.latest[WITS_ANIMATION_PLAY].layer, layer, sizeof layer, &size));
    CHECK(strcmp(layer, "arms") == 0);

    step_until(world, WITS_NOTICE_ARRIVED);
    run_for(world, 0.2);
    CHECK(shown.steps_in_air == 10 && shown.fastest.detail == WITS_GAIT_RUN);
    IS_METRES(shown.fastest.speed, 3.5, 0.01);
    CHECK(shown.latest[WITS_ANIMATION_GAIT].detail == WITS_GAIT_STAND);
    CHECK(shown.latest[WITS_ANIMATION_RELEASE].ticket == aim->ticket);
    CHECK(shown.latest[WITS_ANIMATION_STOP].ticket == shown.latest[WITS_ANIMATION_PLAY].ticket);
    OK(wits_world_destroy(world));
}
