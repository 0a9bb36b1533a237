#pragma once

#include "core/run/run.h"

#include <map>
#include <mutex>

// Drawings as a recording stores them: each mesh once, and frames that refer to meshes by number.
namespace shakedown {

struct TimedDrawing {
    double time = 0;
    Drawing drawing;
};

class DrawingPacker {
public:
    std::string pack(const std::vector<TimedDrawing>& frames);
    /// The packed meshes that are new since the last call, keyed by mesh number.
    std::map<std::uint32_t, std::string> takeNewMeshes() { return std::exchange(m_newMeshes, {}); }

private:
    std::uint32_t numberOf(const std::shared_ptr<const Mesh>& mesh);

    std::map<std::shared_ptr<const Mesh>, std::uint32_t> m_numbers;
    std::map<std::uint32_t, std::string> m_newMeshes;
};

/// Gives the stored frame at or before a time. Frames and meshes stay packed until they are needed; one that turns
/// out to be damaged is drawn as nothing.
class StoredAnimator final : public Animator {
public:
    struct Parts {
        std::map<std::uint32_t, std::string> meshes;
        std::string scenery;
        std::map<double, std::string> frames; ///< Packed blocks, keyed by the time of their first frame.
    };

    explicit StoredAnimator(Parts parts) : m_parts(std::move(parts)) {}
    [[nodiscard]] Drawing drawingAt(const Run& run, double time, bool scenery) const override;

private:
    [[nodiscard]] std::vector<TimedDrawing> unpack(const std::string& block) const;
    [[nodiscard]] std::shared_ptr<const Mesh> meshNumbered(std::uint32_t number) const;

    Parts m_parts;
    mutable std::mutex m_mutex;
    mutable std::map<std::uint32_t, std::shared_ptr<const Mesh>> m_meshes;
    mutable std::optional<std::vector<TimedDrawing>> m_scenery;
    mutable const std::string* m_openBlock = nullptr;
    mutable std::vector<TimedDrawing> m_openFrames;
};

} // namespace shakedown
