// The version, errors, the log, handles and growing structs.
#include <pthread.h>

#include "support/scene.h"

TEST(a_header_from_a_later_version_is_refused) {
    CHECK(wits_version() == WITS_VERSION);
    OK(wits_version_check(WITS_VERSION));
    OK(wits_version_check(WITS_VERSION + 1));
    FAILS(wits_version_check(WITS_VERSION + 100), WITS_UNSUPPORTED, "header_version");
    FAILS(wits_version_check(WITS_VERSION + 10000), WITS_UNSUPPORTED, "header_version");
}

TEST(the_last_error_is_cut_to_fit_and_says_how_long_it_is) {
    char text[12] = "xxxxxxxxxxx";
    CHECK(wits_last_error(text, 8) == 1 && text[0] == 0);
    FAILS(wits_level_create(NULL, NULL), WITS_INVALID_ARGUMENT, "wits_level_create: level is null");
    CHECK(wits_last_error(NULL, 0) == sizeof "wits_level_create: level is null");
    CHECK(wits_last_error(NULL, 99) == wits_last_error(text, 8));
    CHECK(strcmp(text, "wits_le") == 0 && text[8] == 'x');
}

static void *fail_elsewhere(void *unused) {
    CHECK(wits_last_error(NULL, 0) == 1);
    FAILS(wits_world_destroy((WitsWorld){0}), WITS_STALE_HANDLE, "world is zero");
    return unused;
}

TEST(each_thread_has_its_own_last_error) {
    pthread_t thread;
    WitsStatus status = wits_level_create(NULL, NULL);
    CHECK(pthread_create(&thread, NULL, fail_elsewhere, NULL) == 0 && pthread_join(thread, NULL) == 0);
    FAILS(status, WITS_INVALID_ARGUMENT, "level is null");
}

typedef struct Log {
    uint32_t count, level;
    char text[WITS_MAX_MESSAGE];
} Log;

static void keep(void *user, uint32_t level, const char *message) {
    Log *log = user;
    log->count++;
    log->level = level;
    strcpy(log->text, message);
    FAILS(wits_log_set(NULL, NULL), WITS_BUSY, "from a callback");
}

TEST(the_log_hook_hears_of_failures_and_warnings_until_it_is_removed) {
    Log log = {0};
    OK(wits_log_set(keep, &log));
    FAILS(wits_level_create(NULL, NULL), WITS_INVALID_ARGUMENT, "level is null");
    CHECK(log.count == 1 && log.level == WITS_LOG_ERROR && strcmp(log.text, "wits_level_create: level is null") == 0);

    WitsLevel level = yard_level(GLTF);
    WitsBounds nowhere = {{100, 0, 100}, {101, 1, 101}};
    WitsBakeDef def;
    OK(wits_bake_def_init(SIZED(def)));
    def.bounds = &nowhere;
    OK(wits_pathdata_destroy(bake(level, &def)));
    CHECK(log.count == 2 && log.level == WITS_LOG_WARNING && strstr(log.text, "no floor"));

    OK(wits_log_set(NULL, NULL));
    OK(wits_level_destroy(level));
    FAILS(wits_level_destroy(level), WITS_STALE_HANDLE, "destroyed");
    CHECK(log.count == 2);
}

TEST(a_destroyed_handle_stays_stale_when_its_slot_is_used_again) {
    WitsWorld old = yard_world(NULL);
    WitsAgent gone = spawn(old, NULL, 1, vec(3, 0, 0));
    OK(wits_agent_destroy(old, gone));
    WitsAgent next = spawn(old, NULL, 1, vec(3, 0, 0));
    FAILS(wits_agent_destroy(old, gone), WITS_STALE_HANDLE, "agent");
    OK(wits_agent_destroy(old, next));
    OK(wits_world_destroy(old));

    WitsWorld fresh = yard_world(NULL);
    FAILS(wits_world_destroy(old), WITS_STALE_HANDLE, "has been destroyed");
    OK(wits_world_step(fresh, 0.1));
    OK(wits_world_destroy(fresh));
}

TEST(a_handle_of_one_kind_is_not_taken_for_another) {
    WitsLevel level = yard_level(GLTF);
    WitsPathData pathdata = bake(level, NULL);
    WitsWorld world;
    OK(wits_world_create(pathdata, NULL, &world));
    FAILS(wits_world_destroy((WitsWorld){level.id}), WITS_STALE_HANDLE, "never was a world");
    FAILS(wits_level_destroy((WitsLevel){pathdata.id}), WITS_STALE_HANDLE, "never was a level");
    FAILS(wits_pathdata_destroy((WitsPathData){world.id}), WITS_STALE_HANDLE, "never was a pathdata");
    OK(wits_level_destroy(level));
    OK(wits_pathdata_destroy(pathdata));
    OK(wits_world_destroy(world));
}

TEST(a_definition_from_a_later_header_works_until_it_sets_a_new_field) {
    struct {
        WitsLevelDef known;
        uint64_t added;
    } later;
    WitsLevel level;
    memset(&later, 0xff, sizeof later);
    OK(wits_level_def_init(&later.known, sizeof later));
    CHECK(later.known.size == sizeof later && later.added == 0);
    OK(wits_level_create(&later.known, &level));
    OK(wits_level_destroy(level));
    later.added = 1;
    FAILS(wits_level_create(&later.known, &level), WITS_INVALID_ARGUMENT, "its header is newer");
}

TEST(a_result_from_a_later_header_is_filled_as_far_as_the_library_knows) {
    struct {
        WitsPathDataInfo known;
        uint32_t added;
    } later = {.added = 77};
    WitsPathData pathdata = yard_pathdata();
    OK(wits_pathdata_get_info(pathdata, 0, &later.known, sizeof later));
    CHECK(later.known.radius == 0.4f && later.known.slope == 45 && later.added == 77);
    OK(wits_pathdata_destroy(pathdata));
}
