#pragma once

#include "workbench/workbench.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;

namespace shakedown {

class MapCanvas;

/// Shows the maps of any source, with controls to choose the map, layer, level and lines.
class MapPanel final : public QWidget {
    Q_OBJECT

public:
    explicit MapPanel(Workbench& workbench);

private:
    void follow();
    void applyChoices();
    void applyTool();
    void listLines();
    void saveAsPicture();

    Workbench& m_workbench;
    MapCanvas* m_canvas;
    MapCanvas* m_before;
    QComboBox* m_maps;
    QComboBox* m_layers;
    QComboBox* m_levels;
    QMenu* m_lines;
    QPushButton* m_start;
    QPushButton* m_lap;
    QPushButton* m_section;
    QLabel* m_readout;
};

} // namespace shakedown
