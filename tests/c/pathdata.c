// PathData to bytes and back.
#include "support/scene.h"

TEST(saved_bytes_load_and_save_again_unchanged) {
    WitsPathData baked = yard_pathdata(), loaded;
    WitsPathDataInfo info;
    uint64_t size;
    unsigned char *bytes = saved(baked, &size);
    OK(wits_pathdata_load(bytes, size, &loaded));
    free(bytes);
    CHECK(hash_pathdata(loaded) == hash_pathdata(baked));
    OK(wits_pathdata_get_info(loaded, 0, SIZED(info)));
    CHECK(info.format >= 1 && info.tile_count == 4 && info.tile_size == 32 && info.cell_size == 0.125f);
    CHECK(info.radius == 0.4f && info.height == 1.8f && info.climb == 0.4f);
    OK(wits_pathdata_destroy(baked));
    OK(wits_pathdata_destroy(loaded));
}

TEST(saving_into_too_little_room_writes_only_the_size) {
    WitsPathData pathdata = yard_pathdata();
    unsigned char buffer[16] = {0};
    uint64_t needed, size = 0;
    OK(wits_pathdata_save(pathdata, NULL, 0, &needed));
    FAILS(wits_pathdata_save(pathdata, buffer, sizeof buffer, &size), WITS_BUFFER_TOO_SMALL, "room for 16");
    CHECK(size == needed && buffer[0] == 0);
    OK(wits_pathdata_destroy(pathdata));
}

TEST(pathdata_cut_short_or_with_any_byte_changed_is_refused) {
    WitsPathData pathdata = yard_pathdata(), loaded = {0};
    uint64_t size;
    unsigned char *bytes = saved(pathdata, &size);
    // Every byte of the header and the table, then a sample of the rest.
    for (uint64_t at = 0; at < size; at += at < 512 ? 1 : 37) {
        unsigned char *cut = malloc(at + 1);
        FAILS(wits_pathdata_load(memcpy(cut + 1, bytes, at), at, &loaded), WITS_BAD_DATA, "wits_pathdata_load: ");
        free(cut);
        bytes[at] ^= 0x10;
        FAILS(wits_pathdata_load(bytes, size, &loaded), WITS_BAD_DATA, "wits_pathdata_load: ");
        bytes[at] ^= 0x10;
    }
    FAILS(wits_pathdata_load(bytes, size - 1, &loaded), WITS_BAD_DATA, "PathData");
    FAILS(wits_pathdata_load(bytes, UINT64_MAX, &loaded), WITS_INVALID_ARGUMENT, "data is said to span");
    CHECK(loaded.id == 0);
    free(bytes);
    OK(wits_pathdata_destroy(pathdata));
}
