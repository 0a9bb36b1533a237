// A game in C++ that speaks Shakedown's protocol on its standard streams. docs/reference/protocol.md has the messages.
//     c++ -std=c++20 -O2 bounce.cpp -o bounce && shakedown scene.yaml
// SPDX-License-Identifier: MIT
#include <nlohmann/json.hpp>

#include <iostream>
#include <string>
#include <utility>

namespace {

using Json = nlohmann::json;

struct Ball {
    double time = 0;
    double height = 2;
    double speed = 0;
    bool isKicked = false;
};

void send(const Json& message) {
    std::cout << message.dump() << '\n';
}

void step(const Json& tuning, double dt, Ball& ball) {
    ball.time += dt;
    ball.speed -= tuning.value("gravity", 0.0) * dt;
    ball.height += ball.speed * dt;
    const bool lands = ball.height < 0 && ball.speed < 0;
    if (lands)
        ball = {ball.time, 0, -ball.speed * tuning.value("bounce", 0.0)};
    const Json body{{"id", "ball"},
                    {"at", {0, ball.height + 0.15, 0}},
                    {"velocity", {0, ball.speed, 0}},
                    {"pushed", std::exchange(ball.isKicked, false)}};
    const Json contact{{"a", "ball"}, {"b", "floor"}, {"at", {0, 0, 0}}, {"normal", {0, 1, 0}}};
    send({{"type", "world"},
          {"dt", dt},
          {"gravity", {0, -tuning.value("gravity", 0.0), 0}},
          {"bodies", Json::array({body})},
          {"contacts", lands ? Json::array({contact}) : Json::array()}});
    send({ball.time, ball.height, ball.speed});
    if (lands && ball.speed > 0.5)
        send({{"type", "event"}, {"name", "landing"}, {"fields", Json::array({{"rebound", ball.speed}})}});
}

void serve() {
    Json tuning = Json::object();
    Ball ball;
    for (std::string line; std::getline(std::cin, line); std::cout.flush()) {
        const Json order = Json::parse(line);
        if (order["type"] == "load") {
            send({{"type", "hello"}, {"protocol", 1}, {"name", "bounce"}});
            send(Json::parse(R"({"type": "declare", "actions": ["kick"], "units": {"height": "m", "speed": "m/s"},
                "tunables": [{"key": "gravity", "value": 9.81, "min": 0, "max": 30, "unit": "m/s²"},
                             {"key": "bounce", "value": 0.8, "min": 0, "max": 1}]})"));
        } else if (order["type"] == "set") {
            tuning.update(order["values"]);
        } else if (order["type"] == "restart") {
            ball = {};
            send({{"type", "channels"}, {"names", {"height", "speed"}}});
            send(Json::parse(R"({"type": "world", "bodies": [
                {"id": "floor", "type": "static", "at": [0, -0.1, 0], "shapes": [{"shape": "box", "size": [4, 0.2, 4]}]},
                {"id": "ball", "player": true, "mass": 0.5, "shapes": [{"shape": "ball", "radius": 0.15}]}]})"));
        } else if (order["type"] == "action") {
            ball.speed = 5;
            ball.isKicked = true;
        } else if (order["type"] == "step") {
            for (int i = 0; i < order["count"]; ++i)
                step(tuning, order["dt"], ball);
            send({{"type", "done"}});
        }
    }
}

} // namespace

int main() {
    try {
        serve();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
