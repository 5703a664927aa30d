// The baseline of the path benchmark. It reads an agent's size, a cell's, triangles and queries from
// standard input, and bakes one mesh with Recast. For each further number it then runs every query
// that many times, and prints the seconds taken and the length of all paths found in one run.

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <chrono>
#include <cmath>
#include <iostream>
#include <numeric>
#include <vector>

struct Size {
    float radius, height, climb, slope, cell, layer;
};

static std::vector<float> numbers() {
    size_t count;
    std::cin >> count;
    std::vector<float> all(count);
    for (float& number : all) std::cin >> number;
    return all;
}

static bool bake(const Size& size, const std::vector<float>& points, dtNavMesh& mesh) {
    const int count = points.size() / 3, headroom = std::ceil(size.height / size.layer);
    const int climb = size.climb / size.layer + 0.01f;
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count / 3);
    float low[3], high[3];
    int width, depth;
    rcCalcBounds(points.data(), count, low, high);
    rcCalcGridSize(low, high, size.cell, &width, &depth);

    rcContext context(false);
    auto& field = *rcAllocHeightfield();
    auto& compact = *rcAllocCompactHeightfield();
    auto& contours = *rcAllocContourSet();
    auto& polygons = *rcAllocPolyMesh();
    auto& detail = *rcAllocPolyMeshDetail();
    rcCreateHeightfield(&context, field, width, depth, low, high, size.cell, size.layer);
    rcMarkWalkableTriangles(&context, size.slope, points.data(), count, indices.data(), count / 3,
                            areas.data());
    rcRasterizeTriangles(&context, points.data(), areas.data(), count / 3, field, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, headroom, climb, field);
    rcFilterWalkableLowHeightSpans(&context, headroom, field);
    rcBuildCompactHeightfield(&context, headroom, climb, field, compact);
    rcErodeWalkableArea(&context, std::ceil(size.radius / size.cell - 0.01f), compact);
    rcBuildDistanceField(&context, compact);
    rcBuildRegions(&context, compact, 0, 64, 400);
    rcBuildContours(&context, compact, 1.3f, 12 / size.cell, contours);
    rcBuildPolyMesh(&context, contours, 6, polygons);
    rcBuildPolyMeshDetail(&context, polygons, compact, 6 * size.cell, size.layer, detail);
    std::fill_n(polygons.flags, polygons.npolys, 1);

    dtNavMeshCreateParams from{};
    from.verts = polygons.verts, from.vertCount = polygons.nverts, from.nvp = polygons.nvp;
    from.polys = polygons.polys, from.polyCount = polygons.npolys;
    from.polyAreas = polygons.areas, from.polyFlags = polygons.flags;
    from.detailMeshes = detail.meshes;
    from.detailVerts = detail.verts, from.detailVertsCount = detail.nverts;
    from.detailTris = detail.tris, from.detailTriCount = detail.ntris;
    from.walkableHeight = size.height, from.walkableRadius = size.radius;
    from.walkableClimb = size.climb, from.cs = size.cell, from.ch = size.layer;
    from.buildBvTree = true;
    rcVcopy(from.bmin, polygons.bmin), rcVcopy(from.bmax, polygons.bmax);
    unsigned char* bytes;
    int length;
    return dtCreateNavMeshData(&from, &bytes, &length) &&
           dtStatusSucceed(mesh.init(bytes, length, DT_TILE_FREE_DATA));
}

static float path_length(const dtNavMeshQuery& query, const float* ends, const float* reach) {
    const int MOST = 2048;
    static dtPolyRef corridor[MOST];
    static float corners[3 * MOST];
    static const dtQueryFilter filter;
    dtPolyRef first, last;
    float from[3], to[3], length = 0;
    int polygons = 0, count = 0;
    query.findNearestPoly(ends, reach, &filter, &first, from);
    query.findNearestPoly(ends + 3, reach, &filter, &last, to);
    query.findPath(first, last, from, to, &filter, corridor, &polygons, MOST);
    if (polygons == 0 || corridor[polygons - 1] != last) return NAN;
    query.findStraightPath(from, to, corridor, polygons, corners, nullptr, nullptr, &count, MOST);
    for (int at = 1; at < count; at++) length += dtVdist(corners + 3 * at - 3, corners + 3 * at);
    return length;
}

int main() {
    Size size;
    std::cin >> size.radius >> size.height >> size.climb >> size.slope >> size.cell >> size.layer;
    const std::vector<float> points = numbers(), queries = numbers();
    dtNavMesh mesh;
    dtNavMeshQuery query;
    if (!bake(size, points, mesh) || dtStatusFailed(query.init(&mesh, 8192))) return 1;
    const float reach[3] = {size.radius, size.climb, size.radius};
    for (int runs; std::cin >> runs;) {
        const auto start = std::chrono::steady_clock::now();
        double length = 0;
        for (int run = 0; run < runs; run++)
            for (size_t at = 0; at < queries.size(); at += 6)
                length += path_length(query, &queries[at], reach);
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        std::cout << time.count() << ' ' << length / runs << std::endl;
    }
}
