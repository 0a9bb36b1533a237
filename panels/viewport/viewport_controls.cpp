// The viewport's buttons and menus.

#include "panels/common/widgets.h"
#include "panels/viewport/pick_card.h"
#include "panels/viewport/view_saving.h"
#include "panels/viewport/viewport_panel.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

namespace shakedown {

void ViewportPanel::addControls() {
    auto* bar = new QFrame(this);
    bar->setProperty("role", "floating");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(3, 3, 3, 3);
    row->setSpacing(1);
    for (const char* name : {"Chase", "Orbit", "Top"}) {
        const int number = static_cast<int>(m_cameras->actions().size());
        QAction* action = m_cameras->addAction(QString(name) + " Camera");
        action->setIconText(name);
        action->setCheckable(true);
        action->setShortcut(Qt::Key_1 + number);
        action->setToolTip(
            QString("%1 camera (%2). Drag to turn, right-drag to pan, wheel to zoom.").arg(name).arg(number + 1));
        connect(action, &QAction::triggered, this, [this, number] {
            m_cameraChosen = true;
            m_owner = number == 0 ? "" : m_owner;
            setCamera({.mode = static_cast<CameraRig::Mode>(number)});
        });
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        row->addWidget(button);
    }
    QToolButton* layers = glyphButton(Glyph::Layers, "Layers");
    layers->setText("Layers");
    layers->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    layers->setMenu(m_layersMenu);
    layers->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(layers);
    addTools();
    auto* tools = new QToolButton;
    tools->setText("⋯");
    tools->setToolTip("Wireframe, x-ray, measuring and saving");
    tools->setAccessibleName("Tools");
    tools->setMenu(m_toolsMenu);
    tools->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(tools);
    auto* corner = new QVBoxLayout(this);
    corner->setContentsMargins(8, 8, 8, 8);
    corner->addWidget(bar, 0, Qt::AlignLeft | Qt::AlignTop);
    corner->addSpacing(4);
    corner->addWidget(m_card, 0, Qt::AlignRight | Qt::AlignTop);
    corner->addStretch();
    corner->setSizeConstraint(QLayout::SetNoConstraint);
    connect(m_layersMenu, &QMenu::aboutToShow, this, &ViewportPanel::listLayers);
}

void ViewportPanel::nameCameras(bool isFlat) {
    const QList<QAction*> cameras = m_cameras->actions();
    cameras[0]->setIconText(isFlat ? "Follow" : "Chase");
    cameras[1]->setIconText(isFlat ? "Whole" : "Orbit");
    for (QObject* button : cameras[2]->associatedObjects())
        if (auto* widget = qobject_cast<QToolButton*>(button))
            widget->setVisible(!isFlat);
}

void ViewportPanel::listLayers() {
    m_layersMenu->clear();
    for (const std::string& layer : m_frame ? m_frame->layers : std::set<std::string>{}) {
        QAction* action = m_layersMenu->addAction(plainCaption(qt(layer)), this, [this, layer] {
            if (m_switchedLayers.erase(layer) == 0)
                m_switchedLayers.insert(layer);
            invalidate();
        });
        action->setCheckable(true);
        action->setChecked(m_switchedLayers.contains(layer) ==
                           (std::ranges::count(m_frame->drawing.optionalLayers, layer) > 0));
    }
}

void ViewportPanel::addTools() {
    const auto addSwitch = [this](const QString& text, Qt::Key key) {
        QAction* action = m_toolsMenu->addAction(text, key, this, &ViewportPanel::invalidate);
        action->setObjectName(text);
        action->setCheckable(true);
        return action;
    };
    m_wireframe = addSwitch("Wireframe", Qt::Key_Z);
    m_xRay = addSwitch("X-ray", Qt::Key_X);
    m_measure = addSwitch("Measure a Distance", Qt::Key_R);
    connect(m_measure, &QAction::toggled, this, [this](bool on) {
        m_ruler.clear();
        setCursor(on ? Qt::CrossCursor : Qt::ArrowCursor);
        update();
    });
    m_toolsMenu->addSeparator();
    for (const auto& [text, save] :
         {std::pair("Save the View as PNG…", &saveViewPicture), {"Save a Clip…", &saveViewClip}})
        m_toolsMenu
            ->addAction(text, this,
                        [this, save = save] {
                            if (m_frame && m_workbench.outcome() && m_workbench.outcome()->animator)
                                save(*this, m_workbench, *m_renderer, currentRequest());
                        })
            ->setObjectName(text);
}

} // namespace shakedown
