// What a playable build's page calls. The build defines SIMULATION as the name of a folder of `sim/`.
#include "core/play/drawing_stream.h"
#include "core/play/session.h"

#define EXPORTED(name) extern "C" __attribute__((export_name(#name)))

namespace shakedown::SIMULATION {
std::shared_ptr<const Simulation> makeSimulation();
}

namespace {

using namespace shakedown;

struct Page {
    std::shared_ptr<const play::SteppedSimulation> simulation =
        std::static_pointer_cast<const play::SteppedSimulation>(SIMULATION::makeSimulation());
    std::string startBytes;
    play::Start start;
    std::optional<play::Session> session;
    play::DrawingStream stream;
    std::string reply;
    std::array<std::uintptr_t, 2> replySpan{};
};

Page& page() {
    static Page one;
    return one;
}

/// Returns the address of the bytes' address and length. They last until the next reply.
const void* reply(std::string bytes) {
    page().reply = std::move(bytes);
    page().replySpan = {reinterpret_cast<std::uintptr_t>(page().reply.data()), page().reply.size()};
    return page().replySpan.data();
}

} // namespace

/// Where to put the bytes of `play::Start`.
EXPORTED(reserve) char* reserve(std::size_t bytes) {
    page().startBytes.resize(bytes);
    return page().startBytes.data();
}

/// Starts a play, and returns where its inputs are.
EXPORTED(restart) double* restart() {
    page().session.reset();
    page().start = play::readStart(page().startBytes, *page().simulation);
    return page().session.emplace(*page().simulation, page().start).inputs().data();
}

EXPORTED(step) bool step() {
    return page().session->step();
}

EXPORTED(status) const void* status() {
    return reply(page().session->status());
}

EXPORTED(drawing) const void* drawing() {
    return reply(page().stream.encode(page().session->drawing(false)));
}

EXPORTED(scenery) const void* scenery() {
    const play::Session& session = *page().session;
    return reply(play::DrawingStream().encode(play::sceneryIn(session.drawing(true), session.drawing(false))));
}
