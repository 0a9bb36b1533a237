#pragma once

#include "analysis/driving/car.h"
#include "core/draw/drawing.h"

namespace shakedown::driving {

/// A racing car of any size.
class CarDrawing {
public:
    explicit CarDrawing(const CarSpec& spec);

    /// Adds the car to `drawing`, and makes it the camera's subject.
    void addTo(Drawing& drawing, const CarState& car, float steer) const;

private:
    CarSpec m_spec;
    std::shared_ptr<const Mesh> m_body;
    std::shared_ptr<const Mesh> m_wheel;
};

} // namespace shakedown::driving
