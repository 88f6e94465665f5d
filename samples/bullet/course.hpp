// The level, which Bullet and Wits are both given: stairs, a gap to jump, a door, a lift, and crates that fall on it.
#pragma once

#include <stdexcept>
#include <vector>

#include "physics.hpp"
#include "wits.h"

inline void check(WitsStatus status) {
    if (status == WITS_OK) return;
    char message[WITS_MAX_MESSAGE];
    wits_last_error(message, sizeof message);
    throw std::runtime_error(message);
}

inline WitsVec3 to_wits(const btVector3 &vector) { return {vector.x(), vector.y(), vector.z()}; }
inline btVector3 to_bullet(WitsVec3 vector) { return {vector.x, vector.y, vector.z}; }

class Course {
  public:
    WitsWorld world{};

    explicit Course(Physics &engine_physics) : physics(engine_physics) {
        WitsLevel level;
        check(wits_level_create(nullptr, &level));
        add_block(level, {-16, -1, -5}, {0, 0, 5});
        for (float step = 1; step <= 10; step++) {
            add_block(level, {0.35f * (step - 1), -1, -2}, {0.35f * step, 0.2f * step, 2});
        }
        add_block(level, {3.5f, -1, -5}, {16, 2, 5});
        add_block(level, {18.5f, -1, -5}, {32, 2, 5});
        add_block(level, {25, 2, -5}, {25.3f, 5, -1});
        add_block(level, {25, 2, 1}, {25.3f, 5, 5});
        add_block(level, {34.4f, -1, -5}, {44, 6, 5});
        WitsPathData pathdata;
        check(wits_level_bake(level, nullptr, &pathdata));
        check(wits_world_create(pathdata, nullptr, &world));
        check(wits_pathdata_destroy(pathdata));
        check(wits_level_destroy(level));
        add_jump();
        add_door();
        add_lift();
        check(wits_world_flush(world));
    }
    Course(const Course &) = delete;
    ~Course() { wits_world_destroy(world); }

    void drop_crate(btVector3 centre) {
        btRigidBody &body = physics.add_box(centre, {CRATE, CRATE, CRATE}, 20);
        body.setAngularVelocity({1, 0.5f, 2});
        body.setFriction(0.9f);
        crates.push_back({&body, {}, {}});
    }

    size_t crates_at_rest() const {
        size_t count = 0;
        for (const Crate &crate : crates) count += crate.zone.id != 0;
        return count;
    }

    // Kicks away the crates that lie round a point.
    void kick_crates(btVector3 from) {
        for (Crate &crate : crates) {
            btVector3 offset = crate.body->getCenterOfMassPosition() - from;
            if (offset.length() > 1.5f) continue;
            crate.body->activate();
            crate.body->setLinearVelocity(offset.normalized() * 4);
        }
    }

    void open_door() { is_door_opening = true; }

    void update(float dt) {
        // The door is the engine's: Wits hears that it is open only when it has risen out of the way.
        btVector3 slab = door_body->getWorldTransform().getOrigin();
        if (is_door_opening) physics.place(*door_body, slab + btVector3(0, 2 * dt, 0));
        if (is_door_opening && slab.y() > DOOR.y() + 2) {
            check(wits_zone_set_door(world, door, WITS_DOOR_OPEN));
            is_door_opening = false;
        }
        // The lift is Wits's, and the engine shows it.
        WitsPlatformState state;
        check(wits_platform_get_state(world, lift, &state, sizeof state));
        physics.place(*deck_body, to_bullet(state.position) - btVector3(0, 0.1f, 0));
        for (Crate &crate : crates) carve(crate);
    }

  private:
    static constexpr float CRATE = 0.4f;
    const btVector3 DOOR{25.15f, 3.1f, 0};

    struct Crate {
        btRigidBody *body;
        WitsZone zone;
        btVector3 carved_at;
    };

    void add_block(WitsLevel level, btVector3 low, btVector3 high) {
        btVector3 centre = (low + high) / 2;
        physics.add_box(centre, high - centre);
        WitsTransform transform = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {centre.x(), centre.y(), centre.z()}};
        WitsShapeDef box;
        check(wits_shape_def_init(&box, sizeof box));
        box.half_extents = to_wits(high - centre);
        box.transform = &transform;
        check(wits_level_add_shape(level, &box));
    }

    void add_jump() {
        WitsLinkDef def;
        WitsLink link;
        check(wits_link_def_init(&def, sizeof def));
        def.kind = WITS_LINK_JUMP;
        def.from = {15.4f, 2, 0};
        def.to = {19.1f, 2, 0};
        check(wits_link_create(world, &def, &link));
    }

    void add_door() {
        WitsZoneDef def;
        check(wits_zone_def_init(&def, sizeof def));
        def.kind = WITS_ZONE_DOOR;
        def.position = to_wits(DOOR);
        def.half_extents = {0.15f, 1.1f, 1};
        check(wits_zone_create(world, &def, &door));
        door_body = &physics.add_box(DOOR, to_bullet(def.half_extents));
    }

    void add_lift() {
        WitsPlatformStop stops[] = {{{33.2f, 2, 0}, {31.2f, 2, 0}}, {{33.2f, 6, 0}, {35.2f, 6, 0}}};
        WitsPlatformDef def;
        check(wits_platform_def_init(&def, sizeof def));
        def.stops = stops;
        def.stop_count = 2;
        def.stop_stride = sizeof *stops;
        check(wits_platform_create(world, &def, &lift));
        deck_body = &physics.add_box(to_bullet(stops[0].deck), {1.2f, 0.1f, 1.2f});
    }

    // While a crate moves, only physics knows of it. Once it lies still it is an obstacle, and paths go round.
    void carve(Crate &crate) {
        btVector3 low, high, centre = crate.body->getCenterOfMassPosition();
        if (crate.zone.id != 0 && centre.distance(crate.carved_at) > 0.2f) {
            check(wits_zone_destroy(world, crate.zone));
            crate.zone = {};
        }
        if (crate.zone.id != 0 || crate.body->getLinearVelocity().length() > 0.05f) return;
        crate.body->getAabb(low, high);
        WitsZoneDef def;
        check(wits_zone_def_init(&def, sizeof def));
        def.position = to_wits(crate.carved_at = centre);
        def.half_extents = to_wits((high - low) / 2);
        check(wits_zone_create(world, &def, &crate.zone));
    }

    Physics &physics;
    std::vector<Crate> crates;
    WitsZone door{};
    WitsPlatform lift{};
    btRigidBody *door_body = nullptr, *deck_body = nullptr;
    bool is_door_opening = false;
};
