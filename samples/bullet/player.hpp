// The engine's animation: a player of clips that have nothing in them but the motion of their root.
#pragma once

#include <LinearMath/btVector3.h>

#include <algorithm>
#include <array>
#include <cmath>

struct Clip {
    using Track = std::array<float, 9>;
    float seconds;
    // Metres from where it began, at even times.
    Track forward, up;

    static float sample(const Track &track, float phase) {
        float key = std::clamp(phase, 0.0f, 1.0f) * 8;
        size_t before = std::min(static_cast<size_t>(key), size_t{7});
        return track[before] + (track[before + 1] - track[before]) * (key - static_cast<float>(before));
    }

    // Over any number of cycles.
    float travelled(float phase) const {
        return std::floor(phase) * forward[8] + sample(forward, phase - std::floor(phase));
    }
};

// Each surges as a foot pushes off. The jump crouches first.
constexpr Clip WALK{1.0f, {0, 0.22f, 0.40f, 0.53f, 0.70f, 0.92f, 1.10f, 1.23f, 1.40f}, {}};
constexpr Clip RUN{0.7f, {0, 0.35f, 0.67f, 0.92f, 1.20f, 1.55f, 1.87f, 2.12f, 2.40f}, {}};
constexpr Clip JUMP{1.0f, {0, 0.1f, 0.4f, 1.0f, 1.6f, 2.2f, 2.7f, 2.9f, 3.0f},
                    {0, 0, 0.3f, 0.7f, 0.8f, 0.6f, 0.1f, 0, 0}};

class Player {
  public:
    // Plays a cycle at the rate that comes nearest to a velocity, along that velocity, and returns its root motion.
    btVector3 stride(const Clip &clip, btVector3 velocity, float dt) {
        velocity.setY(0);
        float rate = std::min(velocity.length() * clip.seconds / clip.forward[8], 1.2f), before = cycle;
        cycle += rate * dt / clip.seconds;
        float metres = clip.travelled(cycle) - clip.travelled(before);
        cycle -= std::floor(cycle);
        return velocity.safeNormalize() * metres;
    }

    // Plays the jump, stretched to join two points, and returns its root motion.
    btVector3 jump(btVector3 from, btVector3 to, float dt) {
        auto root = [&](float phase) {
            float share = Clip::sample(JUMP.forward, phase) / JUMP.forward[8];
            return (to - from) * share + btVector3(0, Clip::sample(JUMP.up, phase), 0);
        };
        float before = has_landed() ? 0 : flight;
        flight = before + dt / JUMP.seconds;
        return root(flight) - root(before);
    }

    bool has_landed() const { return flight >= 1; }

  private:
    float cycle = 0, flight = 1;
};
