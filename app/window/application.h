#pragma once

#include <QApplication>

#include <array>
#include <optional>

namespace shakedown {

/// Whether the environment names a display or a Qt platform. Without either, Qt aborts.
bool hasDisplay();

/// The `QApplication`, with its settings and its theme.
class Application {
public:
    Application();

private:
    std::string m_name = "shakedown";
    int m_count = 1;
    std::array<char*, 2> m_arguments{m_name.data(), nullptr};
    QApplication m_application;
};

/// An application that only paints pictures, in the dark theme. It needs no display.
class OffscreenApplication {
public:
    OffscreenApplication();

private:
    std::optional<Application> m_application;
};

} // namespace shakedown
