// The peer: Recast and Detour, driven as their own tiled sample drives them.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <vector>

// The defaults of Recast's demo.
constexpr float RADIUS = 0.6f, HEIGHT = 2.0f, CLIMB = 0.9f, SLOPE = 45.0f, CELL = 0.3f;
constexpr float SNAP_RANGE = 1.0f;
constexpr int MAX_POINTS = 8192;

// An upright cylinder, through every storey, that gives the ground an area; area 0 removes it.
struct Disc {
    float x, z, radius;
    int area;
};

struct Soup {
    std::vector<float> vertices;
    std::vector<int> indices;
    std::vector<Disc> discs;
};

class Recast {
public:
    // Bakes the level, and leaves it ready for queries.
    explicit Recast(const Soup& level);

    // Locates both ends, searches and straightens. Gives the number of points, or 0 if the path is not complete.
    int find_path(const float* pair);

    // Gives an area to each polygon whose centre is in the disc. Detour cannot cut a polygon at run time.
    void paint(const Disc& disc);

    dtNavMesh* navigation() { return mesh.get(); }

    dtQueryFilter filter;

    int polygons = 0;
    size_t bytes = 0;

private:
    std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh{dtAllocNavMesh(), dtFreeNavMesh};
    std::unique_ptr<dtNavMeshQuery, decltype(&dtFreeNavMeshQuery)> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(MAX_POINTS);
    std::vector<float> straight = std::vector<float>(3 * MAX_POINTS);
};
