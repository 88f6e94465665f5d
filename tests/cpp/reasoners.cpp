// The functions of fuzzy systems and networks, with each argument spoiled.
#include "../c/support/scene.h"
extern "C" {
#include "../c/support/stage.h"
}
#include "spoiler.hpp"

AREA(fuzzy_systems_and_networks) {
    struct {
        WitsFuzzy fuzzy;
        WitsNetwork network, loaded, copy;
        WitsFuzzyInfo fuzzy_info;
        WitsNetworkInfo info;
        WitsNetworkDef def;
        WitsLearningDef learning;
        float outputs[4], loss;
        char text[2048];
        uint32_t count;
        uint64_t size;
    } out{};
    Spoiler spoiler(&out, sizeof out);
    const float inputs[] = {0.5f};
    const Size row{sizeof(float)};
    const uint32_t room = sizeof out.text;

    const std::string text = "fuzzy f { input x { on ramp 0 1 }; output y { a constant 1 }; rule \"x is on then y is a\" }";
    CALL(wits_fuzzy_load, "f", text.c_str(), text.size(), &out.fuzzy);
    CALL(wits_fuzzy_get_info, out.fuzzy, ONE(out.fuzzy_info));
    CALL(wits_fuzzy_get_name, out.fuzzy, Constant{WITS_PART_RULE}, Constant{0}, +out.text, room, &out.count);
    CALL(wits_fuzzy_evaluate, out.fuzzy, +inputs, 1u, row, +out.outputs, row);
    CALL(wits_fuzzy_get_truths, out.fuzzy, +inputs, Constant{1}, Constant{WITS_PART_TERM}, MANY(out.outputs), &out.count);
    CALL(wits_fuzzy_explain, out.fuzzy, +inputs, Constant{1}, +out.text, room, &out.count);
    CALL(wits_fuzzy_destroy, out.fuzzy);

    CALL(wits_network_def_init, ONE(out.def));
    out.def.inputs = "x";
    out.def.outputs = "y";
    CALL(wits_network_create, IN(out.def), &out.network);
    CALL(wits_network_get_info, out.network, ONE(out.info));
    CALL(wits_network_get_name, out.network, Constant{WITS_PART_OUTPUT}, Constant{0}, +out.text, room, &out.count);
    CALL(wits_network_evaluate, out.network, +inputs, 1u, row, +out.outputs, row);
    CALL(wits_network_explain, out.network, +inputs, Constant{1}, +out.text, room, &out.count);
    CALL(wits_learning_def_init, ONE(out.learning));
    CALL(wits_network_reset_learning, out.network, IN(out.learning));
    CALL(wits_network_record, out.network, +inputs, 1u, row, +inputs, row);
    CALL(wits_network_learn, out.network, 1u, &out.loss);
    CALL(wits_network_save_samples, out.network, +out.text, room, &out.size);
    CALL(wits_network_save, out.network, +out.text, room, &out.size);
    CALL(wits_network_load, "y.onnx", +out.text, out.size, &out.loaded);

    WitsWorld world = world_on(field_level(), nullptr, nullptr);
    WitsAgentDef def = agent_def(at(5, 0, 5));
    WitsAgent agent;
    const std::string brain = "network n { input x \"1\"; output y }; brain b { wait n.y }";
    OK(wits_world_load_brains(world, "b", brain.c_str(), brain.size()));
    OK(wits_brain_find(world, "b", &def.brain));
    OK(wits_agent_create(world, &def, &agent));
    CALL(wits_world_set_network, world, "n", out.network);
    CALL(wits_world_copy_network, world, "n", &out.copy);
    CALL(wits_agent_explain_reasoner, world, agent, "n", +out.text, room, &out.count);
    OK(wits_world_destroy(world));
    OK(wits_network_destroy(out.copy));

    CALL(wits_network_destroy, out.network);
    OK(wits_network_destroy(out.loaded));
    return spoiler.functions;
}
