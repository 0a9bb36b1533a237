#pragma once

#include "core/draw/mesh.h"

#include <memory>
#include <optional>
#include <string>

namespace shakedown {

/// What a click on a drawn thing tells.
struct About {
    std::string title;                 ///< Its layer's name, if this is empty.
    std::vector<std::string> channels; ///< One that ends in a dot stands for its whole group.
};

/// A mesh in a place. Meshes are immutable and shared, so a view uploads each only once.
struct Shape {
    enum class Finish {
        Solid,  ///< Lit, and casts a shadow.
        Ground, ///< Lit, and casts none.
        Ghost,  ///< See-through.
        Paint,  ///< See-through, in its own colour whatever the light.
        Tint,   ///< The same, but faint.
        Points, ///< Its vertices alone. Any number of the first must be an even sample, as a view may draw no more.
    };

    std::string id; ///< The same from frame to frame.
    std::string layer;
    std::shared_ptr<const Mesh> mesh;
    glm::mat4 pose{1};
    Finish finish = Finish::Solid;
    float fadesBeyond = 0; ///< m past the camera's target; further off, a view may leave it out. 0 is never.
    bool hasGhost = false; ///< A pinned run shows it as a ghost.
    About about;
};

/// Lines that are new in every frame, which makes them cheaper than a mesh to store.
struct Strokes {
    struct Line {
        glm::vec3 from{};
        glm::vec3 to{}; ///< If it is `from` as well, a solid line is a ball.
        Colour colour{};
    };

    std::string id; ///< The same from frame to frame.
    std::string layer;
    std::vector<Line> lines;
    float radius = 0;
    bool solid = true; ///< Lit, and casting a shadow; otherwise in their own colour, and at least a pixel wide.
    About about;
};

/// Drawn over the shapes, in the colour of its channel and labelled with that channel's value.
struct Arrow {
    std::string layer;
    std::string channel;
    glm::vec3 from{};
    glm::vec3 to{};
};

struct Label {
    std::string layer;
    std::string text;
    glm::vec3 at{};
};

/// What the cameras follow.
struct Subject {
    glm::vec3 position{};
    glm::vec3 forward{1, 0, 0};
    float size = 1; ///< m
};

/// Everything to be seen at one time, as plain data. Y is up, and lengths are metres.
struct Drawing {
    std::vector<Shape> shapes;
    std::vector<Arrow> arrows;
    std::vector<Label> labels;
    std::vector<Strokes> strokes;
    std::vector<std::string> optionalLayers; ///< They start hidden.
    Subject subject;
    /// The whole scene, if it is best seen whole. `size` is its diagonal; with a level `forward`, it is seen from high
    /// up.
    std::optional<Subject> overview;

    std::string caption; ///< What its colours and sizes mean.
};

} // namespace shakedown
