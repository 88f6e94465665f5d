// The peer, as plain functions for the Rust harness to call.
#include "recast.hpp"

extern "C" {

Soup* peer_soup(const float* vertices, size_t numbers, const int* indices, size_t corners, const Disc* discs, size_t count) {
    return new Soup{{vertices, vertices + numbers}, {indices, indices + corners}, {discs, discs + count}};
}

void peer_free_soup(Soup* soup) { delete soup; }

Recast* peer_bake(const Soup* soup) { return new Recast(*soup); }

void peer_free(Recast* peer) { delete peer; }

size_t peer_bytes(const Recast* peer) { return peer->bytes; }

int peer_find_path(Recast* peer, const float* pair) { return peer->find_path(pair); }

void peer_paint(Recast* peer, const Disc* disc) { peer->paint(*disc); }

// A cost of zero bans the area.
void peer_set_cost(Recast* peer, int area, float cost) {
    if (cost > 0) return peer->filter.setAreaCost(area, cost);
    peer->filter.setExcludeFlags(static_cast<unsigned short>(peer->filter.getExcludeFlags() | 1 << area));
}
}
