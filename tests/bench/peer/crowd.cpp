// DetourCrowd, set up as Recast's demo sets it up, as plain functions for the Rust harness to call.
#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <cstdlib>

#include "recast.hpp"

namespace {

// The demo's four qualities of avoidance: divisions, rings and depth.
constexpr unsigned char QUALITIES[4][3] = {{5, 2, 1}, {5, 2, 2}, {7, 2, 3}, {7, 3, 3}};

}  // namespace

extern "C" {

dtCrowd* peer_crowd(Recast* peer, int agents) {
    dtCrowd* crowd = dtAllocCrowd();
    if (!crowd || !crowd->init(agents, RADIUS, peer->navigation())) std::abort();
    for (int quality = 0; quality < 4; quality++) {
        dtObstacleAvoidanceParams params = *crowd->getObstacleAvoidanceParams(0);
        params.velBias = 0.5f;
        params.adaptiveDivs = QUALITIES[quality][0];
        params.adaptiveRings = QUALITIES[quality][1];
        params.adaptiveDepth = QUALITIES[quality][2];
        crowd->setObstacleAvoidanceParams(quality, &params);
    }
    return crowd;
}

void peer_free_crowd(dtCrowd* crowd) { dtFreeCrowd(crowd); }

int peer_add_agent(dtCrowd* crowd, const float* position, float speed, float acceleration, int quality) {
    dtCrowdAgentParams params = {};
    params.radius = RADIUS;
    params.height = HEIGHT;
    params.maxAcceleration = acceleration;
    params.maxSpeed = speed;
    params.collisionQueryRange = 12 * RADIUS;
    params.pathOptimizationRange = 30 * RADIUS;
    params.updateFlags =
        DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    params.obstacleAvoidanceType = static_cast<unsigned char>(quality);
    return crowd->addAgent(position, &params);
}

void peer_send(dtCrowd* crowd, int agent, const float* goal) {
    dtPolyRef polygon = 0;
    float nearest[3];
    crowd->getNavMeshQuery()->findNearestPoly(goal, crowd->getQueryExtents(), crowd->getFilter(0), &polygon, nearest);
    crowd->requestMoveTarget(agent, polygon, nearest);
}

void peer_step(dtCrowd* crowd, float dt) { crowd->update(dt, nullptr); }

// Gives the position, and says whether the agent's corridor leads all the way.
int peer_agent(dtCrowd* crowd, int index, float* position) {
    const dtCrowdAgent* agent = crowd->getAgent(index);
    dtVcopy(position, agent->npos);
    return agent->targetState == DT_CROWDAGENT_TARGET_VALID && agent->corridor.getLastPoly() == agent->targetRef;
}
}
