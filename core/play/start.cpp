#include "core/play/start.h"

#include "core/recording/bytes.h"

namespace shakedown::play {
namespace {

struct StartWriter : BytesWriter<StartWriter> {};
struct StartReader : BytesReader<StartReader> {};

} // namespace

std::string startBytesOf(const RunRequest& request, const Simulation& simulation) {
    StartWriter write;
    write(request.seed);
    write(request.rate);
    for (const Tunable& tunable : simulation.tunables())
        std::visit([&](const auto& value) { write(value); }, request.tuning.at(tunable.key).value);
    write(request.road != nullptr);
    if (request.road) {
        write(request.road->points);
        write(request.road->distances);
        write(request.road->width);
        write(request.road->closed);
    }
    return write.bytes;
}

Start readStart(std::string_view bytes, const Simulation& simulation) {
    StartReader read{{bytes}};
    Start start;
    read(start.seed);
    read(start.rate);
    for (const Tunable& tunable : simulation.tunables()) {
        Value value = tunable.defaultValue; // It has the right type.
        std::visit([&](auto& held) { read(held); }, value);
        start.tuning.add({tunable, std::move(value)});
    }
    if (read.next<bool>()) {
        RoadPoints road;
        read(road.points);
        read(road.distances);
        read(road.width);
        read(road.closed);
        start.road = std::make_shared<const RoadPoints>(std::move(road));
    }
    return start;
}

} // namespace shakedown::play
