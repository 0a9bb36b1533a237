#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace shakedown {

/// The page shown when no file is open. It lists the shipped scenes and the recent files.
class StartPage final : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void chosen(const QString& file);
    void gameWanted();
    void browseWanted();
    void linkWanted();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addEntry(QVBoxLayout* column, const QString& file, const QString& title, const QString& text);

    QScrollArea* m_scroll = nullptr;
    QWidget* m_content = nullptr;
};

} // namespace shakedown
