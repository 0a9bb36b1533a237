#include "tests/support/project.h"

#include "core/base/text.h"
#include "tests/support/yard.h"

namespace shakedown::testing {

Project::Project() {
    write("tuning.yaml", "gravity: 9.81 # [m/s²]\ncar: {mass: 1200, grip: 1.1}\n");
    write("hill.tuning.yaml", "cart: {rolling: 0.14}\n");
    write("hill.yaml", "simulation: hill\ntuning: hill.tuning.yaml\nseconds: 1\nvalues: {road.length: 500}\n"
                       "metrics: {top: max(speed)}\nchecks: {moves: top > 0}\n");
    write("a.csv", "t,v\n0,1\n0.1,2\n");
    write("b.csv", "t,v\n0,1\n0.1,3\n");
    Yard yard;
    yard.floor("asphalt", {-20, -20}, {20, 20});
    yard.walls(0, 3);
    write("yard.obj", yard.obj());
    write("lap.csv", "x,y,z\n-8,0,-8\n8,0,-8\n8,0,8\n-8,0,8\n");
    write("yard.yaml", "mesh: yard.obj\nstart: [0, 0, 0]\nlap: lap.csv\nseconds: 1\n"
                       "values: {launch.places: 1, launch.drops: 0, launch.seconds: 1}\n");
    std::string points;
    for (int x = 0; x < 40; ++x)
        for (int z = 0; z < 40; ++z)
            points += std::to_string(x * 0.25) + " 0 " + std::to_string(z * 0.25) + "\n";
    write("scan.xyz", points);
}

Finished Project::run(const std::string& line, Texts environment) {
    const std::string home = m_home.path(std::to_string(m_clones));
    environment.insert(environment.end(), {"XDG_DATA_HOME=" + home, "DISPLAY=", "QT_QPA_PLATFORM="});
    return runProgram(shakedownProgram(), split(line, ' '), environment, path(""));
}

std::map<std::string, std::string> Project::files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path("")))
        if (entry.is_regular_file())
            all[entry.path().lexically_relative(path(""))] = contentOf(entry.path());
    return all;
}

} // namespace shakedown::testing
