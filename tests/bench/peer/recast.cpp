#include "recast.hpp"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr float CELL_HEIGHT = 0.2f;
constexpr int TILE_CELLS = 64, SEARCH_NODES = 65535, MAX_CORNERS = 6;
constexpr float TILE = TILE_CELLS * CELL;
const int RADIUS_CELLS = int(std::ceil(RADIUS / CELL)), BORDER = RADIUS_CELLS + 3;
const int HEIGHT_CELLS = int(std::ceil(HEIGHT / CELL_HEIGHT)), CLIMB_CELLS = int(std::floor(CLIMB / CELL_HEIGHT));

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "the peer failed in %s\n", what);
    std::exit(1);
}

struct Tiling {
    float min[3], max[3];
    int columns, rows;
};

// Each tile gets just the triangles whose boxes touch it, which is less than the sample's chunks would give it.
std::vector<std::vector<int>> sort_into_tiles(const Soup& level, const Tiling& tiling) {
    std::vector<std::vector<int>> tiles(size_t(tiling.columns * tiling.rows));
    for (auto corner = level.indices.begin(); corner != level.indices.end(); corner += 3) {
        const auto range = [&](int axis, int count) {
            const auto at = [&](int which) { return level.vertices[size_t(3 * corner[which] + axis)] - tiling.min[axis]; };
            const auto [least, greatest] = std::minmax({at(0), at(1), at(2)});
            const float margin = float(BORDER) * CELL;
            return std::pair{std::max(0, int((least - margin) / TILE)), std::min(count - 1, int((greatest + margin) / TILE))};
        };
        const auto [left, right] = range(0, tiling.columns);
        const auto [near, far] = range(2, tiling.rows);
        for (int z = near; z <= far; z++) {
            for (int x = left; x <= right; x++) {
                auto& tile = tiles[size_t(z * tiling.columns + x)];
                tile.insert(tile.end(), corner, corner + 3);
            }
        }
    }
    return tiles;
}

void find_ground(rcContext& context, const Soup& level, const std::vector<int>& indices, const Tiling& tiling, int x,
                 int z, rcCompactHeightfield& ground) {
    const float margin = float(BORDER) * CELL;
    const float min[3] = {tiling.min[0] + float(x) * TILE - margin, tiling.min[1], tiling.min[2] + float(z) * TILE - margin};
    const float max[3] = {min[0] + TILE + 2 * margin, tiling.max[1], min[2] + TILE + 2 * margin};
    const int side = TILE_CELLS + 2 * BORDER, vertices = int(level.vertices.size() / 3), count = int(indices.size() / 3);
    std::vector<unsigned char> areas(size_t(count), RC_NULL_AREA);
    rcHeightfield solid;
    require(rcCreateHeightfield(&context, solid, side, side, min, max, CELL, CELL_HEIGHT), "rcCreateHeightfield");
    rcMarkWalkableTriangles(&context, SLOPE, level.vertices.data(), vertices, indices.data(), count, areas.data());
    require(rcRasterizeTriangles(&context, level.vertices.data(), vertices, indices.data(), areas.data(), count, solid, CLIMB_CELLS),
            "rcRasterizeTriangles");
    rcFilterLowHangingWalkableObstacles(&context, CLIMB_CELLS, solid);
    rcFilterLedgeSpans(&context, HEIGHT_CELLS, CLIMB_CELLS, solid);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT_CELLS, solid);
    require(rcBuildCompactHeightfield(&context, HEIGHT_CELLS, CLIMB_CELLS, solid, ground), "rcBuildCompactHeightfield");
    require(rcErodeWalkableArea(&context, RADIUS_CELLS, ground), "rcErodeWalkableArea");
    for (const Disc& disc : level.discs) {
        const float base[3] = {disc.x, min[1] - 1, disc.z};
        rcMarkCylinderArea(&context, base, disc.radius, max[1] - min[1] + 2, static_cast<unsigned char>(disc.area), ground);
    }
}

// Gives Detour's bytes for the tile, or null if it has no polygons.
unsigned char* build_tile(rcContext& context, rcCompactHeightfield& ground, int x, int z, int& size) {
    require(rcBuildDistanceField(&context, ground), "rcBuildDistanceField");
    require(rcBuildRegions(&context, ground, BORDER, 8 * 8, 20 * 20), "rcBuildRegions");
    rcContourSet contours;
    require(rcBuildContours(&context, ground, 1.3f, int(12 / CELL), contours), "rcBuildContours");
    if (contours.nconts == 0) return nullptr;
    rcPolyMesh polygons;
    require(rcBuildPolyMesh(&context, contours, MAX_CORNERS, polygons), "rcBuildPolyMesh");
    const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
    require(rcBuildPolyMeshDetail(&context, polygons, ground, 6 * CELL, CELL_HEIGHT, *detail), "rcBuildPolyMeshDetail");
    // Each of the first few areas gets a flag of its own, so that a filter can ban it.
    const auto flag = [](unsigned char area) { return static_cast<unsigned short>(area < 16 ? 1 << area : 1); };
    std::transform(polygons.areas, polygons.areas + polygons.npolys, polygons.flags, flag);

    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts, tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys, tile.polyCount = polygons.npolys, tile.nvp = polygons.nvp;
    tile.polyAreas = polygons.areas, tile.polyFlags = polygons.flags;
    tile.detailMeshes = detail->meshes;
    tile.detailVerts = detail->verts, tile.detailVertsCount = detail->nverts;
    tile.detailTris = detail->tris, tile.detailTriCount = detail->ntris;
    tile.walkableHeight = HEIGHT, tile.walkableRadius = RADIUS, tile.walkableClimb = CLIMB;
    tile.tileX = x, tile.tileY = z, tile.cs = CELL, tile.ch = CELL_HEIGHT;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char* bytes = nullptr;
    return dtCreateNavMeshData(&tile, &bytes, &size) ? bytes : nullptr;
}

}  // namespace

Recast::Recast(const Soup& level) {
    Tiling tiling;
    rcCalcBounds(level.vertices.data(), int(level.vertices.size() / 3), tiling.min, tiling.max);
    rcCalcGridSize(tiling.min, tiling.max, CELL, &tiling.columns, &tiling.rows);
    tiling.columns = (tiling.columns + TILE_CELLS - 1) / TILE_CELLS;
    tiling.rows = (tiling.rows + TILE_CELLS - 1) / TILE_CELLS;

    dtNavMeshParams layout = {};
    rcVcopy(layout.orig, tiling.min);
    layout.tileWidth = layout.tileHeight = TILE;
    layout.maxTiles = int(dtNextPow2(unsigned(tiling.columns * tiling.rows)));
    layout.maxPolys = (1 << 22) / layout.maxTiles;
    require(dtStatusSucceed(mesh->init(&layout)), "dtNavMesh::init");

    rcContext context(false);
    const auto tiles = sort_into_tiles(level, tiling);
    for (int index = 0; index < tiling.columns * tiling.rows; index++) {
        if (tiles[size_t(index)].empty()) continue;
        const int x = index % tiling.columns, z = index / tiling.columns;
        rcCompactHeightfield ground;
        find_ground(context, level, tiles[size_t(index)], tiling, x, z, ground);
        int size = 0;
        if (unsigned char* tile = build_tile(context, ground, x, z, size)) {
            require(dtStatusSucceed(mesh->addTile(tile, size, DT_TILE_FREE_DATA, 0, nullptr)), "dtNavMesh::addTile");
            polygons += mesh->getTileAt(x, z, 0)->header->polyCount;
            bytes += size_t(size);
        }
    }
    require(dtStatusSucceed(query->init(mesh.get(), SEARCH_NODES)), "dtNavMeshQuery::init");
}

int Recast::find_path(const float* pair) {
    const float reach[3] = {SNAP_RANGE, SNAP_RANGE, SNAP_RANGE};
    dtPolyRef first = 0, last = 0;
    float start[3], goal[3];
    query->findNearestPoly(&pair[0], reach, &filter, &first, start);
    query->findNearestPoly(&pair[3], reach, &filter, &last, goal);
    if (!first || !last) return 0;
    int length = 0, count = 0;
    query->findPath(first, last, start, goal, &filter, corridor.data(), &length, MAX_POINTS);
    if (length == 0 || corridor[size_t(length - 1)] != last) return 0;
    query->findStraightPath(start, goal, corridor.data(), length, straight.data(), nullptr, nullptr, &count, MAX_POINTS);
    return count;
}

void Recast::paint(const Disc& disc) {
    const float centre[3] = {disc.x, 0, disc.z}, reach[3] = {disc.radius, 100, disc.radius};
    int count = 0;
    query->queryPolygons(centre, reach, &filter, corridor.data(), &count, MAX_POINTS);
    std::for_each_n(corridor.begin(), count, [&](dtPolyRef id) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        float middle[3];
        mesh->getTileAndPolyByRefUnsafe(id, &tile, &polygon);
        dtCalcPolyCenter(middle, polygon->verts, polygon->vertCount, tile->verts);
        if (dtVdist2D(middle, centre) <= disc.radius) mesh->setPolyArea(id, static_cast<unsigned char>(disc.area));
    });
}
