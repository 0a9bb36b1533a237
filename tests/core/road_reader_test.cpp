#include "core/base/encoding.h"
#include "core/road/road_points.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace shakedown::testing {

class RoadReaderTest : public QObject {
    Q_OBJECT

    static RoadPoints csv(const std::string& text, UpAxis up = UpAxis::Guess) { return readRoad(text, "r.csv", {up}); }

private slots:
    void oneSectionHoweverItIsSaved() {
        const std::string plain = "distance,height\n0,100.5\n1000,50.25\n2500.5,20\n";
        for (const std::string& text :
             Texts{plain, "```csv\n" + replaced(plain, "\n", "\n-,-\n") + "```\n", encoded(plain, "utf-16le"),
                   "\uFEFFDistance (m);Elevation (m)\r\n0;100,5\r\n1.000;50,25\r\n2.500,5;20\r\n",
                   "My hill\n\nnote\tz [m]\ts [km]\na\t100.5\t0\nb\t50.25\t1\n\t\t\nc\t20\t2.5005",
                   "# by hand\n0 100.5\n1000   50.25\n2500.5 20\n", "d,h\nkm,m\n0,100.5\n1,50.25\n2.5005,20\n",
                   "\"dist_m\",\"alt\"\r\"0\",\"100.5\"\r\"1,000\",\"50.25\"\r1500,\r\"2,500.5\",20\r",
                   "sep=;\nheight;distance\n20;2500,5\n50,25;1000\n100,5;0\n"}) {
            const RoadPoints road = csv(text);
            QVERIFY2(road.points.size() == 3, text.c_str());
            QVERIFY2(road.points[0].y == 100.5, text.c_str());
            QVERIFY2(road.points[1].y == 50.25, text.c_str());
            VERIFY_NEAR(road.distances[1], 1000, 1e-9);
            VERIFY_NEAR(road.length(), 2500.5, 1e-9);
        }
    }

    void theUpAxisIsGuessedAndCanBeGiven() {
        QCOMPARE(csv("x,y,z\n0,0,9\n30,40,4\n").points[1].y, 4.0);
        QCOMPARE(csv("x,y,z\n0,9,0\n30,4,40\n").length(), 50.0);
        QCOMPARE(csv("x,y,z\n0,0,9\n100,0,4\n").points[1].y, 4.0); // A straight road is not a flat one.
        QCOMPARE(csv("x,y,z\n0,0,9\n30,40,4\n", UpAxis::Y).points[1].y, 40.0);
        VERIFY_CONTAINS(csv("x,y,z\n0,0,9\n30,40,4\n").notices.back().message, "Z is taken as up");
    }

    void edgesGiveTheMiddleAndTheWidth() {
        const RoadPoints road =
            csv("lx;ly;lz;rx;ry;rz\n500000;5000003;10;500000;4999997;10\n500030;5000043;8,5;500030;5000037;8,5\n");
        QCOMPARE(road.length(), 50.0);
        QCOMPARE(road.width, 6.0);
        QCOMPARE(road.points[1].y, 8.5);
    }

    void gpxTakesRoutesPrefixesAndTheDateLine() {
        const RoadPoints road =
            readRoad(R"(<?xml version="1.0"?><g:gpx xmlns:g="x"><g:wpt lat="9" lon="9"><g:ele>1</g:ele></g:wpt><g:rte>
            <g:rtept lat="60" lon="179.995"><g:ele> 30 </g:ele><extensions><v:ele>7</v:ele></extensions></g:rtept>
            <g:rtept lat="60" lon="180"/><g:rtept lat="60" lon="-179.995"><g:ele>10</g:ele></g:rtept></g:rte></g:gpx>)",
                     "r.gpx", {});
        VERIFY_NEAR(road.length(), 555.97, 0.01);
        QCOMPARE(road.points.front().y, 30.0);
        VERIFY_CONTAINS(road.notices.front().text(), "r.gpx:3: skipped 1 point with no height");
    }

    void badRoadsNameLineAndCause() {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"distance,height\n0,1\n50,abc\n100,3\n", "r.csv:3: 'abc' in column 'height' is not a number"},
            {"distance,height\n0,1\n50,2\n40,3\n", "r.csv:4: the distance goes back"},
            {"distance,height\n0,1\n50,2,5\n", "r.csv:3: this row has 3 cells under 2 names"},
            {"time,speed\n0,1\n1,2\n", "r.csv:1: these columns do not make a road"},
            {"", "r.csv:1: no row holds two numbers"},
            {"distance,height\n0,1\n", "at least two points"},
            {"distance,height\n0,1\n1e9,1\n", "must be from 10 to 250000 m"},
            {"<gpx><trk>\n<trkpt lat='1' lon='1'/></trk></gpx>", "r.csv:2: no point has a height"},
            {"<gpx>\n<trkpt lat='91' lon='1'/></gpx>", "r.csv:2: this point has no latitude"},
            {"<gpx>\n<trk>", "r.csv:2: broken GPX"},
            {std::string("a\0b", 3), "binary data"}};
        for (const auto& [text, message] : cases)
            VERIFY_CONTAINS(errorOf([text = text] { csv(text); }), message);
    }
};

SHAKEDOWN_SUITE(RoadReaderTest)

} // namespace shakedown::testing

#include "road_reader_test.moc"
