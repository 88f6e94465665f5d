// A sentry and an intruder, in an engine whose physics and animation answer the callbacks.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "wits.h"

namespace {

constexpr double DT = 1.0 / 30, CLIP_SECONDS = 0.75;

void check(WitsStatus status) {
    if (status == WITS_OK) return;
    char message[WITS_MAX_MESSAGE];
    wits_last_error(message, sizeof message);
    throw std::runtime_error(message);
}

std::string read_file(const char *path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error(std::string("cannot read ") + path);
    return {std::istreambuf_iterator<char>(file), {}};
}

// A later library may give larger structs, so step by its stride.
template <class T> T &item(T *first, uint32_t index, uint32_t stride) {
    return *reinterpret_cast<T *>(reinterpret_cast<char *>(first) + size_t{index} * stride);
}

struct Engine {
    // A cart that was parked after the level was baked, so only physics knows of it.
    WitsVec3 cart{0, 0, 5};
    float cart_radius = 1.5f;
    int rays_stopped = 0, strides = 0;
    std::vector<WitsAnimation> started;

    static void cast_rays(void *user, WitsRay *rays, uint32_t count, uint32_t stride) noexcept {
        Engine &engine = *static_cast<Engine *>(user);
        for (uint32_t i = 0; i < count; i++) {
            WitsRay &ray = item(rays, i, stride);
            float dx = ray.to.x - ray.from.x, dz = ray.to.z - ray.from.z;
            float cx = engine.cart.x - ray.from.x, cz = engine.cart.z - ray.from.z;
            float nearest = std::clamp((cx * dx + cz * dz) / std::max(dx * dx + dz * dz, 1e-6f), 0.0f, 1.0f);
            // A ray that is left unanswered is tested against the baked walls.
            if (std::hypot(cx - dx * nearest, cz - dz * nearest) >= engine.cart_radius) continue;
            ray.fraction = std::min(nearest, 0.99f);
            engine.rays_stopped++;
        }
    }

    static void animate(void *user, WitsAnimation *animations, uint32_t count, uint32_t stride) noexcept {
        Engine &engine = *static_cast<Engine *>(user);
        for (uint32_t i = 0; i < count; i++) {
            const WitsAnimation &animation = item(animations, i, stride);
            if (animation.kind == WITS_ANIMATION_GAIT) engine.strides++;
            // The world is busy during a callback, so the clip is dealt with after the step.
            if (animation.kind == WITS_ANIMATION_PLAY) engine.started.push_back(animation);
        }
    }
};

WitsWorld load_world(const char *pathdata_file, const char *brain_file) {
    std::string baked = read_file(pathdata_file), brain = read_file(brain_file);
    WitsPathData pathdata;
    WitsWorld world;
    check(wits_pathdata_load(baked.data(), baked.size(), &pathdata));
    check(wits_world_create(pathdata, nullptr, &world));
    check(wits_pathdata_destroy(pathdata));
    check(wits_world_load_brains(world, brain_file, brain.data(), brain.size()));
    return world;
}

WitsAgent spawn(WitsWorld world, const char *brain, uint32_t team, WitsVec3 position) {
    WitsAgentDef def;
    WitsAgent agent;
    check(wits_agent_def_init(&def, sizeof def));
    if (brain) check(wits_brain_find(world, brain, &def.brain));
    def.team = team;
    def.position = position;
    check(wits_agent_create(world, &def, &agent));
    return agent;
}

void print_notices(WitsWorld world, double time) {
    WitsNotice notices[16];
    for (uint32_t count = 1; count > 0;) {
        check(wits_world_poll_notices(world, notices, 16, sizeof *notices, &count, nullptr, 0, 0));
        for (uint32_t i = 0; i < count; i++) {
            if (notices[i].kind == WITS_NOTICE_SAW) std::printf("%.2f s: the sentry sees the intruder\n", time);
        }
    }
}

void play(WitsWorld world) {
    Engine engine;
    WitsEngineDef callbacks;
    check(wits_engine_def_init(&callbacks, sizeof callbacks));
    callbacks.user = &engine;
    callbacks.cast_rays = Engine::cast_rays;
    callbacks.animate = Engine::animate;
    check(wits_world_set_engine(world, &callbacks));

    WitsAgent sentry = spawn(world, "sentry", 1, {0, 0, 0});
    WitsCommand player{};
    player.kind = WITS_COMMAND_PLACE;
    player.agent = spawn(world, nullptr, 2, {0, 0, 10});
    uint32_t ticket = 0;
    double clip_ends = INFINITY;
    for (int frame = 1; frame <= 300; frame++) {
        double time = frame * DT;
        // The game moves its player itself: here, out from behind the cart.
        player.position = {static_cast<float>(std::min(time * 2, 6.0)), 0, 10};
        check(wits_world_apply(world, &player, 1, sizeof player));
        check(wits_world_step(world, DT));
        print_notices(world, time);

        for (const WitsAnimation &clip : engine.started) {
            char name[64];
            uint32_t size;
            check(wits_name_get_text(world, clip.clip, name, sizeof name, &size));
            std::printf("%.2f s: the sentry plays %s\n", time, name);
            ticket = clip.ticket;
            clip_ends = time + CLIP_SECONDS;
        }
        engine.started.clear();
        if (time >= clip_ends) {
            check(wits_agent_finish(world, sentry, ticket, WITS_OUTCOME_DONE));
            clip_ends = INFINITY;
        }
    }
    std::printf("the cart stopped %d rays, and the sentry ran for %d frames\n", engine.rays_stopped, engine.strides);
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 3) throw std::runtime_error("usage: sentry PATHDATA BRAIN");
    check(wits_version_check(WITS_VERSION));
    WitsWorld world = load_world(argv[1], argv[2]);
    play(world);
    check(wits_world_destroy(world));
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
