// The baked analysis of the terrain, with each argument spoiled.

#include "../c/support/scene.h"
#include "spoiler.hpp"

AREA(terrain) {
    WitsWorld world = yard_world(nullptr);
    WitsVec3 points[] = {vec(-3, 0, 0)};
    WitsSegment pairs[] = {{vec(-3, 0, 0), vec(3, 0, 0)}};
    static struct {
        WitsSpotInfo spots[64];
        WitsRegion regions[16];
        WitsPassage passages[16];
        WitsExposure exposure;
        uint32_t count, answer;
    } out;
    Spoiler spoiler(&out, sizeof out);
    CALL(wits_world_get_spots, world, IN(points[0]), 4.0f, uint32_t{WITS_SPOT_COVER}, MANY(out.spots), &out.count);
    FAILS(wits_world_get_spots(world, points, 4, 512, ALL(out.spots), &out.count), WITS_INVALID_ARGUMENT, "WITS_SPOT");
    WitsSpot spot = out.spots[0].spot;
    CALL(wits_spot_get_info, world, spot, +out.spots, Size{sizeof *out.spots});
    CALL(wits_world_get_exposures, world, IN_MANY(points, 1u), &out.exposure, Size{sizeof out.exposure});
    CALL(wits_world_may_see, world, IN_MANY(pairs, 1u), &out.answer, Size{sizeof out.answer});
    CALL(wits_world_get_regions, world, MANY(out.regions), &out.count);
    CALL(wits_world_get_passages, world, MANY(out.passages), &out.count);
    CALL(wits_world_find_regions, world, IN_MANY(points, 1u), &out.answer, Size{sizeof out.answer});
    OK(wits_world_destroy(world));
    return spoiler.functions;
}
