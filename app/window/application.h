#pragma once

#include <QApplication>

#include <array>

namespace shakedown {

/// Whether Qt has anywhere to put a window. Without one, it aborts.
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

} // namespace shakedown
