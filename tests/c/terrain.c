// The baked analysis of the terrain.
#include "support/host.h"
#include "support/stage.h"

static WitsSpotInfo spots[1024];

static uint32_t list(WitsWorld world, WitsVec3 centre, float radius, uint32_t kinds) {
    uint32_t count;
    OK(wits_world_get_spots(world, &centre, radius, kinds, ALL(spots), &count));
    return count;
}

static double dot(WitsVec3 a, WitsVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

TEST_IN_ENGINES(the_doorway_is_the_choke_between_two_regions) {
    WitsWorld world = world_on(rooms_level(), NULL, NULL);
    CHECK(list(world, at(0, 0, 0), WITS_NO_LIMIT, WITS_SPOT_CHOKE) == 1 && spots[0].kind == WITS_SPOT_CHOKE);
    IS_AT(spots[0].position, 15, 0, 10, 0.5);
    IS_METRES(spots[0].width, 2, 0.3);

    WitsRegion regions[4];
    WitsPassage passage;
    WitsVec3 points[] = {at(5, 0, 5), at(25, 0, 5), at(5, 20, 5)};
    uint32_t count, numbers[3];
    OK(wits_world_get_regions(world, ALL(regions), &count));
    CHECK(count == 2 && regions[0].island == regions[1].island && regions[0].island != WITS_NO_REGION);
    IS_METRES(regions[0].area / metres(1), 265, 10);
    OK(wits_world_find_regions(world, ALL(points), numbers, sizeof *numbers));
    CHECK(numbers[0] + numbers[1] == 1 && numbers[2] == WITS_NO_REGION);
    CHECK(in_gltf(regions[numbers[0]].centre).x < 15 && in_gltf(regions[numbers[1]].centre).x > 15);
    OK(wits_world_get_passages(world, &passage, 1, sizeof passage, &count));
    CHECK(count == 1 && passage.choke.id == spots[0].spot.id && passage.width == spots[0].width);
    CHECK(passage.regions[1] == numbers[dot(spots[0].facing, along(1, 0, 0)) > 0]);
    OK(wits_world_destroy(world));
}

TEST_IN_ENGINES(cover_beside_the_doorway_faces_the_wall_and_leans_into_the_gap) {
    WitsWorld world = world_on(rooms_level(), NULL, NULL);
    uint32_t count = list(world, at(14.3f, 0, 8.7f), metres(0.6f), WITS_SPOT_COVER | WITS_SPOT_LEDGE);
    CHECK(count == 1 && spots[0].kind == WITS_SPOT_COVER);
    // One who faces glTF's +X has its +Z on the right.
    CHECK(spots[0].traits == (WITS_TRAIT_HIGH | WITS_TRAIT_LEAN_RIGHT));
    NEAR(dot(spots[0].facing, along(1, 0, 0)) / metres(1), 1, 0.01);
    IS_METRES(spots[0].range, 0.45, 0.15);

    WitsSpotInfo again;
    WitsSpot unknown = {spots[0].spot.id ^ 1};
    OK(wits_spot_get_info(world, spots[0].spot, SIZED(again)));
    CHECK(memcmp(&again, spots, sizeof again) == 0);
    FAILS(wits_spot_get_info(world, unknown, SIZED(again)), WITS_STALE_HANDLE, "loaded ground");
    WitsVec3 middle = at(15, 0, 10);
    OK(wits_world_get_spots(world, &middle, WITS_NO_LIMIT, WITS_SPOT_ANY, NULL, 0, 0, &count));
    CHECK(count > 30 && count == list(world, middle, metres(50), WITS_SPOT_ANY));
    OK(wits_world_destroy(world));
}

TEST_IN_ENGINES(a_wall_halves_the_exposure_and_rules_out_sight) {
    WitsLevel level = empty_level();
    add_floor(level, 0, 0, 60, 10, 0);
    add_wall(level, 29.8f, -1, 30.2f, 11);
    WitsWorld world = world_on(level, NULL, NULL);
    WitsVec3 points[] = {at(5, 0, 5), at(5, 0, 50)};
    WitsExposure exposures[2];
    OK(wits_world_get_exposures(world, ALL(points), exposures, sizeof *exposures));
    NEAR(exposures[0].standing, 0.5, 0.02);
    IS_METRES(exposures[0].around / metres(1), 535, 15);
    CHECK(exposures[1].around == 0 && exposures[1].crouched == 0);

    WitsSegment pairs[] = {{at(5, 0, 5), at(25, 0, 5)}, {at(5, 0, 5), at(55, 0, 5)}, {at(5, 0, 5), at(55, 30, 5)}};
    uint32_t answers[3];
    OK(wits_world_may_see(world, ALL(pairs), answers, sizeof *answers));
    CHECK(answers[0] == 1 && answers[1] == 0 && answers[2] == 1);
    OK(wits_world_destroy(world));
}

TEST(a_bake_can_leave_the_analysis_out_or_shorten_its_range) {
    WitsBakeDef def = bake_def();
    WitsVec3 point = at(5, 0, 10);
    WitsExposure exposure;
    def.sight_range = 10;
    WitsWorld world = world_on(field_level(), &def, NULL);
    OK(wits_world_get_exposures(world, &point, 1, sizeof point, SIZED(exposure)));
    CHECK(exposure.around > 100 && exposure.around < 350);
    OK(wits_world_destroy(world));
    def.flags = WITS_BAKE_NO_ANALYSIS;
    world = world_on(field_level(), &def, NULL);
    CHECK(list(world, point, WITS_NO_LIMIT, WITS_SPOT_ANY) == 0);
    OK(wits_world_destroy(world));
}
