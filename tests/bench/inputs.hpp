// What both sides are given: the settings, a level's triangles, and pairs of points.
#pragma once

#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

// The defaults of Recast's demo.
constexpr float RADIUS = 0.6f, HEIGHT = 2.0f, CLIMB = 0.9f, SLOPE = 45.0f, CELL = 0.3f;
constexpr float SNAP_RANGE = 1.0f;
constexpr int MAX_POINTS = 8192;

struct Soup {
    std::vector<float> vertices;
    std::vector<int> indices;
};

using Pair = std::array<float, 6>;

inline void require(bool holds, const std::string& what) {
    if (!holds) throw std::runtime_error(what);
}

// Reads the plain triangles that `wits export` writes.
inline Soup read_soup(const std::string& path) {
    std::ifstream file(path);
    Soup soup;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        for (float value; kind == "v" && words >> value;) soup.vertices.push_back(value);
        for (int index; kind == "f" && words >> index;) soup.indices.push_back(index - 1);
    }
    require(!soup.indices.empty(), path + " has no triangles");
    return soup;
}

// A level need not have any.
inline std::vector<Pair> read_pairs(const std::string& path) {
    std::ifstream file(path);
    std::vector<Pair> pairs;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        Pair pair;
        if (words >> pair[0] >> pair[1] >> pair[2] >> pair[3] >> pair[4] >> pair[5]) pairs.push_back(pair);
    }
    return pairs;
}
