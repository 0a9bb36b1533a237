#pragma once

#include <QApplication>

#include <array>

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

} // namespace shakedown
