// Embree 3 on one thread, with the widest vectors that the processor has, and without its slower robust mode.

#include <embree3/rtcore.h>

#include <cstddef>
#include <cstring>
#include <numeric>

namespace {

struct Ray {
    float from[3], along[3];
};

RTCRay segment(const Ray &ray) {
    return {ray.from[0], ray.from[1], ray.from[2], 0, ray.along[0], ray.along[1], ray.along[2], 0, 1, ~0u, 0, 0};
}

} // namespace

extern "C" {

RTCScene embree_build(const float *corners, size_t count, bool is_thorough) {
    static RTCDevice device = rtcNewDevice("threads=1");
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, 3 * count);
    auto *indices =
        static_cast<unsigned *>(rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, count));
    std::memcpy(vertices, corners, 36 * count);
    std::iota(indices, indices + 3 * count, 0u);
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, is_thorough ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
}

void embree_free(RTCScene scene) { rtcReleaseScene(scene); }

size_t embree_count_blocked(RTCScene scene, const Ray *rays, size_t count) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    size_t blocked = 0;
    for (size_t i = 0; i < count; i++) {
        RTCRay ray = segment(rays[i]);
        rtcOccluded1(scene, &context, &ray);
        blocked += ray.tfar < 0;
    }
    return blocked;
}

double embree_sum_fractions(RTCScene scene, const Ray *rays, size_t count) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        RTCRayHit query;
        query.ray = segment(rays[i]);
        query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(scene, &context, &query);
        sum += query.ray.tfar;
    }
    return sum;
}
}
