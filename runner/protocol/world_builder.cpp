#include "runner/protocol/world_builder.h"

#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "runner/protocol/colliders.h"
#include "runner/protocol/message.h"

namespace shakedown::game {
namespace {

using physics::BodyState;
using physics::noBody;

std::size_t choiceIn(const Message& message, const char* key, const Texts& choices) {
    const auto choice = std::ranges::find(choices, textIn(message, key, choices.front().c_str()));
    if (choice == choices.end())
        throw BadMessage(inQuotes(key) + " must be one of " + joined(choices, ", "));
    return choice - choices.begin();
}

std::uint32_t flagIn(const Message& message, const char* key, std::uint32_t flag) {
    return numberIn(message, key, 0) != 0 ? flag : 0;
}

/// Reads native floats.
class PackedFloats {
public:
    explicit PackedFloats(std::string_view bytes) : m_bytes(bytes) {}

    [[nodiscard]] bool empty() const { return m_bytes.empty(); }
    template <class Item = float>
    Item next() {
        if (m_bytes.size() < sizeof(Item))
            throw BadMessage("a packed step is cut short");
        Item item{};
        std::memcpy(static_cast<void*>(&item), m_bytes.data(), sizeof item);
        m_bytes.remove_prefix(sizeof item);
        return item;
    }
    /// A whole number. −1 gives `noBody`.
    std::uint32_t nextWhole() {
        const float number = next();
        return number >= 0 && number < 1e9F ? static_cast<std::uint32_t>(number) : noBody;
    }

private:
    std::string_view m_bytes;
};

void requireBodyFields(const Message& entry) {
    static const Texts fields =
        split("id name type player mass shapes colour approximate at turn angle velocity asleep "
              "pushed teleported group mask team sensor one_way",
              ' ');
    for (const auto& field : entry.items()) // A misspelt `at` would leave the body at rest, and so pass every rule.
        if (std::ranges::count(fields, field.key()) == 0)
            throw BadMessage(inQuotes(field.key()) + " is not a field of a body" +
                             (field.key() == "position" ? "; did you mean 'at'?" : didYouMean(field.key(), fields)));
}

} // namespace

std::uint32_t WorldBuilder::Part::find(const Message& id) const {
    const auto lookUp = [](const auto& bodies, const auto& key) {
        const auto found = bodies.find(key);
        return found == bodies.end() ? noBody : found->second;
    };
    return id.is_number() ? lookUp(byNumber, id.get<double>()) : lookUp(byText, nameOf(id));
}

std::uint32_t WorldBuilder::Part::bodyIn(const Message& message, const char* key) const {
    const Message* id = fieldOf(message, key);
    if (id ? find(*id) == noBody : key != std::string_view("b"))
        throw BadMessage(inQuotes(key) + " must be the id of a body that has been described" +
                         (id ? ", and not " + id->dump() : ""));
    return id ? find(*id) : noBody;
}

void WorldBuilder::Part::setName(std::uint32_t body, const std::string& wanted) {
    std::string& name = timeline.names[body];
    names.erase(name);
    name = wanted;
    while (!names.insert(name).second)
        name += "_" + std::to_string(body + 1);
}

void WorldBuilder::Part::setState(const BodyState& state) {
    if (std::exchange(latest[state.body], state) != state)
        next.states.push_back(state);
}

void WorldBuilder::start(const Message& message) {
    const std::string engine = textIn(message, "engine");
    if (engine != m_info.engine) { // What was guessed before the engine started is no longer needed.
        m_bodies = {};
        m_info.player = noBody;
    }
    for (BodyState state : std::vector(m_bodies.latest)) {
        state.flags |= BodyState::Removed;
        m_bodies.setState(state);
    }
    m_bodies.byText.clear();
    m_bodies.byNumber.clear();
    m_bodies.next.joints.clear();
    m_bodies.next.hasJoints = true;
    m_info.engine = onOneLine(engine);
}

std::uint32_t WorldBuilder::addBody(const Message& entry, Part& part) {
    const Message& id = entry.at("id");
    const auto shapes = listIn(entry, "shapes", limits::gameShapes);
    const auto body = static_cast<std::uint32_t>(part.latest.size());
    const std::string name =
        id.is_number() ? (shapes.empty() ? "body" : nameIn(shapes.front(), "shape")) + "_" + std::to_string(body + 1)
                       : nameOf(id);
    (id.is_number() ? part.byNumber[id.get<double>()] : part.byText[name]) = body;
    if (part.timeline.descriptions.empty())
        part.timeline.descriptions.push_back(std::make_shared<const physics::Description>());
    part.latest.push_back({.body = body, .flags = BodyState::Removed | BodyState::Dynamic});
    part.timeline.names.emplace_back();
    part.setName(body, name);
    return body;
}

void WorldBuilder::takeBody(const Message& entry, Part& part) {
    requireBodyFields(entry);
    const std::uint32_t known = part.find(entry.at("id"));
    BodyState state = part.latest[known == noBody ? addBody(entry, part) : known];
    if (fieldOf(entry, "name") && nameIn(entry, "name") != part.timeline.names[state.body])
        part.setName(state.body, nameIn(entry, "name"));
    if (numberIn(entry, "player", 0) != 0 && &part == &m_bodies)
        m_info.player = state.body;
    if (fieldOf(entry, "shapes")) {
        const bool isMassLost = entry.contains("mass") && entry.at("mass").is_null(); // JSON has no infinity.
        physics::Description description{
            .mass = static_cast<float>(isMassLost ? unbounded : numberIn(entry, "mass", 0)),
            .colour = static_cast<std::uint32_t>(std::clamp(numberIn(entry, "colour", 0), 0.0, 16'777'215.0)),
            .isApproximate = numberIn(entry, "approximate", 0) != 0};
        for (const Message& shape : listIn(entry, "shapes", limits::gameShapes))
            description.colliders.push_back(colliderIn(shape, entry, m_info.isFlat && &part == &m_bodies));
        if (description != part.timeline.of(state)) {
            for (const physics::Collider& collider : description.colliders)
                m_entries += 2 + collider.points.size() / 4;
            state.description = static_cast<std::uint32_t>(part.timeline.descriptions.size());
            part.timeline.descriptions.push_back(std::make_shared<const physics::Description>(std::move(description)));
        }
    }
    if (!fieldOf(entry, "at") && !fieldOf(entry, "type")) { // Its state follows in a packed step.
        part.latest[state.body].description = state.description;
        if (!state.is(BodyState::Removed) && fieldOf(entry, "shapes"))
            part.next.states.push_back(state);
        return;
    }
    constexpr std::array<std::uint32_t, 3> types{BodyState::Dynamic, BodyState::Kinematic, 0};
    state.flags = fieldOf(entry, "type") ? types.at(choiceIn(entry, "type", {"dynamic", "kinematic", "static"}))
                                         : state.flags & (BodyState::Dynamic | BodyState::Kinematic);
    state.flags |= flagIn(entry, "asleep", BodyState::Asleep) | flagIn(entry, "pushed", BodyState::Pushed) |
                   flagIn(entry, "teleported", BodyState::Teleported);
    state.at = vectorIn(entry, "at", state.at);
    state.turn = turnIn(entry, state.turn);
    state.velocity = vectorIn(entry, "velocity", {});
    part.setState(state);
}

void WorldBuilder::takeLinks(const Message& message) {
    using physics::Contact;
    physics::Step& step = m_bodies.next;
    std::vector<Contact> contacts;
    for (const Message& entry : listIn(message, "contacts", limits::worldBodies))
        contacts.push_back({m_bodies.bodyIn(entry, "a"), m_bodies.bodyIn(entry, "b"),
                            flagIn(entry, "ignored", Contact::Ignored) | flagIn(entry, "slippery", Contact::Slippery),
                            vectorIn(entry, "at", {}), vectorIn(entry, "normal", {}),
                            static_cast<float>(numberIn(entry, "depth", 0))});
    std::vector<physics::Joint> joints;
    for (const Message& entry : listIn(message, "joints", limits::worldBodies))
        joints.push_back({static_cast<physics::Joint::Kind>(choiceIn(entry, "type", {"rigid", "rope", "loose"})),
                          m_bodies.bodyIn(entry, "a"), m_bodies.bodyIn(entry, "b"), vectorIn(entry, "anchor_a", {}),
                          vectorIn(entry, "anchor_b", {}), static_cast<float>(numberIn(entry, "length", 0)),
                          flagIn(entry, "motor", 1)});
    if (fieldOf(message, "contacts")) {
        step.contacts = std::move(contacts);
        step.hasContacts = true;
    }
    if (fieldOf(message, "joints")) {
        step.joints = std::move(joints);
        step.hasJoints = true;
    }
}

void WorldBuilder::finishStep(Part& part, std::size_t row, double seconds) {
    physics::Step step = std::exchange(part.next, {});
    if (!(seconds >= 0 && seconds < 1e6))
        throw BadMessage("'dt' must be the step's length in seconds");
    const auto& steps = part.timeline.steps();
    step.row = std::max(static_cast<std::uint32_t>(row), steps.empty() ? 0 : steps.back()->row);
    step.seconds = static_cast<float>(seconds);
    step.gravity = std::isfinite(glm::length(m_gravity)) ? m_gravity : glm::vec3();
    m_entries += 3 + step.states.size() + step.contacts.size() + step.joints.size() + part.latest.size() / 128;
    part.timeline.add(std::move(step));
    if (m_entries > limits::worldEntries ||
        part.timeline.descriptions.size() + part.latest.size() > 2 * limits::worldBodies)
        m_fullFrom = row;
}

void WorldBuilder::take(const Message& message, std::size_t row) {
    if (m_fullFrom)
        return;
    if (fieldOf(message, "engine") &&
        numberIn(message, "restart", 0) + (textIn(message, "engine") != m_info.engine) > 0)
        start(message);
    m_info.isFlat = numberIn(message, "dimensions", m_info.isFlat ? 2 : 3) == 2;
    m_info.isYDown = numberIn(message, "y_down", m_info.isYDown) != 0;
    m_info.unit = onOneLine(textIn(message, "unit", m_info.unit.c_str()));
    m_gravity = vectorIn(message, "gravity", m_gravity);
    if (fieldOf(message, "file"))
        m_info.steppedAt = {onOneLine(textIn(message, "file")),
                            static_cast<int>(std::clamp(numberIn(message, "line", 0), 0.0, 1e9))};
    if (const Message* remedies = fieldOf(message, "remedies"); remedies && remedies->is_object()) {
        m_info.remedies.clear();
        for (const auto& entry : remedies->items())
            m_info.remedies.emplace_back(entry.key(), textIn(*remedies, entry.key().c_str()));
    }
    Part& part = numberIn(message, "drawn", 0) != 0 ? m_meshes : m_bodies;
    for (const Message& entry : listIn(message, "bodies", limits::worldBodies)) {
        if (!fieldOf(entry, "id"))
            throw BadMessage("each body needs an 'id'");
        try {
            takeBody(entry, part);
        } catch (const BadMessage& bad) {
            throw BadMessage("in the body " + entry.at("id").dump() + ", " + bad.what());
        }
    }
    for (const Message& id : listIn(message, "removed", limits::worldBodies)) {
        if (const std::uint32_t body = part.find(id); body != noBody) {
            BodyState state = part.latest[body];
            state.flags |= BodyState::Removed;
            part.setState(state);
        }
    }
    takeLinks(message);
    if (fieldOf(message, "dt"))
        finishStep(part, row, numberIn(message, "dt"));
    else if (m_entries + m_bodies.next.states.size() + m_meshes.next.states.size() > limits::worldEntries)
        m_fullFrom = row;
}

void WorldBuilder::takePacked(std::string_view bytes) {
    for (PackedFloats floats(bytes); !floats.empty() && !m_fullFrom;) {
        const std::uint32_t row = floats.nextWhole();
        const float seconds = floats.next();
        const auto gravity = floats.next<glm::vec3>();
        Part& part = floats.next() != 0 ? m_meshes : m_bodies;
        m_gravity = &part == &m_bodies ? gravity : m_gravity;
        const auto nextBody = [&](bool mayBeNone) {
            const auto found = part.byNumber.find(floats.next());
            if (found == part.byNumber.end() && !mayBeNone)
                throw BadMessage("a packed step names a body that has not been described");
            return found == part.byNumber.end() ? noBody : found->second;
        };
        const std::uint32_t states = floats.nextWhole();
        const std::uint32_t contacts = floats.nextWhole();
        part.next.states.reserve(std::min<std::size_t>(states, part.latest.size()));
        for (std::uint32_t i = 0; i < states; ++i) {
            BodyState state = part.latest[nextBody(false)];
            state.flags = floats.nextWhole();
            state.at = floats.next<glm::vec3>();
            const auto turn = floats.next<glm::vec4>();
            state.turn = glm::quat(turn.w, turn.x, turn.y, turn.z);
            state.velocity = floats.next<glm::vec3>();
            part.setState(state);
        }
        part.next.hasContacts = contacts != noBody;
        for (std::uint32_t i = 0; part.next.hasContacts && i < contacts; ++i)
            part.next.contacts.push_back({nextBody(false), nextBody(true), floats.nextWhole(), floats.next<glm::vec3>(),
                                          floats.next<glm::vec3>(), floats.next()});
        finishStep(part, row, seconds);
    }
}

std::shared_ptr<const physics::World> WorldBuilder::snapshot() const {
    if (m_bodies.timeline.steps().empty() && m_meshes.timeline.steps().empty())
        return nullptr;
    return std::make_shared<const physics::World>(physics::World{m_info, m_bodies.timeline, m_meshes.timeline});
}

} // namespace shakedown::game
