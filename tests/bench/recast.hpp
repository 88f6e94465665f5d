// The peer: Recast and Detour, driven as their own tiled sample drives them.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <vector>

#include "inputs.hpp"

class Recast {
public:
    // Bakes the level, and leaves it ready for queries.
    explicit Recast(const Soup& level);

    // Locates both ends, searches and straightens. Gives the number of points, or 0 if the path is not complete.
    int find_path(const Pair& pair);
    const float* points() const { return straight.data(); }

    int polygons = 0;
    size_t bytes = 0;

private:
    std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtNavMeshQuery, decltype(&dtFreeNavMeshQuery)> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_POINTS);
    std::vector<float> straight = std::vector<float>(3 * MAX_POINTS);
};
