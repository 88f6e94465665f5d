// A brain's networks and fuzzy systems, as the game reaches them.
#include "support/host.h"
#include "support/stage.h"

static const char BRAIN[] = "fuzzy mood { input fear \"0.3\" { calm ramp 1 0 } }\n"
                            "network nerve kind=classes { input calm mood.fear.calm; output stay; output go }\n"
                            "action stay; action go\n"
                            "brain b { teach nerve stay; classify nerve { class stay { stay }; class go { go } } }";

// The name of the action that starts in the next step, or nothing.
static const char *next_action(WitsWorld world) {
    static char name[16];
    WitsNotice notices[8];
    WitsValue arguments[16];
    uint32_t count, size;
    *name = 0;
    OK(wits_world_step(world, 0.01));
    OK(wits_world_poll_notices(world, ALL(notices), &count, ALL(arguments)));
    for (uint32_t i = 0; i < count; i++) {
        if (notices[i].kind != WITS_NOTICE_ACTION_STARTED) continue;
        OK(wits_action_get_name(world, notices[i].action, name, sizeof name, &size));
    }
    return name;
}

TEST(a_brains_network_is_copied_out_trained_and_put_back) {
    WitsWorld world = world_on(field_level(), NULL, NULL);
    WitsAgentDef def = agent_def(at(5, 0, 5));
    WitsAgent agent;
    WitsNetwork copy;
    WitsLearningDef learning;
    char text[256] = {0};
    uint32_t size;
    uint64_t bytes;
    float seen = 0.7f, loss, targets[2][2] = {{1, 0}, {0, 1}};
    OK(wits_world_load_brains(world, "b.brain", BRAIN, strlen(BRAIN)));
    OK(wits_brain_find(world, "b", &def.brain));
    OK(wits_agent_create(world, &def, &agent));
    int goes = strcmp(next_action(world), "go") == 0;
    FAILS(wits_world_copy_network(world, "nerves", &copy), WITS_NOT_FOUND, "did you mean `nerve`?");
    OK(wits_world_copy_network(world, "nerve", &copy));
    OK(wits_network_save_samples(copy, text, sizeof text, &bytes));
    CHECK(strcmp(text, "calm,stay,go\n0.7,1,0\n") == 0);

    OK(wits_learning_def_init(SIZED(learning)));
    OK(wits_network_reset_learning(copy, &learning));
    OK(wits_network_record(copy, &seen, 1, sizeof seen, targets[!goes], sizeof *targets));
    OK(wits_network_learn(copy, 200, &loss));
    CHECK(strcmp(next_action(world), "") == 0);
    OK(wits_world_set_network(world, "nerve", copy));
    OK(wits_network_destroy(copy));
    CHECK(strcmp(next_action(world), goes ? "stay" : "go") == 0);

    OK(wits_agent_explain_reasoner(world, agent, "mood", text, sizeof text, &size));
    CHECK(strcmp(text, "fear is 0.3: calm 0.7\n") == 0);
    OK(wits_agent_explain_reasoner(world, agent, "nerve", text, sizeof text, &size));
    CHECK(strstr(text, goes ? "stay is 0.9" : "go is 0.9"));
    OK(wits_world_destroy(world));
}

TEST(reasoning_teaching_and_learning_allocate_nothing_once_under_way) {
    static const char PUPIL[] = "fuzzy f { input x \"time\" { late ramp 0 9 }; output y from=0 to=1 { high ramp 0 1 }\n"
                                "          rule \"if x is late then y is high\" }\n"
                                "network n learns=30 capacity=20 { input y f.y; output z }\n"
                                "brain b { var z 0; set z n.z; teach n z=time }";
    Heap heap = {0};
    WitsAllocatorDef allocator = counting_allocator(&heap);
    OK(wits_allocator_set(&allocator));
    WitsWorld world = world_on(field_level(), NULL, NULL);
    WitsAgentDef def = agent_def(at(5, 0, 5));
    WitsAgent agent;
    WitsNetwork copy;
    float input = 0.5f, output, loss;
    OK(wits_world_load_brains(world, "b.brain", PUPIL, strlen(PUPIL)));
    OK(wits_brain_find(world, "b", &def.brain));
    OK(wits_agent_create(world, &def, &agent));
    run_for(world, 0.2);
    OK(wits_world_copy_network(world, "n", &copy));
    OK(wits_network_record(copy, &input, 1, sizeof input, &input, sizeof input));
    uint64_t before = heap.allocations;
    for (int frame = 0; frame < 100; frame++) {
        OK(wits_world_step(world, 1.0 / 30));
        OK(wits_network_record(copy, &input, 1, sizeof input, &input, sizeof input));
        OK(wits_network_learn(copy, 2, &loss));
        OK(wits_network_evaluate(copy, &input, 1, sizeof input, &output, sizeof output));
    }
    CHECK(before > 0 && heap.allocations == before);
    NEAR(output, 0.5, 0.05);
    OK(wits_network_destroy(copy));
    OK(wits_world_destroy(world));
}
