#pragma once

#include "tests/support/fixtures.h"

#include <map>

namespace shakedown::testing {

/// A folder with one small file of each kind, in which commands are run as a user would type them.
class Project : public Scratch {
public:
    /// `tuning.yaml`, `hill.yaml` and `hill.tuning.yaml`; `a.csv` and `b.csv`; `yard.obj` and `yard.yaml`, which is
    /// closed and has a lap; and `scan.xyz`.
    Project();

    /// `line` is parted at its spaces. The ledger of written files is this project's own, until `forgetWritten`.
    Finished run(const std::string& line, Texts environment = {});
    /// As in a fresh clone.
    void forgetWritten() { ++m_clones; }
    [[nodiscard]] std::string read(const std::string& name) const { return contentOf(path(name)); }
    /// The content of every file, by its path from here.
    [[nodiscard]] std::map<std::string, std::string> files() const;

private:
    Scratch m_home;
    int m_clones = 0;
};

} // namespace shakedown::testing
