#include "runner/sources/module/game_car.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/platform/staged_file.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

Message listOf(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

driving::CarSpec specOf(const Host& host) {
    const auto measure = [&](const char* name, double usual) {
        const auto given = host.manifest()->car.find(name);
        const double value = given == host.manifest()->car.end() ? usual : given->second;
        if (!Range{0.01, 100}.contains(value))
            throw InputError({host.name()}, "the car's " + inQuotes(name) + " must be from 0.01 to 100");
        return static_cast<float>(value);
    };
    const glm::vec3 size(measure("length", 4.4), measure("height", 0.7), measure("width", 2));
    return {"the car of " + fileNameOf(host.name()) + ", on its own physics: " + roundedText(size.x) + " × " +
                roundedText(size.z) + " × " + roundedText(size.y) + " m",
            size / 2.0F,
            measure("rideHeight", size.y / 2 + 0.25),
            measure("wheelbase", size.x * 0.62),
            measure("wheelRadius", 0.33),
            glm::radians(measure("lock", 32)),
            measure("grip", 1.3)};
}

class GameCarModel final : public driving::CarModel {
public:
    GameCarModel(std::shared_ptr<const Game> own, const RunRequest& request, const containment::Collision& track)
        : game(std::move(own)), space(track.mesh().space), file(track.mesh(), track.roles()),
          opening(game->openingOrders(request, file.world(), false, true)), seconds(1.0 / request.rate),
          m_spec(specOf(game->host())) {}

    [[nodiscard]] const driving::CarSpec& spec() const override { return m_spec; }
    [[nodiscard]] std::unique_ptr<driving::Car> makeCar() const override;

    const std::shared_ptr<const Game> game;
    const Space space;
    const TrackFile file;
    const std::string opening;
    const double seconds;

private:
    driving::CarSpec m_spec;
};

class GameCar final : public driving::Car {
public:
    explicit GameCar(const GameCarModel& model)
        : m_model(model), m_turn{{}, model.space.scale, model.space.up}, m_worker(model.game->host().worker()) {}

    const driving::CarState& place(const driving::Pose& pose, float speed) override {
        m_history = {pose, speed};
        m_worker.send(m_model.opening + "\n" +
                      lineOf({{"type", "place"},
                              {"at", listOf(m_model.space.toFile(pose.position))},
                              {"forward", listOf(glm::normalize(m_turn.toFile(pose.forward())))},
                              {"up", listOf(glm::normalize(m_turn.toFile(pose.up())))},
                              {"speed", speed / m_turn.scale}}));
        return answer(pose.forward() * speed);
    }

    const driving::CarState& step(const driving::Controls& controls) override {
        m_history.controls.push_back(controls);
        m_worker.send(R"({"type":"drive","dt":)" + exactText(m_model.seconds) + R"(,"throttle":)" +
                      exactText(controls.throttle) + R"(,"steer":)" + exactText(controls.steer) + R"(,"brake":)" +
                      exactText(controls.brake) + R"(,"handbrake":)" + (controls.handbrake ? "1}" : "0}"));
        return answer(std::nullopt);
    }

    /// A game need not support saving, so a snapshot is the car's start and every control since, to be replayed.
    [[nodiscard]] Snapshot save() const override { return std::make_shared<const History>(m_history); }

    const driving::CarState& restore(const Snapshot& snapshot) override {
        const History& history = *static_cast<const History*>(snapshot.get());
        place(history.pose, history.speed);
        for (const driving::Controls& controls : history.controls)
            step(controls);
        return m_state;
    }

private:
    struct History {
        driving::Pose pose;
        float speed = 0;
        std::vector<driving::Controls> controls;
    };

    const driving::CarState& answer(std::optional<glm::vec3> velocity) {
        const Host& host = m_model.game->host();
        try {
            for (;;) {
                const std::string_view line = *m_worker.receive();
                const Message message = line.starts_with('{') ? parseMessage(line) : Message::object();
                const std::string type = textIn(message, "type", "");
                if (type == "error")
                    refuseThrown(errorIn(message, host.name()));
                if (type != "car")
                    continue;
                read(message, velocity);
                m_worker.settle();
                return m_state;
            }
        } catch (const BadMessage& bad) {
            throw InputError({host.name()}, std::string("the car's pose cannot be used: ") + bad.what());
        }
    }

    void read(const Message& message, std::optional<glm::vec3> velocity) {
        const glm::vec3 position = m_model.space.fromFile(pointIn(message, "at"));
        const glm::vec3 forward = glm::normalize(m_turn.fromFile(pointIn(message, "forward")));
        const glm::vec3 up = glm::normalize(m_turn.fromFile(pointIn(message, "up")));
        if (!(glm::length(glm::cross(forward, up)) > 0.5F))
            throw BadMessage("its rotation is not valid");
        m_state.velocity = velocity.value_or((position - m_state.pose.position) / static_cast<float>(m_model.seconds));
        m_state.pose = {position, {forward, up, glm::cross(forward, up)}};
        const std::span<const Message> contacts = listIn(message, "contacts", 32);
        for (std::size_t i = 0; i < m_state.wheels.size(); ++i) {
            driving::CarState::Wheel& wheel = m_state.wheels.at(i);
            // If the game reports no contacts, the wheels count as down when the car is upright and not in free fall.
            wheel.down = contacts.empty() ? up.y > 0.5F && std::abs(m_state.velocity.y - m_rise) < 4 * m_model.seconds
                                          : !contacts[i % contacts.size()].is_null();
            wheel.contact =
                wheel.down && !contacts.empty()
                    ? m_model.space.fromFile(pointIn(contacts[i % contacts.size()], "at"))
                    : position + m_state.pose.axes * m_model.spec().hub(i) - up * m_model.spec().wheelRadius;
        }
        m_rise = m_state.velocity.y;
    }

    const GameCarModel& m_model;
    Space m_turn; ///< The mesh's space without its origin, for converting directions.
    Host::Worker m_worker;
    driving::CarState m_state;
    float m_rise = 0;
    History m_history;
};

std::unique_ptr<driving::Car> GameCarModel::makeCar() const {
    return std::make_unique<GameCar>(*this);
}

class GameOnTrack final : public track::TrackSimulation {
public:
    GameOnTrack(std::shared_ptr<const Game> game, std::shared_ptr<track::Stages> stages)
        : TrackSimulation(std::move(stages)), m_game(std::move(game)) {}

private:
    [[nodiscard]] std::shared_ptr<const driving::CarModel> carOn(const containment::Collision& track,
                                                                 const RunRequest& request) const override {
        return std::make_shared<const GameCarModel>(m_game, request, track);
    }

    std::shared_ptr<const Game> m_game;
};

} // namespace

TrackFile::TrackFile(const TriangleMesh& mesh, std::span<const Role> roles) {
    std::vector<glm::dvec3> points;
    std::ranges::transform(mesh.points, std::back_inserter(points), std::bind_front(&Space::toFile, &mesh.space));
    std::vector<std::uint32_t> indices;
    for (const Triangle& triangle : mesh.triangles)
        if (roles.empty() || roles[triangle.part] != Role::Ignored)
            indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
    const std::array<std::uint32_t, 2> counts{static_cast<std::uint32_t>(points.size()),
                                              static_cast<std::uint32_t>(indices.size())};

    const auto bytesIn = [](const auto& items) {
        return std::string_view(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
    };
    StagedFile(m_file, [&](const ByteWriter& write) {
        for (const std::string_view bytes : {bytesIn(counts), bytesIn(points), bytesIn(indices)})
            write(bytes);
    }).commit();
}

Game::World TrackFile::world() const {
    return {lineOf({{"track", m_file}})};
}

std::shared_ptr<const track::TrackSimulation> trackSimulationOf(std::shared_ptr<const Game> game,
                                                                std::shared_ptr<track::Stages> stages) {
    return std::make_shared<GameOnTrack>(std::move(game), std::move(stages));
}

} // namespace shakedown::game
