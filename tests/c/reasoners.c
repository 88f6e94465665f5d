// Fuzzy systems and networks as objects of their own.
#include "support/check.h"

static const char HEALER[] = "fuzzy spells {\n"
                             "  input health { badly_wounded ramp 40 10; lightly_wounded triangle 20 50 80\n"
                             "                 healthy ramp 55 95 }\n"
                             "  input danger { safe ramp 0.8 0.2; in_danger ramp 0 1 }\n"
                             "  output heal { none constant 0; small constant 20; big constant 60 }\n"
                             "  rule \"if health is healthy then heal is none\"\n"
                             "  rule \"if health is lightly_wounded and danger is safe then heal is small\"\n"
                             "  rule \"if health is lightly_wounded and danger is in_danger then heal is small\"\n"
                             "  rule \"if health is badly_wounded and danger is safe then heal is big\"\n"
                             "}";

TEST(a_healer_finds_his_truest_rule_and_says_why) {
    WitsFuzzy fuzzy;
    WitsFuzzyInfo info;
    float inputs[] = {65, 0.65f}, truths[8], terms[] = {0, 0.5f, 0.25f, 0.25f, 0.65f, 0.25f, 0.5f, 0};
    float rules[] = {0.25f, 0.25f, 0.5f, 0};
    uint32_t count;
    char text[1024];
    OK(wits_fuzzy_load("spells", HEALER, strlen(HEALER), &fuzzy));
    OK(wits_fuzzy_get_info(fuzzy, SIZED(info)));
    CHECK(info.input_count == 2 && info.output_count == 1 && info.term_count == 8 && info.rule_count == 4);
    OK(wits_fuzzy_get_truths(fuzzy, inputs, 2, WITS_PART_TERM, ALL(truths), &count));
    for (uint32_t i = 0; i < 8; i++) NEAR(truths[i], terms[i], 1e-6);
    OK(wits_fuzzy_get_truths(fuzzy, inputs, 2, WITS_PART_RULE, ALL(truths), &count));
    CHECK(count == 4);
    for (uint32_t i = 0; i < 4; i++) NEAR(truths[i], rules[i], 1e-6);
    OK(wits_fuzzy_get_name(fuzzy, WITS_PART_TERM, 6, text, sizeof text, &count));
    CHECK(strcmp(text, "heal.small") == 0);
    FAILS(wits_fuzzy_get_name(fuzzy, WITS_PART_RULE, 4, text, sizeof text, &count), WITS_INVALID_ARGUMENT, "less than 4");
    OK(wits_fuzzy_explain(fuzzy, inputs, 2, text, sizeof text, &count));
    CHECK(strstr(text, "0.5  if health is lightly_wounded and danger is in_danger") && strstr(text, "heal is 15:"));
    OK(wits_fuzzy_destroy(fuzzy));
}

TEST(rows_are_fields_of_the_hosts_structs_and_an_undecided_output_is_left_alone) {
    WitsFuzzy fuzzy;
    struct {
        float health, danger, heal;
        double other;
    } units[] = {{65, 0.65f, -1, 0}, {5, 0, -1, 0}, {5, 1, -1, 0}};
    OK(wits_fuzzy_load("spells", HEALER, strlen(HEALER), &fuzzy));
    units[2].danger = NAN;
    FAILS(wits_fuzzy_evaluate(fuzzy, &units->health, 3, sizeof *units, &units->heal, sizeof *units),
          WITS_INVALID_ARGUMENT, "number 1 in row 2");
    CHECK(units[0].heal == -1);
    units[2].danger = 1;
    OK(wits_fuzzy_evaluate(fuzzy, &units->health, 3, sizeof *units, &units->heal, sizeof *units));
    NEAR(units[0].heal, 15, 1e-5);
    CHECK(units[1].heal == 60 && units[2].heal == -1);
    OK(wits_fuzzy_destroy(fuzzy));
}

static WitsNetwork new_mimic(void) {
    WitsNetworkDef def;
    WitsNetwork network;
    OK(wits_network_def_init(SIZED(def)));
    def.inputs = "health, distance";
    def.outputs = "fight, flee";
    def.kind = WITS_NETWORK_CLASSES;
    OK(wits_network_create(&def, &network));
    return network;
}

// Learns for 600 frames from a player who fights above some health. Gives how many of the last 100 it foresaw.
static int watch_player(WitsNetwork network, float nerve) {
    int foreseen = 0;
    for (int frame = 0; frame < 600; frame++) {
        float seen[] = {(float)(frame * 37 % 101), (float)(frame * 53 % 997)}, guess[2], loss;
        float did[] = {seen[0] > nerve, seen[0] <= nerve};
        OK(wits_network_evaluate(network, seen, 1, sizeof seen, guess, sizeof guess));
        foreseen += frame >= 500 && (guess[0] > guess[1]) == (did[0] > 0);
        OK(wits_network_record(network, seen, 1, sizeof seen, did, sizeof did));
        OK(wits_network_learn(network, 1, &loss));
    }
    return foreseen;
}

TEST(a_network_learns_during_play_and_follows_a_player_who_changes) {
    WitsNetwork network = new_mimic();
    WitsLearningDef def;
    WitsNetworkInfo info;
    float loss;
    FAILS(wits_network_learn(network, 1, &loss), WITS_WRONG_STATE, "record samples first");
    OK(wits_learning_def_init(SIZED(def)));
    def.capacity = 150;
    OK(wits_network_reset_learning(network, &def));
    CHECK(watch_player(network, 30) >= 95);
    CHECK(watch_player(network, 70) >= 95);
    OK(wits_network_get_info(network, SIZED(info)));
    CHECK(info.sample_count == 150 && info.kind == WITS_NETWORK_CLASSES && info.input_count == 2);
    OK(wits_network_destroy(network));
}

TEST(a_saved_network_gives_the_same_bits_in_a_batch_as_the_first_does_row_by_row) {
    WitsNetwork network = new_mimic(), loaded = {0};
    unsigned char bytes[4096];
    uint64_t size;
    float rows[11][2], together[11][2], alone[2];
    watch_player(network, 50);
    OK(wits_network_save(network, bytes, sizeof bytes, &size));
    for (uint64_t cut = 0; cut < size; cut++) FAILS(wits_network_load("cut", bytes, cut, &loaded), WITS_BAD_DATA, "cut: ");
    OK(wits_network_load("mimic.onnx", bytes, size, &loaded));
    for (int row = 0; row < 11; row++) rows[row][0] = rows[row][1] = (float)(45 + row);
    OK(wits_network_evaluate(loaded, *rows, 11, sizeof *rows, *together, sizeof *together));
    for (int row = 0; row < 11; row++) {
        OK(wits_network_evaluate(network, rows[row], 1, sizeof *rows, alone, sizeof alone));
        CHECK(memcmp(alone, together[row], sizeof alone) == 0);
    }
    CHECK(together[0][0] < 0.5f && together[10][0] > 0.5f);
    OK(wits_network_destroy(loaded));
    // Damage may leave a sound model, but must never reach a bug.
    for (uint64_t at = 0; at < size; at++) {
        bytes[at] ^= (unsigned char)(1 << at % 8);
        WitsStatus status = wits_network_load("damaged", bytes, size, &loaded);
        CHECK(status != WITS_INTERNAL_ERROR);
        if (status == WITS_OK) OK(wits_network_destroy(loaded));
        bytes[at] ^= (unsigned char)(1 << at % 8);
    }
    OK(wits_network_destroy(network));
}

TEST(recorded_samples_are_saved_from_the_oldest_and_a_bad_batch_records_nothing) {
    WitsNetwork network = new_mimic();
    WitsLearningDef def;
    float seen[3][2] = {{1, 2}, {3, 4}, {5, 6.5f}}, did[3][2] = {{1, 0}, {0, 1}, {1, 1}};
    char text[256] = {0};
    uint64_t size;
    OK(wits_learning_def_init(SIZED(def)));
    def.capacity = 2;
    OK(wits_network_reset_learning(network, &def));
    FAILS(wits_network_record(network, *seen, 3, sizeof *seen, *did, sizeof *did), WITS_INVALID_ARGUMENT,
          "row 2 of targets: the classes add up to 2");
    OK(wits_network_save_samples(network, text, sizeof text, &size));
    CHECK(strcmp(text, "health,distance,fight,flee\n") == 0);
    did[2][1] = 0;
    OK(wits_network_record(network, *seen, 3, sizeof *seen, *did, sizeof *did));
    OK(wits_network_save_samples(network, text, sizeof text, &size));
    CHECK(strcmp(text, "health,distance,fight,flee\n3,4,0,1\n5,6.5,1,0\n") == 0);
    OK(wits_network_destroy(network));
}
