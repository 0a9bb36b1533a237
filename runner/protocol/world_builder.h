#pragma once

#include "core/physics/world.h"

#include <nlohmann/json_fwd.hpp>

#include <unordered_map>
#include <unordered_set>

namespace shakedown::game {

/// Builds a world from a game's `world` and `steps` messages. Both throw `BadMessage`.
class WorldBuilder {
public:
    /// `row` is the frame that the message's step belongs to, if it has one.
    void take(const nlohmann::json& message, std::size_t row);
    void takePacked(std::string_view bytes);

    /// Null if there has been no step.
    [[nodiscard]] std::shared_ptr<const physics::World> snapshot() const;
    /// The row from which steps were left out, if the world has reached its limit.
    [[nodiscard]] std::optional<std::size_t> fullFrom() const { return m_fullFrom; }

private:
    /// What is needed to add to one timeline.
    struct Part {
        physics::Timeline timeline;
        std::unordered_map<std::string, std::uint32_t> byText; ///< Each body, by the game's id for it.
        std::unordered_map<double, std::uint32_t> byNumber;
        std::unordered_set<std::string> names;
        std::vector<physics::BodyState> latest;
        physics::Step next; ///< What has been said since the last step.

        /// `noBody` if the game has not described such a body.
        [[nodiscard]] std::uint32_t find(const nlohmann::json& id) const;
        /// Throws if the message has the field and names no body by it.
        [[nodiscard]] std::uint32_t bodyIn(const nlohmann::json& message, const char* key) const;
        void setName(std::uint32_t body, const std::string& wanted);
        void setState(const physics::BodyState& state);
    };

    void start(const nlohmann::json& message);
    void takeBody(const nlohmann::json& entry, Part& part);
    std::uint32_t addBody(const nlohmann::json& entry, Part& part);
    void takeLinks(const nlohmann::json& message);
    void finishStep(Part& part, std::size_t row, double seconds);

    physics::WorldInfo m_info;
    Part m_bodies;
    Part m_meshes;
    glm::vec3 m_gravity{};
    std::size_t m_entries = 0;
    std::optional<std::size_t> m_fullFrom;
};

} // namespace shakedown::game
