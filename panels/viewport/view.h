#pragma once

#include "core/run/map.h"
#include "panels/viewport/camera.h"
#include "runner/evaluate/outcome.h"

#include <QImage>

#include <set>

namespace shakedown {

/// The layers that the viewport adds to a source's own.
constexpr auto bandsLayer = "Bands";
constexpr auto ghostLayer = "Ghosts";
constexpr auto mapLayer = "Map";
constexpr auto readoutsLayer = "Read-outs";
constexpr auto routeLayer = "Route";

/// Everything that decides a picture.
struct ViewRequest {
    std::shared_ptr<const Outcome> outcome;
    double time = 0;
    CameraRig rig;
    /// In a request, the layers that the user has toggled. In a finished frame, the layers that are hidden.
    std::set<std::string> hiddenLayers;
    QSize pixels;
    float quality = 1; ///< Pixels rendered for each one shown, along a side.
    std::shared_ptr<const Map> map;
    std::optional<Spot> spot;
    bool isDark = true; ///< The theme, which a flat picture follows.
    std::string body;   ///< The chosen body, if any.
    std::string owner; ///< The id of the shape whose arrows are shown and that the camera follows; empty for the usual.
    std::string litName; ///< The material or node of the map's backdrop that is lit up, if any.
    std::shared_ptr<const Traces> traces;
    bool isWireframe = false;
    bool isXRay = false;
    bool isMoving = false; ///< The picture is one of many, so speed matters more than detail.

    [[nodiscard]] bool shows(const std::string& layer) const { return !hiddenLayers.contains(layer); }
    [[nodiscard]] const Profile* profile() const;
};

/// A finished picture, with what its overlay needs to line up with it.
struct ViewFrame {
    ViewRequest request;
    Drawing drawing;
    Camera camera;
    std::set<std::string> layers;
    QImage image;
    double seconds = 0;                ///< Time taken to render.
    std::optional<glm::vec3> chosenAt; ///< Where the chosen body is, if it is in the drawing.
    std::set<std::string> owners;      ///< The ids of the shapes that have arrows.
    std::string ownerTitle;            ///< Whose arrows are in the drawing.
};

/// Builds a request's drawing and camera: the source's own shapes, the bands on its path, and a ghost of each
/// compared run.
class ViewComposer {
public:
    ViewFrame compose(ViewRequest request, bool scenery);

private:
    std::shared_ptr<const Mesh> bandsOf(const ViewRequest& request);

    void addDrape(const ViewRequest& request, Drawing& drawing);
    void addMapExtras(const ViewRequest& request, Drawing& drawing);

    std::shared_ptr<const Map> m_map;
    Drawing m_drape;
    std::shared_ptr<const Traces> m_traces;
    std::vector<Shape> m_traceShapes;
    std::pair<std::shared_ptr<const Map>, std::string> m_lit;
    std::shared_ptr<const Mesh> m_litMesh;
    std::shared_ptr<const Path> m_path;
    std::vector<Band> m_bands;
    std::shared_ptr<const Mesh> m_bandMesh;
};

} // namespace shakedown
