#include "panels/map/map_panel.h"

#include "core/base/files.h"
#include "panels/common/pictures.h"
#include "panels/common/theme.h"
#include "panels/common/widgets.h"
#include "panels/map/map_canvas.h"
#include "panels/map/map_picture.h"

#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QPushButton>

namespace shakedown {
namespace {

constexpr auto bothMaps = "Side by side";

/// Fills the box, and keeps its selection if that is still offered. Hides the box if it has fewer than two choices.
void offerChoices(QComboBox& box, const QStringList& choices) {
    const QString chosen = box.currentText();
    box.clear();
    box.addItems(choices);
    box.setCurrentIndex(std::max(box.findText(chosen), 0));
    box.setVisible(choices.size() > 1);
}

} // namespace

MapPanel::MapPanel(Workbench& workbench)
    : m_workbench(workbench), m_canvas(new MapCanvas(workbench)), m_before(new MapCanvas(workbench, true)),
      m_maps(new QComboBox), m_layers(new QComboBox), m_levels(new QComboBox), m_lines(new QMenu(this)),
      m_start(new QPushButton("Start")), m_lap(new QPushButton("Lap")), m_section(new QPushButton("Section")),
      m_readout(new ElidedLabel({}, "muted")) {
    auto* top = new QHBoxLayout;
    for (const auto& [box, name] : {std::pair(m_maps, "maps"), {m_layers, "mapLayers"}, {m_levels, "mapLevels"}}) {
        box->setObjectName(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        box->setMinimumWidth(80);
        top->addWidget(box);
        connect(box, &QComboBox::activated, this, &MapPanel::applyChoices);
    }
    QToolButton* lines = glyphButton(Glyph::Layers, "Show or hide the lines");
    lines->setMenu(m_lines);
    lines->setPopupMode(QToolButton::InstantPopup);
    auto* save = new QPushButton("Save…");
    save->setObjectName("saveMap");
    save->setToolTip("Save the visible part of the map as PNG or PDF");
    m_start->setObjectName("setStart");
    m_start->setCheckable(true);
    m_start->setToolTip("Move the start: click this button, then click the map where a car starts");
    m_lap->setObjectName("setLap");
    m_lap->setCheckable(true);
    m_lap->setToolTip("Set the lap: click this button, then a few points along the lap, in order. Right-click the map "
                      "to forget the lap.");
    m_section->setObjectName("setSection");
    m_section->setCheckable(true);
    m_section->setToolTip("Show a cross-section: click this button, then drag a line across the map to see the points "
                          "and floors along the line");
    m_canvas->setObjectName("map");
    m_before->setObjectName("mapBefore");
    m_before->hide();
    m_readout->setObjectName("underPointer");
    top->addWidget(lines);
    top->addStretch();
    top->addWidget(m_start);
    top->addWidget(m_lap);
    top->addWidget(m_section);
    top->addWidget(save);
    QVBoxLayout* column = panelLayout(this, 6);
    column->addLayout(top);
    auto* canvases = new QHBoxLayout;
    canvases->addWidget(m_canvas, 1);
    canvases->insertWidget(0, m_before, 1);
    column->addLayout(canvases, 1);
    column->addWidget(m_readout);

    connect(&workbench, &Workbench::mapChanged, this, &MapPanel::follow);
    connect(m_lines, &QMenu::aboutToShow, this, &MapPanel::listLines);
    connect(save, &QPushButton::clicked, this, &MapPanel::saveAsPicture);
    for (const auto& [canvas, other] : {std::pair(m_canvas, m_before), {m_before, m_canvas}}) {
        connect(canvas, &MapCanvas::left, this, &MapPanel::applyTool);
        connect(canvas, &MapCanvas::hovered, m_readout, &QLabel::setText);
        connect(canvas, &MapCanvas::viewMoved, other, [from = canvas, to = other] { to->moveLike(*from); });
    }
    connect(&workbench.selection(), &Selection::focused, this, [this](const Finding& finding) {
        if (finding.spot && !finding.message.empty())
            m_readout->setText(qt(finding.message));
    });
    connect(m_canvas, &MapCanvas::startPlaced, this, [this] { m_start->setChecked(false); });
    for (QPushButton* button : {m_start, m_lap, m_section})
        connect(button, &QPushButton::toggled, this, [this, button](bool on) {
            for (QPushButton* other : {m_start, m_lap, m_section})
                other->setChecked(other->isChecked() && (other == button || !on));
            applyTool();
        });
}

void MapPanel::applyTool() {
    using enum MapCanvas::Tool;
    const auto [tool, advice] =
        m_start->isChecked() ? std::pair(Start, "Click where a car starts.")
        : m_lap->isChecked() ? std::pair(Lap, "Click points along the lap, in order.")
        : m_section->isChecked()
            ? std::pair(Section, "Drag a line; Profile shows its cross-section.")
            : std::pair(Look,
                        "Click to fly there; right-click for more. Drag pans, wheel zooms, double-click shows all.");
    m_canvas->setTool(tool);
    m_readout->setText(advice);
}

void MapPanel::follow() {
    const std::shared_ptr<const Map> map = m_workbench.map();
    if (!map) {
        m_start->setChecked(false);
        m_section->setChecked(false);
        return m_lap->setChecked(false);
    }
    QStringList maps;
    for (const auto& each : m_workbench.outcome()->run.maps)
        maps << qt(each->name);
    offerChoices(*m_maps, maps.size() > 1 ? maps << bothMaps : maps);
    if (m_maps->currentText() != bothMaps)
        m_maps->setCurrentText(qt(map->name));
    QStringList layers;
    for (const Map::Layer& layer : map->layers)
        layers << qt(layer.name);
    if (layers.isEmpty())
        m_layers->clear();
    offerChoices(*m_layers, layers.isEmpty() ? layers : layers << "No layer");
    QStringList levels{"Top level"};
    for (std::size_t level = map->levelCount(); level-- > 1;)
        levels << (level == 1 ? QString("Lowest level") : QString("Level %1").arg(level));
    offerChoices(*m_levels, levels);
    const bool isEditable = m_workbench.outcome()->setup->hasMap();
    m_start->setVisible(isEditable);
    m_lap->setVisible(isEditable);
    m_start->setChecked(!map->start && isEditable);
    m_section->setVisible(m_workbench.outcome()->setup->hasPlaces());
    m_lap->setEnabled(map->start.has_value());
    applyTool();
    applyChoices();
}

void MapPanel::applyChoices() {
    MapView view = m_canvas->view();
    view.layer = m_layers->currentIndex() + 1 < m_layers->count() ? std::optional<std::size_t>(m_layers->currentIndex())
                                                                  : std::nullopt;
    view.level = m_levels->currentIndex() > 0 ? m_levels->count() - 1 - m_levels->currentIndex() : MapView::topLevel;
    m_canvas->setView(view);
    const bool showsBoth = m_maps->currentText() == bothMaps;
    m_before->setVisible(showsBoth);
    view.size = m_before->size();
    m_before->setView(view);
    if (const QString name = m_maps->itemText(m_maps->currentIndex() - (showsBoth ? 1 : 0));
        name != qt(m_workbench.map()->name))
        m_workbench.chooseMap(name.toStdString());
}

void MapPanel::listLines() {
    m_lines->clear();
    const std::shared_ptr<const Map> map = m_workbench.map();
    for (const Map::Lines& lines : map ? std::span(map->lines) : std::span<const Map::Lines>()) {
        QAction* action = m_lines->addAction(plainCaption(qt(lines.layer)), this, [this, layer = lines.layer] {
            MapView view = m_canvas->view();
            if (view.hiddenLines.erase(layer) == 0)
                view.hiddenLines.insert(layer);
            m_canvas->setView(view);
        });
        action->setCheckable(true);
        action->setChecked(!m_canvas->view().hiddenLines.contains(lines.layer));
    }
}

void MapPanel::saveAsPicture() {
    const auto paint = [map = m_workbench.map(), view = m_canvas->view(), traces = m_canvas->traces(),
                        spot = m_workbench.selection().spot()](QPaintDevice& device, bool) {
        QPainter painter(&device);
        paintMap(painter, *map, view, rasterOf(*map, view, 2, currentTheme().window), traces);
        if (spot)
            paintSpot(painter, *spot, view);
    };
    if (m_workbench.map())
        savePicture(*m_canvas, paint, m_workbench);
}

} // namespace shakedown
