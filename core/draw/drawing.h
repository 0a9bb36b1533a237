#pragma once

#include "core/draw/mesh.h"

#include <memory>
#include <optional>
#include <string>

namespace shakedown {

/// What the window shows when the user clicks a drawn object.
struct About {
    std::string title;                 ///< If empty, the layer's name is used.
    std::vector<std::string> channels; ///< A name that ends in a dot stands for its whole group.
    std::string body;                  ///< Set for a body of the run's world, which the Bodies panel then shows.
};

/// A mesh with a pose. Meshes are immutable and shared, so a view uploads each only once.
struct Shape {
    enum class Finish {
        Solid,  ///< Lit, and casts a shadow.
        Ground, ///< Lit, and casts no shadow.
        Ghost,  ///< See-through.
        Paint,  ///< See-through, in its own colour whatever the light.
        Tint,   ///< Like `Paint`, but faint.
        Points, ///< Vertices only. A view may draw only the first n, so every prefix must be an even sample.
        // Only the viewport's own shapes have these.
        Lines, ///< Like `Paint`, with two indices for each line.
        Wire,  ///< The edges of the triangles.
        Glass, ///< Lit, in its own colours, and see-through.
    };

    std::string id; ///< The same from frame to frame.
    std::string layer;
    std::shared_ptr<const Mesh> mesh;
    glm::mat4 pose{1};
    Finish finish = Finish::Solid;
    float fadesBeyond = 0; ///< A view may hide it this many metres past the camera's target. 0 means never.
    bool hasGhost = false; ///< True if a pinned run shows this shape as a ghost.
    About about;
};

/// Lines that change in every frame. They are cheaper to store than a new mesh.
struct Strokes {
    struct Line {
        glm::vec3 from{};
        glm::vec3 to{}; ///< If equal to `from`, a solid line is drawn as a ball.
        Colour colour{};
    };

    std::string id; ///< The same from frame to frame.
    std::string layer;
    std::vector<Line> lines;
    float radius = 0;
    bool solid = true; ///< If true, lit and casting a shadow. If false, unlit and at least a pixel wide.
    About about;
    bool isOnTop = false; ///< If true, seen through every shape, and of a fixed width in pixels.
};

/// An arrow drawn over the shapes, in the colour of its channel and labelled with that channel's value.
struct Arrow {
    std::string layer;
    std::string channel;
    glm::vec3 from{};
    glm::vec3 to{};
    /// The id of the shape that it acts on, if any. A view shows one owner's arrows, at first the first owner's.
    std::string owner;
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

/// How a 2D world lies in the plane z = 0. Each of its meshes is a polygon, with its vertices in order.
struct FlatPlane {
    bool isYDown = false; ///< The game's y is minus the drawing's.
    std::string unit;
    glm::vec2 size{}; ///< Of the overview.
};

/// A colour, and what it stands for.
struct Swatch {
    Colour colour{};
    std::string meaning;
};

/// Everything to be seen at one time, as plain data. Y is up, and lengths are metres.
struct Drawing {
    std::vector<Shape> shapes;
    std::vector<Arrow> arrows;
    std::vector<Label> labels;
    std::vector<Strokes> strokes;
    std::vector<std::string> optionalLayers; ///< Layers that are hidden at first.
    Subject subject;
    /// Set if the scene is best seen whole. `size` is its diagonal. A horizontal `forward` gives a view from high up.
    std::optional<Subject> overview;

    std::string caption; ///< Explains the drawing's colours and sizes.
    std::vector<Swatch> legend;
    std::optional<FlatPlane> flat;
};

} // namespace shakedown
