#include "runner/protocol/stepping.h"
#include "runner/protocol/orders.h"
#include <utility>

namespace shakedown::game {

bool Stepping::run() const {
    std::size_t frame = 0;
    std::size_t ordered = 0;
    std::size_t unsent = 0;
    const auto orderSteps = [&] {
        send(stepOrder(std::exchange(unsent, 0), rate));
        ++ordered;
    };
    for (bool isOver = false; !isOver;) {
        for (const std::size_t end = std::min(frame + strideAt(frame), steps); frame < end; ++frame) {
            const std::optional<Texts> orders = ordersBefore(frame);
            isOver = !orders;
            if (isOver)
                break;
            if (!orders->empty() && unsent > 0)
                orderSteps();
            std::ranges::for_each(*orders, send);
            ++unsent;
        }
        isOver |= frame == steps;
        orderSteps(); // Even no steps are ordered, because the answer shows that the game has started.
        if (!catchUp(ordered))
            return false;
    }
    return true;
}

} // namespace shakedown::game
