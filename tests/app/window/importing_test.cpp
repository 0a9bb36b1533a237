#include "tests/app/window/user.h"
#include "tests/support/project.h"
#include "tests/support/suite.h"

#include <QDoubleSpinBox>
#include <QMenu>

namespace shakedown::testing {

/// The window asks what a file cannot say of itself, and keeps the answer in the scene.
class ImportingTest : public QObject {
    Q_OBJECT

private slots:
    void theNoticeOffersEachCodePageAsItWouldRead() {
        Project project;
        User user;
        for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
                 {"t.yaml", "масса: 2\n"}, {"l.csv", "t,масса\n0,1\n1,2\n"}}) {
            user.drop({project.write(name, encoded(text, "windows-1251"))});
            user.clickRow("Checks", QString::fromStdString("Line 1 of " + name));
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QVERIFY(menu);
            auto& cyrillic = user.find<QAction>("windows-1251", menu);
            VERIFY_CONTAINS(cyrillic.text().toStdString(), "масса");
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(&cyrillic).center());
            const Outcome& outcome = user.settle();
            QVERIFY(std::ranges::none_of(outcome.notices(), isEncodingNotice));
            const std::string scene = project.path("saved/" + name + ".yaml");
            QVERIFY(!user.bench.document()->saveSceneAs(scene));
            VERIFY_CONTAINS(runShakedown({"inspect", scene}).out, "масса");
        }
    }

    void aDroppedPngAsksForItsSize() {
        Project project;
        QImage image(9, 9, QImage::Format_Grayscale8);
        image.fill(255);
        image.save(QString::fromStdString(project.path("hills.png")));
        User user;
        user.willHandle([&](QDialog& dialog) {
            user.find<QDoubleSpinBox>("Width", &dialog).setValue(60);
            user.find<QDoubleSpinBox>("Height of white", &dialog).setValue(7);
            dialog.accept();
        });
        user.drop({project.path("hills.png")});
        QVERIFY(user.bench.setup()->mesh->high == glm::dvec3(60, 7, 8));
        QVERIFY(!user.bench.document()->saveSceneAs(project.path("hills.yaml")));
        QVERIFY(setupOf(project.path("hills.yaml")).mesh->high == glm::dvec3(60, 7, 8));
    }
};

SHAKEDOWN_SUITE(ImportingTest)

} // namespace shakedown::testing

#include "importing_test.moc"
